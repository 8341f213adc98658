// Package avop reads, verifies and times programs of atomic virtual operations
// (AVOps): the transfers, signals and computations with which Browne's Coconut
// framework drives the SPEs of a Cell. docs/avop.md describes the language.
package avop

import (
	"fmt"
	"strconv"
)

// Limits of a program.
const (
	MaxOps       = 1 << 24 // after repeats are expanded
	MaxSPEs      = 256
	MaxLineBytes = 1 << 16
	MaxNesting   = 32 // of blocks, and of parentheses
	Tags         = 32
	Signals      = 1 << 12
)

// A Kind says what an Op does.
type Kind uint8

// The operations.
const (
	LoadMemory Kind = iota
	StoreMemory
	SendData
	WaitDMA
	WaitData
	SendSignal
	WaitSignal
	RunComputation
)

var kindNames = []string{"LoadMemory", "StoreMemory", "SendData", "WaitDMA", "WaitData", "SendSignal", "WaitSignal", "RunComputation"}

func (k Kind) String() string { return kindNames[k] }

// Transfers reports whether the operation moves data, which goes on after the SPE has issued it.
func (k Kind) Transfers() bool { return k <= SendData }

// Waits reports whether the operation can stall its SPE.
func (k Kind) Waits() bool { return k == WaitDMA || k == WaitData || k == WaitSignal }

// An Op is one operation. It is small and holds no pointer, as there may be millions.
type Op struct {
	Kind  Kind
	To    uint8  // the SPE that data or a signal is sent to
	Tag   uint16 // or the number of a signal
	Line  int32
	Local uint32
	Size  uint32 // of a transfer; for a computation, the number of its ranges
	Far   int64  // the address in main memory or in the other SPE; for a computation, its cycles

	name, firstRange int32 // of a computation
}

// mailbox numbers what a send fills and its wait empties: first the tags, then the signals.
func (op *Op) mailbox() int {
	if op.Kind == SendSignal || op.Kind == WaitSignal {
		return Tags + int(op.Tag)
	}
	return int(op.Tag)
}

// A Range is a part of the local store that a computation reads or writes.
type Range struct {
	Start, Size uint32
	Write       bool
}

// A Program is the operations of each SPE, in their order.
type Program struct {
	SPEs [][]Op // by number, up to the last that is named

	ranges []Range
	names  []string
}

// Len returns the number of operations.
func (p *Program) Len() (n int) {
	for _, ops := range p.SPEs {
		n += len(ops)
	}
	return n
}

// Ranges returns what a computation reads and writes.
func (p *Program) Ranges(op *Op) []Range { return p.ranges[op.firstRange:][:op.Size] }

// Label names an operation briefly, as in "WaitDMA tag=1".
func (p *Program) Label(op *Op) string {
	switch op.Kind {
	case RunComputation:
		if name := p.names[op.name]; name != "" {
			return "RunComputation name=" + name
		}
		return op.Kind.String()
	case SendSignal, WaitSignal:
		return fmt.Sprintf("%v signal=%d", op.Kind, op.Tag)
	}
	return fmt.Sprintf("%v tag=%d", op.Kind, op.Tag)
}

// A ref names one operation of a program.
type ref struct{ spe, index int32 }

func (p *Program) op(r ref) *Op { return &p.SPEs[r.spe][r.index] }

// where names the line of an operation and, if its SPE runs that line several times, which of them is meant.
func (p *Program) where(r ref) string {
	line, pass, passes := p.op(r).Line, 0, 0
	for i := range p.SPEs[r.spe] {
		if p.SPEs[r.spe][i].Line == line {
			if passes++; i == int(r.index) {
				pass = passes
			}
		}
	}
	if passes > 1 {
		return fmt.Sprintf("line %d (pass %d)", line, pass)
	}
	return fmt.Sprintf("line %d", line)
}

// describe names an operation in full, as in "spe0's WaitDMA tag=1 on line 7".
func (p *Program) describe(r ref) string {
	return fmt.Sprintf("%s's %s on %s", speName(r.spe), p.Label(p.op(r)), p.where(r))
}

func speName[N int | int32 | uint8](n N) string { return "spe" + strconv.Itoa(int(n)) }
