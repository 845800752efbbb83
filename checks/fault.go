package checks

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// faults returns what is amiss in a job's launch, of one kind.
func faults(j *job.Job, kind job.FaultKind) []job.Fault {
	if j.Launch == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(j.Launch.Faults), func(fault job.Fault) bool { return fault.Kind != kind })
}

// lateOptions returns the options among a job's arguments that were meant for spark-submit.
func lateOptions(j *job.Job) []job.Fault {
	return slices.DeleteFunc(faults(j, job.LateOption), func(fault job.Fault) bool { return !isMeantForSpark(fault, j.Program) })
}

func isMeantForSpark(fault job.Fault, program *job.Program) bool {
	// argparse accepts any unambiguous start of a name.
	declares := func(flag string) bool {
		return flag == fault.Word.String() || (!isSparkPair(fault) && strings.HasPrefix(flag, fault.Word.String()))
	}
	if program != nil && slices.ContainsFunc(program.Flags, declares) {
		return false
	}
	option, _ := spark.SubmitOptionNamed(fault.Option)
	switch {
	case option.Name == "--conf":
		return isSparkPair(fault)
	case !option.Common:
		return true
	}
	return program != nil && !program.OpenFlags && !option.Switch
}

func isSparkPair(fault job.Fault) bool {
	return fault.Option == "--conf" && strings.HasPrefix(fault.Value.String(), spark.Prefix) && strings.Contains(fault.Value.String(), "=")
}

func optionSpan(fault job.Fault) job.Span { return fault.Word.Span().Through(fault.Value.Span()) }
