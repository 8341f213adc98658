package jit

// Counts is the affinity score of a piece of code: its bytecodes, and those of
// them that are arithmetic. Invocations count in neither.
type Counts struct {
	Total, Arithmetic int32
}

// A Loop is the code that one backward branch spans, less the loops inside it.
type Loop struct {
	BranchPC int
	Counts
}

// A Score is the tags of a method: the code outside its loops, and each loop.
type Score struct {
	Counts
	Loops []Loop // by BranchPC
}
