package job

// Sign is what suggests that rows are few, although nothing limits them.
type Sign uint8

// The signs. Each makes a bound Modest, if it was more.
const (
	OneDocument   Sign = iota + 1 // they are one file that is read whole, or the lines of one text
	Catalogue                     // they describe tables
	Counted                       // the program has checked their count, or sampled by it
	OneKey                        // a filter keeps given values of an identifier
	Committed                     // their file is in the project
	NamedSmall                    // their source is named as configuration or reference data is
	CappedBatch                   // their stream limits each micro-batch
	PlottedSample                 // they are a sample, in a file that draws charts
	InList                        // they become the list of an isin()
	DrivesLoop                    // each of them starts more work in Spark
)
