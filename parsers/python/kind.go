package python

// Kind tells nodes apart. The comment on each kind shows the methods of Node that reach its parts;
// those in brackets may be absent. Parentheses leave no node.
type Kind uint8

// The kinds of statement, and of their clauses.
const (
	Absent Kind = iota // the zero Node

	Block      // Items
	Broken     // a statement with a syntax error; Items are the blocks under it
	Expression // Value
	Assign     // Targets = Value
	AugAssign  // Target Op= Value
	AnnAssign  // Target: Annotation [= Value]
	TypeAlias  // type Name[TypeParams] = Value
	Return     // return [Value]
	Raise      // raise [Value] [from Right]
	Assert     // assert Test[, Value]
	Delete     // del Targets
	Pass
	Break
	Continue
	Global     // global Items, which are Identifiers
	Nonlocal   // nonlocal Items
	Import     // import Items, which are Aliases
	ImportFrom // from Name import Items; Name keeps its leading dots
	Alias      // Name [as Target]; Name may be dotted, or "*"
	Print      // Python 2's print or exec, with its Items
	If         // if Test: Body [else: Else]; an elif is an If alone in Else
	While      // while Test: Body [else: Else]
	For        // for Target in Value: Body [else: Else]
	With       // with Items: Body
	WithItem   // Value [as Target]
	Try        // try: Body, Items (Handlers), [else: Else] [finally: Finally]
	Handler    // except [Test] [as Target]: Body
	Match      // match Value: Items (Cases)
	Case       // case Target [if Test]: Body; the pattern is written with the kinds of expression, and As
	As         // in a pattern, Value as Target
	Function   // Decorators def Name[TypeParams](Items) [-> Annotation]: Body; Items are Parameters
	Parameter  // Name[: Annotation] [= Value]; Op says how it is passed
	Class      // Decorators class Name[TypeParams](Items): Body; Items are as in a Call
	Identifier // a name that is no expression, as after a dot
)

// The kinds of expression.
const (
	Name   Kind = iota + Identifier + 1 // Name
	Number                              // Source, Int
	String                              // Text; one node for adjacent literals
	Bytes                               // Text
	True
	False
	None
	Ellipsis
	FString       // Items are Strings and Fields
	TString       // the same
	Field         // {Value[!Conversion][:Right]}; Right is an FString
	Attribute     // Value.Name
	Subscript     // Value[Right]
	Slice         // [Left]:[Right][:Value]
	Call          // Value(Items); Items are expressions, Starred, Keywords and DoubleStarred
	Keyword       // Name=Value
	Starred       // *Value
	DoubleStarred // **Value
	Tuple         // Items
	List          // Items
	Set           // Items
	Dict          // Items are Pairs and DoubleStarred
	Pair          // Left: Right
	ListComp      // [Value Items]; Items are Clauses
	SetComp       // the same
	DictComp      // the same, and Value is a Pair
	Generator     // the same
	Clause        // for Target in Value, then Items, each after an if
	Unary         // Op Value
	Binary        // Left Op Right, "and" and "or" among them
	Compare       // Left, then Items, which are Comparisons
	Comparison    // Op Value
	Conditional   // Left if Test else Right
	Lambda        // lambda Items: Value
	Walrus        // Target := Value
	Await         // await Value
	Yield         // yield [Value]
	YieldFrom     // yield from Value
	Magic         // in a cell, a line of IPython from its % or ! on; Code
)

// IsLiteral reports whether k is a string without fields, a number, a truth value or None.
func (k Kind) IsLiteral() bool { return Number <= k && k <= None }

// isStatement also holds for the clauses that have a header of their own.
func (k Kind) isStatement() bool {
	return Block < k && k < Identifier && k != Alias && k != WithItem && k != As && k != Parameter
}

// role is what a node is to its parent.
type role uint8

const (
	item role = iota
	value
	target
	left
	right
	test
	body
	orElse
	finally
	label
	annotation
	decorator
	typeParam
)
