package avop

import (
	"math"
	"slices"
)

// These limits keep a short text from asking for endless work or memory.
const (
	maxSteps  = 32 * MaxOps
	maxRanges = 2 * MaxOps
	maxCycles = 1e12
)

// A tally is the size of an expansion.
type tally struct{ ops, ranges, steps int64 }

// An expander turns statements into operations.
type expander struct {
	program *Program
	values  [maxVariables]int64
	total   tally
	failure *Fault
}

// expand appends the operations of a statement. It counts them first, so that
// too many are refused before there is any memory for them.
func (e *expander) expand(s *statement) *Fault {
	e.walk(s, false)
	if e.failure == nil {
		e.walk(s, true)
	}
	return e.failure
}

func (e *expander) walk(s *statement, emit bool) {
	if !emit {
		e.count(s)
	}
	switch s.form {
	case operation:
		if emit {
			e.emit(s)
		}
	case let:
		e.values[s.slot] = e.number(s, &s.subject, "the value", -largest, largest)
	case when:
		if e.number(s, &s.subject, "the condition", -largest, largest) != 0 {
			e.block(s, emit)
		}
	case repeat:
		n := e.number(s, &s.subject, "the count", 0, MaxOps)
		for i := int64(0); i < n && e.failure == nil; i++ {
			e.values[s.slot] = i
			e.block(s, emit)
		}
	}
}

func (e *expander) block(s *statement, emit bool) {
	if !emit {
		e.spend(s, 8)
	}
	for i := range s.body {
		e.walk(&s.body[i], emit)
	}
}

func (e *expander) count(s *statement) {
	if s.form == operation {
		e.total.ops++
		e.total.ranges += int64(len(s.ranges))
	}
	e.spend(s, s.steps)
}

func (e *expander) spend(s *statement, steps int64) {
	switch e.total.steps += steps; {
	case e.total.ops > MaxOps:
		e.refuse(s, "the program has more operations than the limit of %d", MaxOps)
	case e.total.ranges > maxRanges:
		e.refuse(s, "the program has more ranges than the limit of %d", maxRanges)
	case e.total.steps > maxSteps:
		e.refuse(s, "the repeats and formulas take more steps than the limit of %d", maxSteps)
	}
}

func (e *expander) refuse(s *statement, format string, args ...any) {
	if e.failure == nil {
		e.failure = syntaxf(s.line, format, args...)
	}
}

// number works out a formula. After a fault it returns zero.
func (e *expander) number(s *statement, f *formula, what string, least, most int64) int64 {
	n, err := f.evaluate(e.values[:])
	switch {
	case err != nil:
		e.refuse(s, "%v", err)
	case n < least || n > most:
		e.refuse(s, "%s is %d, but must be from %d to %d", what, n, least, most)
	default:
		return n
	}
	return 0
}

var fieldLimits = [name]int64{
	mem: largest, local: math.MaxInt32, remote: math.MaxInt32, size: math.MaxInt32,
	tag: Tags - 1, to: MaxSPEs - 1, signal: Signals - 1, cycles: maxCycles,
}

func (e *expander) emit(s *statement) {
	p := e.program
	var v [name]int64
	for _, f := range fieldsOf[s.kind] {
		if f < name {
			v[f] = e.number(s, &s.fields[f], fieldNames[f], 0, fieldLimits[f])
		}
	}
	// An operation has at most one of the fields that share a place in an Op.
	op := Op{
		Kind: s.kind, To: uint8(v[to]), Tag: uint16(v[tag] + v[signal]), Line: s.line, Local: uint32(v[local]),
		Size: uint32(v[size]) + uint32(len(s.ranges)), Far: v[mem] + v[remote] + v[cycles], name: s.name, firstRange: int32(len(p.ranges)),
	}
	for i := range s.ranges {
		r := &s.ranges[i]
		start, size := e.number(s, &r.start, "the start of a range", 0, math.MaxInt32), e.number(s, &r.size, "the size of a range", 0, math.MaxInt32)
		p.ranges = push(p.ranges, Range{uint32(start), uint32(size), r.write})
	}
	spe := e.number(s, &s.subject, "the SPE's number", 0, MaxSPEs-1)
	for int64(len(p.SPEs)) <= max(spe, v[to]) {
		p.SPEs = append(p.SPEs, nil)
	}
	p.SPEs[spe] = push(p.SPEs[spe], op)
}

// push is append with doubling: append's gentler growth would copy a long slice five times over.
func push[T any](s []T, v T) []T {
	if len(s) == cap(s) {
		s = slices.Grow(s, len(s)+1)
	}
	return append(s, v)
}
