package jit

import (
	"slices"
	"sync"
)

// translators keeps the growing slices of a translation for the next one. A short
// program spends much of its time translating, and most of that on fresh memory.
var translators = sync.Pool{New: func() any { return &translator{copyAt: map[place]int32{}} }}

func (t *translator) recycle() {
	clear(t.copyAt)
	*t = translator{
		Func: Func{Code: t.Code[:0], PCs: t.PCs[:0], Blocks: t.Blocks[:0], Edges: t.Edges[:0], Sites: t.Sites[:0], Params: t.Params[:0]},
		body: t.body[:0], leaders: t.leaders, locals: t.locals[:0], entries: t.entries[:0], blockAt: t.blockAt, copyAt: t.copyAt,
		argRegs: t.argRegs[:0], argKinds: t.argKinds[:0], operands: operands{stack: t.stack[:0], uses: t.uses},
	}
	translators.Put(t)
}

// finished returns the Func, in memory of its own.
func (t *translator) finished() *Func {
	f := t.Func
	f.Code, f.PCs, f.Blocks = slices.Clone(f.Code), slices.Clone(f.PCs), slices.Clone(f.Blocks)
	f.Edges, f.Sites, f.Params = slices.Clone(f.Edges), slices.Clone(f.Sites), slices.Clone(f.Params)
	regs, kinds := slices.Clone(t.argRegs), slices.Clone(t.argKinds)
	for i := range f.Sites {
		s, n := &f.Sites[i], len(f.Sites[i].Args)
		s.Args, s.Kinds, regs, kinds = regs[:n:n], kinds[:n:n], regs[n:], kinds[n:]
	}
	return &f
}

func zeroed(s []int32, n int) []int32 { return append(s[:0], make([]int32, n)...) }
