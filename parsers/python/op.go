package python

// Op is an operator, or the way in which a Parameter is passed.
type Op uint8

// The operators. Add and Sub are also the unary signs.
const (
	NoOp Op = iota
	Or
	And
	Not
	Eq
	NotEq
	Less
	LessEq
	Greater
	GreaterEq
	In
	NotIn
	Is
	IsNot
	BitOr
	BitXor
	BitAnd
	ShiftLeft
	ShiftRight
	Add
	Sub
	Mul
	MatMul
	Div
	FloorDiv
	Mod
	Invert
	Pow

	Ordinary // by position or by keyword
	PositionalOnly
	KeywordOnly
	VarPositional // *args
	VarKeyword    // **kwargs

	// A String with one of these is text between the fields of an f-string, and has no quotes.
	fragment
	rawFragment
)

// IsComparison reports whether op compares its operands, or tests for membership.
func (op Op) IsComparison() bool { return Eq <= op && op <= IsNot }

// Positive returns the comparison of which op is the negation, if it is one.
func (op Op) Positive() (_ Op, negated bool) {
	switch op {
	case NotEq:
		return Eq, true
	case NotIn:
		return In, true
	case IsNot:
		return Is, true
	}
	return op, false
}

// Mirrored returns the comparison that holds with its operands swapped, and whether it is one of order.
func (op Op) Mirrored() (mirror Op, orders bool) {
	switch op {
	case Less:
		return Greater, true
	case LessEq:
		return GreaterEq, true
	case Greater:
		return Less, true
	case GreaterEq:
		return LessEq, true
	}
	return op, false
}
