package shell

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
)

func numeral(n int64, known bool, at job.Span) job.Text {
	if !known {
		return job.Unknown(at)
	}
	return job.Literal(strconv.FormatInt(n, 10), at)
}

func (e *evaluator) runArithmetic(expressions ...syntax.ArithmExpr) worlds {
	return e.decide(func() worlds {
		var n int64
		known := false
		for _, expression := range expressions {
			n, known = e.number(expression)
		}
		if !known {
			return e.undecided()
		}
		return verdict(n != 0)
	})
}

func (e *evaluator) numberOr(expression syntax.ArithmExpr, absent int64) (int64, bool) {
	if expression == nil {
		return absent, true
	}
	return e.number(expression)
}

// number evaluates an arithmetic expression, and reports whether its value is known.
func (e *evaluator) number(expression syntax.ArithmExpr) (int64, bool) {
	if e.steps--; e.steps <= 0 {
		return 0, false
	}
	switch x := expression.(type) {
	case *syntax.Word:
		text := e.text(x)
		if syntax.ValidName(text.String()) {
			text = job.Concat(e.named(text.String(), e.script.Span(x)).words...)
		}
		return parseNumber(text, 0)
	case *syntax.ParenArithm:
		return e.number(x.X)
	case *syntax.UnaryArithm:
		return e.unary(x)
	case *syntax.BinaryArithm:
		return e.binary(x)
	}
	return 0, false
}

// parseNumber takes a base of 0 for arithmetic, where alone a leading zero means octal.
func parseNumber(text job.Text, base int) (int64, bool) {
	digits := strings.TrimSpace(text.String())
	// Most texts are not numbers, and an error of ParseInt copies the text.
	if digits == "" || !strings.ContainsAny(digits[:1], "+-0123456789") {
		return 0, false
	}
	n, err := strconv.ParseInt(digits, base, 64)
	return n, err == nil
}

func (e *evaluator) unary(x *syntax.UnaryArithm) (int64, bool) {
	n, known := e.number(x.X)
	switch x.Op {
	case syntax.Plus:
		return n, known
	case syntax.Minus:
		return -n, known
	case syntax.Not:
		return truth(n == 0), known
	case syntax.Inc, syntax.Dec:
		changed := n + 1
		if x.Op == syntax.Dec {
			changed = n - 1
		}
		e.setNumber(x.X, changed, known)
		if !x.Post {
			n = changed
		}
		return n, known && !e.uncounted
	}
	return 0, false
}

func (e *evaluator) binary(x *syntax.BinaryArithm) (int64, bool) {
	left, leftKnown := e.number(x.X)
	if choice, ok := x.Y.(*syntax.BinaryArithm); ok && x.Op == syntax.TernQuest {
		chosen := choice.X
		if left == 0 {
			chosen = choice.Y
		}
		n, known := e.number(chosen)
		return n, known && leftKnown
	}
	right, known := e.number(x.Y)
	operator, assigns := x.Op.String(), false
	switch operator {
	case "==", "!=", "<=", ">=":
	default:
		operator, assigns = strings.CutSuffix(operator, "=")
	}
	n := right
	if operator != "" && operator != "," {
		var defined bool
		n, defined = calculate(left, operator, right)
		known = known && leftKnown && defined
	}
	if assigns {
		e.setNumber(x.X, n, known)
	}
	return n, known
}

func calculate(a int64, operator string, b int64) (int64, bool) {
	switch operator {
	case "+":
		return a + b, true
	case "-":
		return a - b, true
	case "*":
		return a * b, true
	case "/", "%":
		if b == 0 {
			return 0, false
		}
		if operator == "/" {
			return a / b, true
		}
		return a % b, true
	case "==", "-eq":
		return truth(a == b), true
	case "!=", "-ne":
		return truth(a != b), true
	case "<", "-lt":
		return truth(a < b), true
	case "<=", "-le":
		return truth(a <= b), true
	case ">", "-gt":
		return truth(a > b), true
	case ">=", "-ge":
		return truth(a >= b), true
	case "&&":
		return truth(a != 0 && b != 0), true
	case "||":
		return truth(a != 0 || b != 0), true
	}
	return 0, false
}

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// setNumber assigns to a counter, whose value after an unknown number of turns is unknown.
func (e *evaluator) setNumber(target syntax.ArithmExpr, n int64, known bool) {
	if word, ok := target.(*syntax.Word); ok && syntax.ValidName(word.Lit()) {
		e.assign(e.symbol(word.Lit()), e.scalar(numeral(n, known && !e.uncounted, e.script.Span(word))))
	}
}
