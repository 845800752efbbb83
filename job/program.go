package job

import "github.com/sparkvet/sparkvet/spark"

// Program is what a Python file does with Spark when it is run, with all that it calls.
type Program struct {
	Path     string
	Notebook bool
	// Platform is set if the code itself shows where it runs, as a Databricks notebook or a Glue script does.
	Platform spark.Platform
	// OwnProcess is set if the code uses a library that is made for plain python, and not for spark-submit.
	OwnProcess bool
	// Imports lists the project's other files that the program loads, directly or not.
	Imports []string

	// Steps configure, start and stop sessions, in the order in which they run.
	Steps []Step
	// Unreached holds the steps of each function in this file that nothing was seen to call.
	Unreached [][]Step
	// Calls lists the names, where they are defined, of the functions that the program calls.
	Calls []Span

	UDFs       []UDF
	Operations []Operation
	// Options are the options given to readers and writers, one layer for each reader or writer.
	Options []Layer
	// Shuffles and Streams tell whether any query shuffles, and whether any is a stream.
	Shuffles, Streams bool

	// Flags are the command-line options that the program declares. OpenFlags is set if it may read others.
	Flags     []string
	OpenFlags bool
	// WithArguments evaluates the program for one command line. It is nil if no setting depends on that.
	WithArguments func(arguments []Text) *Program

	// Gaps are the places where evaluation gave up.
	Gaps []Gap
}

// AllSteps returns the steps of the top level, and then those of each function that is Unreached.
func (p *Program) AllSteps() [][]Step { return append([][]Step{p.Steps}, p.Unreached...) }

// Step is one thing that a program does to its configuration.
type Step struct {
	Kind StepKind
	At   Span
	When Guard
	// Layer holds the settings that the step carries.
	Layer Layer
	// Bare is set for a StartSession that makes a SparkContext alone, and no SparkSession.
	Bare bool
	// Submit is the value of PYSPARK_SUBMIT_ARGS read as a command, for SetSubmitArgs.
	Submit *Launch
	// Within is the function that an Unreached step belongs to.
	Within Span
}

// StepKind tells steps apart.
type StepKind int

// The kinds of step.
const (
	StartSession      StepKind = iota // getOrCreate() or SparkContext(...), with the builder's or SparkConf's settings
	StopSession                       // stop()
	SetAtRuntime                      // spark.conf.set or SQL SET
	SetSystemProperty                 // SparkContext.setSystemProperty
	SetAfterUse                       // a change to a SparkConf that no session reads afterwards, or to the copy from getConf()
	SetSubmitArgs                     // os.environ["PYSPARK_SUBMIT_ARGS"] = ...
	SetEnvironment                    // os.environ["SPARK_..."] = ...
)

// UDF is a Python function that runs in the executors' Python workers, for DataFrame rows or batches.
type UDF struct {
	// At is the name that makes it one: pandas_udf, applyInPandas, udf.
	At   Span
	Form string
	// Arrow is set if it receives Arrow batches, and RefusesArrow if it does not even where the session asks for that.
	Arrow, RefusesArrow bool
	// Library is the machine-learning library that it uses, if any.
	Library string
	When    Guard
}

// Gap is something that could not be worked out, and why.
type Gap struct {
	At     Span
	Reason string
}
