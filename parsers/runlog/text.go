package runlog

import (
	"strconv"
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/spark"
)

// process is a kind of JVM. The zero value is unknown.
type process int

const (
	driver process = iota + 1
	executor
)

// textState is what earlier lines say about the next.
type textState struct {
	// process wrote this part of the log. The output of yarn logs holds several, each under its container's name.
	process   process
	container string
	record    record
	python    pythonState
}

// A record is one message with the stack traces that follow it. The same error can strike the driver or an
// executor, and only the whole record tells which.
type record struct {
	signs []Sign
	// stage is the number of the failed task's stage, as written.
	stage string
	// These are set by the marks of a task, of the driver's threads, of any container, and of the driver's.
	task, driver, container, driverContainer bool
	// traceback is set if the record is an uncaught exception, and fatal if it ended a job or the program.
	traceback, fatal bool
	// dismissed is set if an executor was stopped on purpose, which leaves the exit code of any other kill.
	dismissed bool
}

var (
	taskMarks = []string{
		"Lost task ", "Exception in task ", "Executor task launch", "Executor$TaskRunner", "Lost executor ", "ExecutorLostFailure",
		"PythonException", "pyspark/worker.py",
	}
	driverMarks = []string{
		"py4j", "task-result-getter", "TaskResultGetter", "dag-scheduler", "broadcast-exchange", `thread "main"`,
		"SparkSubmit", "executeCollect", "taskresult_", "User class threw",
	}
	driverContainerMarks = []string{"AM Container for ", "name: spark-kubernetes-driver", "spark-kubernetes-driver:", "User application exited"}
	fatalMarks           = []string{"Job aborted", `Exception in thread "main"`, "User class threw"}
	dismissalMarks       = []string{"state KILLED", "preempt", "Preempt", "ecommission", "deleted by a user", "node shutdown", "released on a *lost* node"}

	// troubleMarks are in the few routine messages that tell of a failure, or relay another process's.
	troubleMarks = []string{"failed", "FAILED", "Lost ", "xit", "Error", "Exception", "killed", "iagnostics", "WARN", "ERROR"}
	// chatter is most of a long log, and says nothing that we need.
	chatter = []string{"Finished task ", "Starting task ", "Running task ", "BlockManagerInfo: ", "MemoryStore: ", "ShuffleBlockFetcherIterator: "}
)

// textLine reads a line as Spark or the application wrote it.
func (r *reader) textLine(line string) {
	if strings.HasPrefix(line, "at ") {
		r.text.record.markThread(line)
		return
	}
	level := r.startRecord(line)
	routine := level == "INFO" || level == "DEBUG" || level == "TRACE"
	if routine && match.Any(line, chatter...) {
		return
	}
	r.describe(line)
	if !routine || match.Any(line, troubleMarks...) {
		r.message(line)
	}
}

// message reads a line that may be part of an error.
func (r *reader) message(line string) {
	record := &r.text.record
	r.traceback(line)
	record.mark(line)
	if sign, found := signIn(line, r.at); found {
		record.signs = addSign(record.signs, sign)
	}
}

// startRecord ends the record if the line starts another, and returns that one's level if it has one.
func (r *reader) startRecord(line string) (level string) {
	switch {
	case strings.HasPrefix(line, "Traceback (") && !r.text.python.quotesWorker, strings.HasPrefix(line, "Exception in thread "):
		r.endRecord()
		r.text.record.traceback, r.text.record.fatal = true, line[0] == 'T'
	case strings.HasPrefix(line, "Container: container_"):
		r.endRecord()
		if line != r.text.container { // each of a container's files has this heading
			r.text.container, r.text.process = line, 0
		}
	default:
		if level = levelOf(line); level != "" {
			r.endRecord()
		}
	}
	return level
}

// maxHeading leaves room for a time and a task's thread before the level.
const maxHeading = 160

// levelOf returns the first word of a line that is a logging level, or "".
func levelOf(line string) string {
	start := 0
	for i := range min(len(line), maxHeading) {
		switch line[i] {
		case ' ', '\t', '[', ']', '|', ':':
			if isLevel(line[start:i]) {
				return line[start:i]
			}
			start = i + 1
		}
	}
	return ""
}

func isLevel(word string) bool {
	switch word {
	case "TRACE", "DEBUG", "INFO", "WARN", "WARNING", "ERROR", "FATAL":
		return true
	}
	return false
}

func (c *record) markThread(line string) {
	c.task = c.task || match.Any(line, taskMarks...)
	c.driver = c.driver || match.Any(line, driverMarks...)
}

func (c *record) mark(line string) {
	c.markThread(line)
	c.container = c.container || match.Any(line, "xecutor", "ontainer")
	c.driverContainer = c.driverContainer || match.Any(line, driverContainerMarks...)
	c.fatal = c.fatal || match.Any(line, fatalMarks...)
	c.dismissed = c.dismissed || match.Any(line, dismissalMarks...)
	if _, rest, found := strings.Cut(line, " in stage "); found && c.stage == "" {
		c.stage, _, _ = strings.Cut(rest, ".")
	}
}

// bearsOut reports whether a sign means what it seems to.
func (c *record) bearsOut(sign Sign) bool {
	switch {
	case sign.exit: // any program can end with these codes, and Spark's own do when they are told to stop
		return !c.dismissed && (c.container || c.task || c.driverContainer)
	case sign.Failure == DriverHeap: // a result is also lost with its executor, but then the next attempt succeeds
		return c.fatal
	}
	return true
}

func (r *reader) endRecord() {
	ended := &r.text.record
	for _, sign := range ended.signs {
		if !ended.bearsOut(sign) {
			continue
		}
		sign.Fatal, sign.Stage = ended.fatal, -1
		if stage, err := strconv.Atoi(ended.stage); err == nil {
			sign.Stage = stage
		}
		sign.Failure = r.attribute(sign)
		r.run.Signs = addSign(r.run.Signs, sign)
		if ended.traceback {
			r.text.python.failed = r.run.Driver
		}
		if sign.Failure == ResultSize && sign.Limit > 0 && !r.run.Complete {
			r.run.set(spark.MaxResultSize, spark.MemoryOf(sign.Limit).Setting())
		}
	}
	r.text.record = record{}
}

// attribute moves a failure to the driver if the record is about the driver.
func (r *reader) attribute(sign Sign) Failure {
	record := &r.text.record
	switch {
	case record.task || r.text.process == executor:
		return sign.Failure
	case sign.Failure == ExecutorKilled && record.driverContainer:
		return DriverKilled
	}
	// Streams interleave, so the end of an executor's trace can turn up under another of the driver's messages.
	onDriver := record.driver || (r.text.process == driver || record.traceback) && !r.run.shows(sign.Failure)
	if !onDriver || sign.Indirect {
		return sign.Failure
	}
	switch sign.Failure {
	case WorkerMemory:
		return DriverPython
	case ExecutorHeap, GCOverhead:
		return DriverHeap
	case DirectBuffers:
		return DriverDirectBuffers
	}
	return sign.Failure
}
