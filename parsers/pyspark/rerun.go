package pyspark

import (
	"slices"
	"strings"
	"sync"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// A question is something that a program asks of its command line.
type question interface{ answerIn(*commandLine) answer }

// An answer is all that a program learns from a question.
type answer struct {
	value job.Text
	// found is set if the command line has what was asked for, and off if it certainly lacks a switch.
	found, off bool
}

func (a answer) equals(b answer) bool {
	return a.found == b.found && a.off == b.off && a.value.String() == b.value.String() && slices.Equal(a.value.Spans(), b.value.Spans())
}

// ask answers a question, and keeps the answer.
func (cl *commandLine) ask(q question) answer {
	a, known := cl.answers[q]
	if !known {
		a = q.answerIn(cl)
		cl.answers[q] = a
	}
	return a
}

// isWorthRerun reports whether a key configures the session, unlike a reader's option, and is more than its name.
func isWorthRerun(key string) bool {
	return key != spark.AppName && (strings.HasPrefix(key, spark.Prefix) || strings.Contains(key, "SPARK_"))
}

// reruns evaluates a program for command lines. Those that answer its questions alike share one evaluation.
type reruns struct {
	project job.Project
	source  *job.Source
	program *job.Program

	mutex sync.Mutex
	// latest holds the newest evaluations, the newest first.
	latest []rerun
}

// maxReruns is how many evaluations are kept, so that looking for one takes constant time.
const maxReruns = 32

type rerun struct {
	answers map[question]answer
	steps   []job.Step
	udfs    []job.UDF
}

func (r rerun) holdsFor(cl *commandLine) bool {
	for q, a := range r.answers {
		if !a.equals(q.answerIn(cl)) {
			return false
		}
	}
	return true
}

func (r *reruns) keep(e *evaluation) {
	r.latest = slices.Insert(r.latest[:min(len(r.latest), maxReruns-1)], 0, rerun{e.commandLine.answers, e.program.Steps, e.program.UDFs})
}

func (r *reruns) withArguments(arguments []job.Text) *job.Program {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	given := commandLine{words: arguments, given: true, answers: map[question]answer{}}
	i := slices.IndexFunc(r.latest, func(earlier rerun) bool { return earlier.holdsFor(&given) })
	if i < 0 {
		e := newEvaluation(r.project, r.source, nil)
		defer e.Close()
		e.commandLine = given
		e.run()
		r.keep(e)
		i = 0
	}
	// The rest stays as it is, since Reconcile may have corrected it.
	configured := *r.program
	configured.Steps, configured.UDFs, configured.WithArguments = r.latest[i].steps, r.latest[i].udfs, nil
	return &configured
}
