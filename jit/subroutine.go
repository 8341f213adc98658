package jit

import (
	"fmt"
	"slices"
)

// A returnAddress says that a local holds the address that a jsr pushed. Such
// addresses exist only during translation: a ret becomes a jump to one.
type returnAddress struct {
	local Reg
	pc    int
}

// returnsKey tells apart the copies of a subroutine's block.
func returnsKey(locals []returnAddress, stack []value) string {
	key := ""
	for _, r := range locals {
		key += fmt.Sprintf("l%d=%d", r.local, r.pc)
	}
	for i, v := range stack {
		if v.returnPC != 0 {
			key += fmt.Sprintf("s%d=%d", i, v.returnPC)
		}
	}
	return key
}

// setReturn records that a local now holds the return address pc, or none if pc
// is zero, and returns the one that it held.
func (t *translator) setReturn(local Reg, pc int) (old int) {
	i, found := slices.BinarySearchFunc(t.returns, local, func(r returnAddress, l Reg) int { return int(r.local) - int(l) })
	if found {
		old = t.returns[i].pc
		t.returns = slices.Delete(slices.Clone(t.returns), i, i+1)
	}
	if pc != 0 {
		t.returns = slices.Insert(slices.Clone(t.returns), i, returnAddress{local, pc})
	}
	return old
}
