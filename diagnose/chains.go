package diagnose

import (
	"slices"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/parsers/runlog"
)

// aftermath lists the exceptions that any failure of memory or disk may end in.
var aftermath = []string{
	"SparkException", "Py4J", "ConnectionRefusedError", "ConnectionResetError", "EOFError", "FetchFailedException",
	"IllegalStateException", "TimeoutException", "IOException",
}

// endedOtherwise reports whether a run ended with an error that no known failure accounts for.
func endedOtherwise(run *runlog.Run) bool {
	last := run.LastError.Text
	return last != "" &&
		!slices.ContainsFunc(run.Signs, isFatal) &&
		!match.Any(last, aftermath...)
}

func isFatal(sign runlog.Sign) bool { return sign.Fatal }

// A chain is a failure with the others that it brought about.
type chain struct {
	runlog.Sign
	effects []runlog.Sign
}

// chainsOf folds effects into their causes. What ended a job comes first, and then what began first.
func chainsOf(signs []runlog.Sign) []chain {
	var fatal, outlived []chain
	for _, sign := range signs {
		if rootOf(sign, signs) != sign {
			continue
		}
		c := chain{Sign: sign}
		for _, other := range signs {
			if other != sign && rootOf(other, signs) == sign {
				c.effects, c.Fatal = append(c.effects, other), c.Fatal || other.Fatal
			}
		}
		if c.Fatal {
			fatal = append(fatal, c)
		} else {
			outlived = append(outlived, c)
		}
	}
	return append(fatal, outlived...)
}

// rootOf follows a sign back through the failures that explain it.
func rootOf(sign runlog.Sign, signs []runlog.Sign) runlog.Sign {
	for range signs {
		i := slices.IndexFunc(signs, func(cause runlog.Sign) bool { return explains(cause, sign) })
		if i < 0 {
			break
		}
		sign = signs[i]
	}
	return sign
}

func explains(cause, effect runlog.Sign) bool {
	c := causeOf(cause.Failure)
	brings := !cause.Indirect && slices.Contains(c.brings, effect.Failure)
	mimics := effect.Indirect && slices.Contains(c.mimics, effect.Failure)
	return cause != effect && (brings || mimics)
}
