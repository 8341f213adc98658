package amd64

import (
	"encoding/binary"
	"fmt"
	"strings"

	"golang.org/x/arch/x86/x86asm"
)

// Listing returns installed code as text, an instruction to a line.
func (e *Engine) Listing(c *Code) []string {
	names := map[uintptr]string{
		e.interpret: "interpret", e.apply: "apply", e.exit: "exit", e.dataMiss: "data_miss", e.codeMiss: "code_miss",
		e.copyBytes: "copy", e.purge: "purge", e.lookup: "lookup", e.remember: "remember",
	}
	symbol := func(address uint64) (string, uint64) { return names[c.offset+uintptr(address)], address }
	var lines []string
	code, afterCall := e.memory[c.offset:][:c.Size], false
	for pc := 0; pc < len(code); {
		text, size := decode(code[pc:], pc, symbol)
		if afterCall && code[pc] == 0xa9 {
			text = e.sites[binary.LittleEndian.Uint32(code[pc+1:])].String()
		}
		lines = append(lines, fmt.Sprintf("%5x  %s", pc, text))
		afterCall, pc = strings.HasPrefix(text, "call"), pc+size
	}
	return lines
}

func decode(code []byte, pc int, symbol x86asm.SymLookup) (text string, size int) {
	in, err := x86asm.Decode(code, 64)
	if err != nil {
		return fmt.Sprintf("db %#x", code[0]), 1
	}
	// After a VEX prefix, the decoder takes a relative address for an absolute one. We emit none of those.
	for i, arg := range in.Args {
		if m, ok := arg.(x86asm.Mem); ok && m.Base == 0 && m.Index == 0 {
			m.Base = x86asm.RIP
			in.Args[i] = m
		}
	}
	return x86asm.IntelSyntax(in, uint64(pc), symbol), in.Len
}

func (s *Site) String() string {
	reason := [...]string{Call: "call", Poll: "poll", Yield: "yield", Runtime: "runtime", Trap: "deoptimise", Raise: "throw"}[s.Reason]
	if s.State.Caller != nil {
		return fmt.Sprintf("; %s at IR %d of an inlined method", reason, s.State.Instr)
	}
	return fmt.Sprintf("; %s at IR %d", reason, s.State.Instr)
}
