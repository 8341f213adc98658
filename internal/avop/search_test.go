package avop

import (
	"hash/fnv"
	"slices"
)

// This file is the verifier's oracle. It shares none of its reasoning: it runs
// a small program in every order, on a machine whose mailboxes are single bits
// and whose memories hold values, and watches what happens.

const (
	smallSPEs = 3
	smallOps  = 16 // of each SPE, at most
	cells     = 4  // quadwords in each memory
)

// A world is one state of that machine. The last of its memories is main memory.
type world struct {
	next    [smallSPEs]uint8
	started [smallSPEs]uint16 // the transfers and the computation that are under way, by index
	mail    [smallSPEs]uint64
	values  [smallSPEs + 1][cells]uint64
}

type touch struct {
	memory, first, count int
	write                bool
}

func touches(p *Program, spe int, op *Op) (all []touch) {
	near := touch{spe, int(op.Local / quadword), int(op.Size / quadword), op.Kind == LoadMemory}
	far := touch{smallSPEs, int(op.Far / quadword), near.count, !near.write}
	switch op.Kind {
	case LoadMemory:
		return []touch{far, near}
	case SendData:
		far.memory = int(op.To)
		fallthrough
	case StoreMemory:
		return []touch{near, far}
	}
	for _, r := range p.Ranges(op) {
		all = append(all, touch{spe, int(r.Start / quadword), int(r.Size / quadword), r.Write})
	}
	return all
}

// search returns "deadlock", "race" (two accesses to the same bytes at once,
// one a write), "result" (two orders end differently), or "" if it finds none.
// It also reports whether some order sends to a mailbox that is still in use.
func search(p *Program) (found string, overtakes bool) {
	var start world
	for m := range start.values {
		for c := range cells {
			start.values[m][c] = uint64(m*cells + c)
		}
	}
	seen, todo := map[world]bool{start: true}, []world{start}
	var result *world
	for len(todo) > 0 {
		w := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if w.races(p) {
			return "race", overtakes
		}
		overtakes = overtakes || w.overtakes(p)
		successors := w.successors(p)
		for _, next := range successors {
			if !seen[next] {
				seen[next], todo = true, append(todo, next)
			}
		}
		if len(successors) > 0 {
			continue
		}
		for spe, ops := range p.SPEs {
			if int(w.next[spe]) < len(ops) {
				return "deadlock", overtakes
			}
		}
		if result != nil && result.values != w.values {
			return "result", overtakes
		}
		result = &w
	}
	return "", overtakes
}

func (w *world) races(p *Program) bool {
	var others []touch
	for spe, ops := range p.SPEs {
		for i := range ops {
			if w.started[spe]>>i&1 == 0 {
				continue
			}
			own := touches(p, spe, &ops[i])
			for _, a := range own {
				if slices.ContainsFunc(others, func(b touch) bool {
					return a.memory == b.memory && (a.write || b.write) && a.first < b.first+b.count && b.first < a.first+a.count
				}) {
					return true
				}
			}
			others = append(others, own...)
		}
	}
	return false
}

func (w *world) overtakes(p *Program) bool {
	inUse := w.mail
	var due []Op
	for spe, ops := range p.SPEs {
		for i, op := range ops {
			if op.Kind == SendData && w.started[spe]>>i&1 != 0 {
				inUse[op.To] |= 1 << op.Tag
			} else if i == int(w.next[spe]) && (op.Kind == SendData || op.Kind == SendSignal) {
				due = append(due, op)
			}
		}
	}
	return slices.ContainsFunc(due, func(op Op) bool { return inUse[op.To]>>op.mailbox()&1 != 0 })
}

func (w *world) successors(p *Program) (all []world) {
	for spe, ops := range p.SPEs {
		var tags uint64
		computing := false
		for i := range ops {
			if w.started[spe]>>i&1 != 0 {
				all = append(all, w.complete(p, spe, i))
				tags |= 1 << ops[i].Tag
				computing = computing || ops[i].Kind == RunComputation
			}
		}
		i := int(w.next[spe])
		if computing || i == len(ops) {
			continue
		}
		next, op := *w, &ops[i]
		next.next[spe]++
		switch bit := uint64(1) << op.mailbox(); op.Kind {
		case SendSignal:
			next.mail[op.To] |= bit
		case WaitSignal, WaitData:
			if next.mail[spe] &^= bit; w.mail[spe]&bit == 0 {
				continue
			}
		case WaitDMA:
			if tags&bit != 0 {
				continue
			}
		default:
			next.started[spe] |= 1 << i
		}
		all = append(all, next)
	}
	return all
}

// complete gives an operation its effect. A computation's results depend on all that it reads.
func (w world) complete(p *Program, spe, i int) world {
	op := &p.SPEs[spe][i]
	all := touches(p, spe, op)
	part := func(t touch) []uint64 { return w.values[t.memory][t.first:][:t.count] }
	w.started[spe] &^= 1 << i
	if op.Kind == SendData {
		w.mail[op.To] |= 1 << op.Tag
	}
	if op.Kind.Transfers() {
		copy(part(all[1]), part(all[0]))
		return w
	}
	hash := fnv.New64a()
	hash.Write([]byte{byte(spe), byte(i)})
	for _, t := range all {
		for c, value := range part(t) {
			if t.write {
				part(t)[c] = hash.Sum64() + uint64(c)
			} else {
				hash.Write([]byte{byte(value), byte(value >> 8), byte(value >> 16), byte(value >> 24)})
			}
		}
	}
	return w
}
