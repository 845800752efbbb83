package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// testExpression evaluates the inside of [[ ]].
func (e *evaluator) testExpression(expression syntax.TestExpr) worlds {
	switch x := expression.(type) {
	case *syntax.Word:
		return e.not(e.isEmpty(e.text(x)))
	case *syntax.ParenTest:
		return e.testExpression(x.X)
	case *syntax.UnaryTest:
		if word, ok := x.X.(*syntax.Word); ok && x.Op != syntax.TsNot {
			return e.testUnary(x.Op.String(), e.text(word))
		}
		return e.not(e.testExpression(x.X))
	case *syntax.BinaryTest:
		return e.testPair(x)
	}
	return e.undecided()
}

func (e *evaluator) testPair(x *syntax.BinaryTest) worlds {
	switch x.Op {
	case syntax.AndTest:
		return e.and(e.testExpression(x.X), e.testExpression(x.Y))
	case syntax.OrTest:
		return e.or(e.testExpression(x.X), e.testExpression(x.Y))
	}
	left, leftOK := x.X.(*syntax.Word)
	right, rightOK := x.Y.(*syntax.Word)
	switch {
	case !leftOK || !rightOK:
		return e.undecided()
	case x.Op == syntax.TsMatch || x.Op == syntax.TsMatchShort:
		return e.matches(e.text(left), e.pattern(right))
	case x.Op == syntax.TsNoMatch:
		return e.not(e.matches(e.text(left), e.pattern(right)))
	}
	return e.testBinary(e.text(left), x.Op.String(), e.text(right))
}

// testWords evaluates the arguments of test and [.
func (e *evaluator) testWords(words []job.Text) worlds {
	if len(words) > 3 {
		for _, operator := range []string{"-o", "-a"} {
			if i := slices.IndexFunc(words, func(word job.Text) bool { return word.String() == operator }); i > 0 {
				left, right := e.testWords(words[:i]), e.testWords(words[i+1:])
				if operator == "-o" {
					return e.or(left, right)
				}
				return e.and(left, right)
			}
		}
	}
	switch {
	case len(words) == 0:
		return never
	case len(words) == 1:
		return e.not(e.isEmpty(words[0]))
	case words[0].String() == "!" && len(words) <= 4:
		return e.not(e.testWords(words[1:]))
	case len(words) == 2:
		return e.testUnary(words[0].String(), words[1])
	case len(words) == 3:
		return e.testBinary(words[0], words[1].String(), words[2])
	}
	return e.undecided()
}

func (e *evaluator) testUnary(operator string, operand job.Text) worlds {
	switch operator {
	case "-z":
		return e.isEmpty(operand)
	case "-n":
		return e.not(e.isEmpty(operand))
	case "-f", "-e", "-r":
		// A script that asks before it reads one of the project's files will find it.
		if e.openLocal(operand) != nil {
			return always
		}
	}
	e.mention(operand)
	return e.fact(operator, operand)
}

func (e *evaluator) testBinary(left job.Text, operator string, right job.Text) worlds {
	a, leftKnown := parseNumber(left, 10)
	b, rightKnown := parseNumber(right, 10)
	if leftKnown && rightKnown && code.Listed("-eq -ne -lt -le -gt -ge", operator) {
		n, _ := calculate(a, operator, b)
		return verdict(n != 0)
	}
	switch operator {
	case "=", "==", "-eq":
		return e.same(left, right)
	case "!=", "-ne":
		return e.not(e.same(left, right))
	}
	return e.fact(operator, left, right)
}

// runTest runs test or [.
func (e *evaluator) runTest(c *syntax.CallExpr, name string) worlds {
	operands := c.Args[1:]
	if name == "[" && len(operands) > 0 {
		operands = operands[:len(operands)-1]
	}
	return e.decide(func() worlds { return e.testWords(e.fields(operands...)) })
}
