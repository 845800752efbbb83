package pyspark

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/setup"
	"github.com/sparkvet/sparkvet/spark"
)

// A fallback is the default of an environment variable or an option, which counts as its value.
type fallback struct {
	value *pyeval.Scalar
	// variable is empty for an option.
	variable string
}

// assumeFallback returns what counts as the value of something that the user may set. A default that only
// marks its absence, as None and "" do, says nothing of that value.
func (e *evaluation) assumeFallback(v pyeval.Value, variable string) pyeval.Value {
	return e.Each(v, func(v pyeval.Value) pyeval.Value {
		s, ok := v.(*pyeval.Scalar)
		if !ok || s.Kind == pyeval.None || s.String() == "" {
			return nil
		}
		e.fallbacks[s.Text().Span()] = fallback{s, variable}
		return pyeval.Assume(s)
	})
}

// fallbackIn returns a default that is part of a value.
func (e *evaluation) fallbackIn(s *pyeval.Scalar) (fallback, bool) {
	if s.Assumed {
		for origin := range s.Text().EachSpan {
			if found, ok := e.fallbacks[origin]; ok {
				return found, true
			}
		}
	}
	return fallback{}, false
}

// believed returns the value of a key, or unknown if there is reason to think that Spark gets another.
func (e *evaluation) believed(key string, keyAt job.Span, v pyeval.Value) pyeval.Value {
	s, ok := v.(*pyeval.Scalar)
	// A secret counts wherever it is written.
	if ok && (e.isStandIn(key, keyAt, s) || e.isReplaced(key, s)) && len(spark.Secrets(key, s.String())) == 0 {
		return nil
	}
	return v
}

// isStandIn reports whether a value that Spark would refuse is more likely replaced, in some way that was not
// followed, than passed on: the code inspects it first, or it is what a variable holds until it is filled in.
func (e *evaluation) isStandIn(key string, keyAt job.Span, value *pyeval.Scalar) bool {
	if !(spark.Deployment{}).Refuses(key, value.String()) {
		return false
	}
	switch value.String() {
	case "", "0", "-1":
		return !e.follows(keyAt, value.Text().Span())
	}
	return e.Inspected(value)
}

// follows reports whether nothing but punctuation stands between a key and a value.
func (e *evaluation) follows(key, value job.Span) bool {
	if key.Path != value.Path || key.End > value.Start {
		return false
	}
	const punctuation = `"',:=(\n` + " \t\r\n" // a notebook's JSON escapes quotes and line ends
	between := strings.Trim(e.fileOf(key).Data[key.End:value.Start], punctuation)
	return between == "" || between == "value"
}

// isReplaced reports whether a value rests on the default of a variable that the project sets otherwise.
func (e *evaluation) isReplaced(key string, value *pyeval.Scalar) bool {
	found, ok := e.fallbackIn(value)
	if !ok || found.variable == "" || key == spark.AppName {
		return false
	}
	_, isSparks := spark.Lookup(key, spark.Versions{})
	return isSparks && setup.OverridesDefault(e.project, found.variable, found.value.String())
}

// isMasterUnlessTold reports whether a setting is a default master that something out of sight may replace, such as a
// caller, a settings file or arguments that the launcher passes on.
func (e *evaluation) isMasterUnlessTold(key string, v pyeval.Value) bool {
	s, ok := v.(*pyeval.Scalar)
	if !ok || key != spark.Master || !s.Assumed {
		return false
	}
	switch found, ok := e.fallbackIn(s); {
	case !ok:
		return true
	case found.variable == "":
		return e.commandLine.ask(vagueness{}).found
	default:
		return strings.Contains(e.fileOf(found.value.Text().Span()).Data, "load_dotenv(")
	}
}

// vagueness asks whether a command line holds words that may be any option.
type vagueness struct{}

func (vagueness) answerIn(cl *commandLine) answer {
	return answer{found: slices.ContainsFunc(cl.words, job.Text.IsHole)}
}
