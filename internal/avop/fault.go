package avop

import "fmt"

// A Cause is a class of faults.
type Cause string

// The causes.
const (
	Syntax   Cause = "syntax"
	Rule     Cause = "rule" // of size, alignment or the queue, or an SPE or address that the chip lacks
	Deadlock Cause = "deadlock"
	Reuse    Cause = "reuse" // of a signal or a tag
	Race     Cause = "race"
	Unused   Cause = "warning" // harmless, but probably not meant
)

// A Fault says what is wrong with a program.
type Fault struct {
	Cause   Cause  `json:"cause"`
	Lines   []int  `json:"lines"` // those involved; the first is where the fault was found
	Message string `json:"message"`
}

func (f *Fault) Error() string { return fmt.Sprintf("line %d: %s: %s", f.Lines[0], f.Cause, f.Message) }

func syntaxf(line int32, format string, args ...any) *Fault {
	return &Fault{Syntax, []int{int(line)}, fmt.Sprintf(format, args...)}
}

func (p *Program) fault(cause Cause, message string, involved ...ref) *Fault {
	f := &Fault{Cause: cause, Message: message}
	for _, r := range involved {
		f.Lines = append(f.Lines, int(p.op(r).Line))
	}
	return f
}
