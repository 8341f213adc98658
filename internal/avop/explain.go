package avop

import (
	"fmt"
	"slices"
	"strings"
)

// addWait advises a wait for a transfer, before another operation.
func (v *verifier) addWait(wait Kind, transfer, before ref) string {
	return fmt.Sprintf(`add "%s: %v tag=%d" before %s`, speName(before.spe), wait, v.op(transfer).Tag, v.where(before))
}

// addSignal advises how to put an operation of one SPE before that of another.
func (v *verifier) addSignal(first, second ref) string {
	advice := "add "
	if op := v.op(first); op.Kind.Transfers() {
		advice += fmt.Sprintf("WaitDMA tag=%d and then ", op.Tag)
	}
	return advice + fmt.Sprintf("a SendSignal on %s after %s, and its WaitSignal on %s before %s",
		speName(first.spe), v.where(first), speName(second.spe), v.where(second))
}

func (v *verifier) race(c *conflict, known clock) *Fault {
	place := "main memory"
	if c.space != mainMemory {
		place = speName(c.space) + "'s local store"
	}
	verbs := map[bool][2]string{false: {"reads", "reading"}, true: {"writes", "writing"}}
	return v.fault(Race, fmt.Sprintf("%s %s bytes %#x+%d of %s, which %s may be %s; %s", v.describe(c.later), verbs[c.laterWrites][0],
		c.lo, c.hi-c.lo, place, v.describe(c.earlier), verbs[c.earlierWrites][1], v.remedy(c, known)), c.later, c.earlier)
}

func (v *verifier) remedy(c *conflict, known clock) string {
	a, b := c.earlier, c.later
	sendsTo := func(from, to ref) bool { return v.op(from).Kind == SendData && int32(v.op(from).To) == to.spe }
	issued := known[a.spe] > a.index // so the program means a to come first, and a is a transfer
	switch {
	case a.spe == b.spe:
		return v.addWait(WaitDMA, a, b)
	case issued && sendsTo(a, b):
		return v.addWait(WaitData, a, b)
	case issued:
		return fmt.Sprintf(`add "%s: WaitDMA tag=%d" after %s, before it sends the word that %s waits for`,
			speName(a.spe), v.op(a).Tag, v.where(a), speName(b.spe))
	case sendsTo(b, a) && c.space == a.spe:
		a, b = b, a
		fallthrough
	case sendsTo(a, b) && c.space == b.spe:
		return fmt.Sprintf("if the data is to come first, %s; if not, %s", v.addWait(WaitData, a, b), v.addSignal(b, a))
	case v.op(b).Line < v.op(a).Line:
		a, b = b, a
	}
	return v.addSignal(a, b)
}

// find returns the first operation of an SPE, from its next on, that match accepts.
func (r *runner) find(match func(Op) bool) (ref, bool) {
	at := r.next()
	i := slices.IndexFunc(r.ops[at.index:], match)
	at.index += int32(i)
	return at, i >= 0
}

// meets reports whether a wait of an SPE takes what a send brings.
func meets(send, wait *Op, waiter int32) bool {
	return int32(send.To) == waiter && send.mailbox() == wait.mailbox() &&
		(send.Kind == SendData || send.Kind == SendSignal) && (wait.Kind == WaitData || wait.Kind == WaitSignal)
}

func (v *verifier) reuse(at ref, box *mailbox) *Fault {
	op := v.op(at)
	target := &v.runners[op.To]
	what, waitKind := "signal", WaitSignal
	if op.Kind == SendData {
		what, waitKind = "tag", WaitData
	}
	message := fmt.Sprintf("%s may overtake %s, as %s is not known to have consumed that %s; ", v.describe(at), v.describe(box.sent), speName(op.To), what)
	wait, found := ref{target.number, box.consumed - 1}, true
	if box.full {
		wait, found = target.find(func(w Op) bool { return meets(op, &w, target.number) })
	}
	switch {
	case !found:
		message += fmt.Sprintf("%s lacks a %v for it", speName(op.To), waitKind)
	case wait.spe == at.spe:
		message += fmt.Sprintf("use another %s, or put %s before %s", what, v.describe(wait), v.where(at))
	default:
		message += fmt.Sprintf("use another %s, or acknowledge the %v: %s", what, waitKind, v.addSignal(wait, at))
	}
	return v.fault(Reuse, message, at, box.sent)
}

// deadlock follows the chain of waits from a sleeping SPE until it closes or breaks.
func (v *verifier) deadlock(r *runner) *Fault {
	var links []string
	var involved []ref
	for r != nil && !slices.Contains(involved, r.next()) {
		wait, box := r.next(), r.asleep
		involved, r = append(involved, wait), nil
		link := "waits for ever, as no " + map[Kind]string{WaitData: "SendData", WaitSignal: "SendSignal"}[v.op(wait).Kind] + " matches it"
		for i := range v.runners {
			if send, ok := v.runners[i].find(func(s Op) bool { return meets(&s, v.op(wait), wait.spe) }); ok {
				r, involved = &v.runners[i], append(involved, send)
				link = fmt.Sprintf("waits for %s, which is stuck behind %s", v.describe(send), v.where(r.next()))
				break
			}
		}
		if r == nil && box.consumed != 0 {
			taker := ref{wait.spe, box.consumed - 1}
			link += fmt.Sprintf(" (the last, on %s, went to the wait on %s)", v.where(box.sent), v.where(taker))
			involved = append(involved, box.sent, taker)
		}
		links = append(links, v.describe(wait)+" "+link)
	}
	if r != nil {
		links = append(links, "move one of these sends before the wait that holds it up")
	}
	return v.fault(Deadlock, strings.Join(links, "; "), involved...)
}

// maxWarnings bounds the work of describing them, which takes a pass each.
const maxWarnings = 8

// leftovers finds what nothing waits for, and waits for a tag that their SPE never uses.
func (v *verifier) leftovers() (warnings []*Fault) {
	warn := func(at ref, what string) {
		same := func(f *Fault) bool { return f.Lines[0] == int(v.op(at).Line) }
		if len(warnings) < maxWarnings && !slices.ContainsFunc(warnings, same) {
			warnings = append(warnings, v.fault(Unused, v.describe(at)+" "+what, at))
		}
	}
	for _, r := range v.runners {
		for _, i := range r.queue {
			if r.endings[i].receiver == 0 {
				warn(ref{r.number, i}, "is never waited for")
			}
		}
		for _, box := range r.boxes {
			if box.full {
				warn(box.sent, "is never consumed")
			}
		}
		var used [Tags]bool
		var wait [Tags]int32 // one more than an index
		for i := range r.ops {
			if op := &r.ops[i]; op.Kind == WaitDMA {
				wait[op.Tag] = int32(i) + 1
			} else if op.Kind.Transfers() {
				used[op.Tag] = true
			}
		}
		for tag, i := range wait {
			if i != 0 && !used[tag] {
				warn(ref{r.number, i - 1}, "waits for nothing, as that SPE has no transfer with the tag")
			}
		}
	}
	return warnings
}
