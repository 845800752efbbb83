package job

// Operation is something that a program does with a frame, and that a rule may care about.
type Operation struct {
	Kind OperationKind
	// Rows is the bound of the frame.
	Rows Bound
	Sign Sign
	// Purpose is what the code around a collect does with the rows.
	Purpose Purpose
	// Function tells apart the functions of a file that collect. It is 0 at the top level.
	Function int32
	// At is the method's name, and Method spells it.
	At     Span
	Method string
	// Origin is the read, limit or grouping that gave the frame its bound, or the place of its Sign.
	Origin Span
	// Related is a second place that the kind describes.
	Related Span
	// Times is how often a loop repeats the operation, or 0 if that is unknown.
	Times int
	// Within is the function that was evaluated, with no caller in sight, to find the operation.
	Within Span
}

// Purpose is a use of collected rows that bears on their number, or on the remedy.
type Purpose uint8

// The purposes.
const (
	AsDocument Purpose = iota + 1 // they are the lines of one string or document
	AsTally                       // the values of an RDD fill a Counter
	AsSlice                       // the first few are taken
)

// OperationKind tells operations apart.
type OperationKind uint8

// The kinds of operation.
const (
	Collect              OperationKind = iota // every row goes to the driver
	CollectForFirstRow                        // collect()[0]
	CapturedCollect                           // a worker function reads a collected value; Related is the collect
	Broadcast                                 // a broadcast hint
	DriverObjectInWorker                      // a worker function reads what Method names; Related ships the function
	UnknownStorageLevel                       // Method is the name
	Discarded                                 // a transformation whose result nothing takes
	CartesianJoin                             // a join with no condition and no filter after it
	EmptyDropDuplicates                       // Related is the empty list
	ColumnLoop                                // a column change on a frame carried round the loop at Related
	GlobalWindow                              // a window with no partitions
	SinglePartition                           // coalesce(1) or repartition(1)
	SingleUseCache                            // a cached frame that is read once at most
	RowRDDCache                               // df.rdd is cached
	CountForEmptiness                         // a count that is only compared with 0
	RowUDF                                    // a row-at-a-time UDF is defined
	RepeatedAction                            // the loop at Related computes an uncached frame again
)
