package exec

import (
	"strings"

	"github.com/herago/herago/classfile"
	"github.com/herago/herago/cores/machine"
)

// A place is a method's ID and a Caller's PC, in one word, which is the quickest key.
type place uint64

// appendStack appends the top of the stack for a sample, without hidden methods.
func (t *Thread) appendStack(frames []*machine.Frame, most int) []*machine.Frame {
	for c := range t.Callers() {
		at := place(c.Method.ID)<<32 | place(uint32(c.PC))
		f, met := t.places[at]
		if !met {
			f = t.newFrame(at, c)
		}
		if f != nil {
			if frames = append(frames, f); len(frames) == most {
				break
			}
		}
	}
	return frames
}

func (rt *Runtime) newFrame(at place, c Caller) (f *machine.Frame) {
	if rt.places == nil {
		rt.places = map[place]*machine.Frame{}
	}
	if !rt.IsHidden(c.Method) {
		f = &machine.Frame{
			ID: uint32(len(rt.places)), Method: rt.routine(c.Method).describe(),
			File: strings.Clone(classfile.Text(c.Method.Class.File.SourceFile())), Line: max(c.Line(), 0),
		}
	}
	rt.places[at] = f
	return f
}
