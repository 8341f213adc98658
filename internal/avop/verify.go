package avop

import (
	"fmt"
	"slices"
)

// A clock says, for each SPE, how many of its operations are known to have run.
type clock []int32

// A mailbox is where one signal, or the news of data with one tag, waits for its SPE.
type mailbox struct {
	awaited  bool // the SPE waits for it somewhere
	full     bool
	sent     ref   // the last send
	known    clock // what its sender knew
	consumed int32 // one more than the index of the last wait, or zero
}

// An ending says which waits prove a transfer complete, as one more than their indexes; zero for none yet.
type ending struct{ sender, receiver int32 }

// A runner is the verifier's view of one SPE.
type runner struct {
	number  int32
	ops     []Op
	known   clock // its own entry is the index of its next operation
	endings []ending
	queue   []int32   // its transfers that may be under way
	boxes   []mailbox // the tags, then the signals
	asleep  *mailbox
	store   history
}

func (r *runner) next() ref { return ref{r.number, r.known[r.number]} }

func (r *runner) box(op *Op) *mailbox {
	i := op.mailbox()
	if i >= len(r.boxes) {
		r.boxes = append(r.boxes, make([]mailbox, i+1-len(r.boxes))...)
	}
	return &r.boxes[i]
}

type verifier struct {
	*Program
	chip    *Chip
	runners []runner
	ready   []*runner
	memory  history
	pieces  []span[*reader] // scratch
}

// Verify proves that a program ends, with the same result in whatever order its
// SPEs run and its transfers complete, or else returns a *Fault. The warnings
// are of operations that nothing waits for, and of waits for nothing.
//
// It follows one order only, and keeps for each SPE what that knows of the
// others' progress. No mailbox may be filled before it is known to be empty, so
// each wait meets the same send in every order, and what is known in one order
// is known in all.
func Verify(p *Program, chip *Chip) (warnings []*Fault, err error) {
	v := &verifier{Program: p, chip: chip, runners: make([]runner, len(p.SPEs))}
	if f := v.prepare(); f != nil {
		return nil, f
	}
	for len(v.ready) > 0 {
		r := v.ready[0]
		v.ready = v.ready[1:]
		if f := v.run(r); f != nil {
			return nil, f
		}
	}
	if i := slices.IndexFunc(v.runners, func(r runner) bool { return r.asleep != nil }); i >= 0 {
		return nil, v.deadlock(&v.runners[i])
	}
	return v.leftovers(), nil
}

// prepare applies the rules that need no order, and makes every mailbox, so that none moves later.
func (v *verifier) prepare() *Fault {
	for spe, ops := range v.SPEs {
		r := &v.runners[spe]
		r.number, r.ops, r.known, r.endings = int32(spe), ops, make(clock, len(v.SPEs)), make([]ending, len(ops))
		v.ready = append(v.ready, r)
		for i := range ops {
			op, at := &ops[i], ref{r.number, int32(i)}
			if why := v.chip.objection(v.Program, r.number, op); why != "" {
				return v.fault(Rule, v.describe(at)+" "+why, at)
			}
			switch op.Kind {
			case WaitData, WaitSignal:
				r.box(op).awaited = true
			case SendData, SendSignal:
				v.runners[op.To].box(op)
			}
		}
	}
	return nil
}

// run takes an SPE to its end, or to a wait for what has not been sent.
func (v *verifier) run(r *runner) (f *Fault) {
	for ; f == nil && int(r.known[r.number]) < len(r.ops); r.known[r.number]++ {
		at := r.next()
		switch op := &r.ops[at.index]; op.Kind {
		case LoadMemory, StoreMemory, SendData:
			f = v.transfer(r, op)
		case SendSignal:
			f = v.send(r, op)
		case RunComputation:
			ranges := v.Ranges(op)
			for i := 0; i < len(ranges) && f == nil; i++ {
				f = v.access(r, at.spe, int64(ranges[i].Start), ranges[i].Size, ranges[i].Write)
			}
		case WaitDMA:
			r.queue = slices.DeleteFunc(r.queue, func(i int32) bool {
				if r.ops[i].Tag == op.Tag {
					r.endings[i].sender = at.index + 1
				}
				return r.ops[i].Tag == op.Tag
			})
		default:
			if !v.receive(r, op) {
				return nil
			}
		}
	}
	return f
}

// ended reports whether an SPE knows that an operation has ended.
func (v *verifier) ended(at ref, known clock) bool {
	op, e := v.op(at), v.runners[at.spe].endings[at.index]
	if !op.Kind.Transfers() {
		return known[at.spe] > at.index
	}
	return e.sender != 0 && known[at.spe] >= e.sender || e.receiver != 0 && known[op.To] >= e.receiver
}

func (v *verifier) transfer(r *runner, op *Op) *Fault {
	at, depth := r.next(), v.chip.Kind.Store.QueueDepth
	if len(r.queue) == depth {
		// Only data that was sent to another SPE can be known to have ended without a WaitDMA.
		r.queue = slices.DeleteFunc(r.queue, func(i int32) bool { return v.ended(ref{at.spe, i}, r.known) })
	}
	if len(r.queue) == depth {
		oldest := ref{at.spe, r.queue[0]}
		return v.fault(Rule, fmt.Sprintf("%s overfills the queue, which holds %d transfers; the oldest is %s; %s",
			v.describe(at), depth, v.describe(oldest), v.addWait(WaitDMA, oldest, at)), at, oldest)
	}
	r.queue = append(r.queue, at.index)
	far := int32(mainMemory)
	if op.Kind == SendData {
		far = int32(op.To)
		if f := v.send(r, op); f != nil {
			return f
		}
	}
	loads := op.Kind == LoadMemory
	if f := v.access(r, at.spe, int64(op.Local), op.Size, loads); f != nil {
		return f
	}
	return v.access(r, far, op.Far, op.Size, !loads)
}

func (v *verifier) send(r *runner, op *Op) *Fault {
	target := &v.runners[op.To]
	box := target.box(op)
	if op.Kind == SendData && !box.awaited {
		return nil // the tag serves only the sender's WaitDMA
	}
	if box.full || r.known[op.To] < box.consumed {
		return v.reuse(r.next(), box)
	}
	box.full, box.sent, box.known = true, r.next(), append(box.known[:0], r.known...)
	if target.asleep == box {
		target.asleep, v.ready = nil, append(v.ready, target)
	}
	return nil
}

// receive empties a mailbox, or else puts the SPE to sleep on it.
func (v *verifier) receive(r *runner, op *Op) bool {
	box := r.box(op)
	if !box.full {
		r.asleep = box
		return false
	}
	box.full, box.consumed = false, r.next().index+1
	if op.Kind == WaitData {
		v.runners[box.sent.spe].endings[box.sent.index].receiver = box.consumed
	}
	for spe, n := range box.known {
		r.known[spe] = max(r.known[spe], n)
	}
	return true
}
