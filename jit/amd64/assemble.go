package amd64

import (
	"encoding/binary"
	"slices"
)

// An assembler collects instructions. Jumps are kept apart from the other bytes
// until link, which drops the needless ones and gives the rest their shortest form.
type assembler struct {
	code   []byte
	marks  []mark
	labels []int32 // by label: the index of its mark
	pool   []byte
	pooled map[[4]uint64]int32
}

// A label names a place in the code.
type label int32

// A mark is something at a position in the code that link must see to.
type mark struct {
	position int32
	target   int32 // a label, or the displacement of an operand
	address  int32 // once the code is laid out
	kind     markKind
	cc       cc
	form     form
	size     uint8 // of a jump or padding; for a displacement, the bytes from its start to the instruction's end
}

type markKind uint8

const (
	dropped markKind = iota
	labelMark
	jumpMark
	alignMark
	displacementMark
)

const (
	loopAlignment = 16
	codeAlignment = 32
)

func (a *assembler) reset() {
	a.code, a.marks, a.labels, a.pool = a.code[:0], a.marks[:0], a.labels[:0], a.pool[:0]
	clear(a.pooled)
}

func (a *assembler) mark(m mark) {
	m.position = int32(len(a.code))
	a.marks = append(a.marks, m)
}

func (a *assembler) newLabel() label {
	a.labels = append(a.labels, -1)
	return label(len(a.labels) - 1)
}

func (a *assembler) bind(l label) {
	a.labels[l] = int32(len(a.marks))
	a.mark(mark{kind: labelMark, target: int32(l)})
}

// here returns a new label for the current position.
func (a *assembler) here() label {
	l := a.newLabel()
	a.bind(l)
	return l
}

func (a *assembler) jump(when cc, to label) {
	a.mark(mark{kind: jumpMark, cc: when, target: int32(to), size: 6})
}

func (a *assembler) align() { a.mark(mark{kind: alignMark, size: loopAlignment - 1}) }

func (l label) operand() operand { return operand{form: atLabel, disp: int32(l)} }

// relative emits the distance from the end of the instruction to a place.
func (a *assembler) relative(o operand) {
	a.mark(mark{kind: displacementMark, form: o.form, target: o.disp, size: 4})
	a.code = append(a.code, 0, 0, 0, 0)
}

// trail notes that so many bytes of an immediate come next.
func (a *assembler) trail(n uint8) {
	if len(a.marks) > 0 {
		if m := &a.marks[len(a.marks)-1]; m.kind == displacementMark && int(m.position)+int(m.size) == len(a.code) {
			m.size += n
		}
	}
}

// constant returns an operand that holds 32 aligned bytes.
func (a *assembler) constant(words [4]uint64) operand {
	offset, ok := a.pooled[words]
	if !ok {
		if offset = int32(len(a.pool)); a.pooled == nil {
			a.pooled = map[[4]uint64]int32{}
		}
		a.pooled[words] = offset
		for _, w := range words {
			a.pool = binary.LittleEndian.AppendUint64(a.pool, w)
		}
	}
	return operand{form: inPool, disp: offset}
}

// following returns the first jump that comes after a mark with no code between, or nil.
func (a *assembler) following(i int32) *mark {
	for position := a.marks[i].position; int(i)+1 < len(a.marks) && a.marks[i+1].position == position; i++ {
		if m := &a.marks[i+1]; m.kind == jumpMark {
			return m
		} else if m.kind == displacementMark {
			break
		}
	}
	return nil
}

// fallsTo reports whether nothing runs between a mark and a label.
func (a *assembler) fallsTo(i, l int32) bool {
	to := a.labels[l]
	return to > i && a.marks[to].position == a.marks[i].position &&
		!slices.ContainsFunc(a.marks[i+1:to], func(m mark) bool { return m.kind == jumpMark })
}

// tidy sends jumps straight to where they lead, and drops those that change nothing.
func (a *assembler) tidy() {
	used := make([]bool, len(a.labels))
	for i := range a.marks {
		if m := &a.marks[i]; m.kind == jumpMark || m.form == atLabel {
			for hops := 0; hops < 4; hops++ {
				next := a.following(a.labels[m.target])
				if next == nil || next.cc != always {
					break
				}
				m.target = next.target
			}
			used[m.target] = true
		}
	}
	var previous *mark // the last jump, unless a label in use has come since
	for i := range a.marks {
		switch m := &a.marks[i]; {
		case m.kind == labelMark && used[m.target]:
			previous = nil
		case m.kind != jumpMark:
		case previous != nil && previous.position == m.position && previous.cc == always:
			m.kind, m.size = dropped, 0
		default:
			previous = m
		}
	}
	previous = nil
	for i := range a.marks {
		switch m := &a.marks[i]; {
		case m.kind == labelMark && used[m.target]:
			previous = nil
		case m.kind != jumpMark:
		case a.fallsTo(int32(i), m.target):
			m.kind, m.size = dropped, 0
		case m.cc == always && previous != nil && previous.position == m.position && a.fallsTo(int32(i), previous.target):
			previous.cc, previous.target, m.kind, m.size = previous.cc^1, m.target, dropped, 0
		case m.cc == always && previous != nil && previous.position == m.position && a.labels[m.target] < int32(i) && a.labels[previous.target] > int32(i):
			// A loop goes round with one jump rather than two.
			previous.cc, previous.target, m.target, previous = previous.cc^1, m.target, previous.target, m
		default:
			previous = m
		}
	}
}

// layOut gives each mark its address. Padding keeps its greatest size unless the layout is final.
func (a *assembler) layOut(final bool) (size int32) {
	for i := range a.marks {
		m := &a.marks[i]
		if m.address = m.position + size; m.kind == alignMark && final {
			m.size = uint8(-m.address & (loopAlignment - 1))
		}
		if m.kind != displacementMark {
			size += int32(m.size)
		}
	}
	return size + int32(len(a.code))
}

func (a *assembler) address(l int32) int32 { return a.marks[a.labels[l]].address }

var nops = [...]string{
	"", "\x90", "\x66\x90", "\x0f\x1f\x00", "\x0f\x1f\x40\x00", "\x0f\x1f\x44\x00\x00", "\x66\x0f\x1f\x44\x00\x00",
	"\x0f\x1f\x80\x00\x00\x00\x00", "\x0f\x1f\x84\x00\x00\x00\x00\x00",
}

// link returns the code, followed by its constants, for an aligned offset in the engine's mapping.
func (a *assembler) link(offset uintptr) []byte {
	a.tidy()
	a.layOut(false)
	for i := range a.marks {
		if m := &a.marks[i]; m.kind == jumpMark && isByte(int64(a.address(m.target)-m.address-2)) {
			m.size = 2
		} else if m.kind == jumpMark && m.cc == always {
			m.size = 5
		}
	}
	size := a.layOut(true)
	pool := (size + codeAlignment - 1) &^ (codeAlignment - 1)
	out, copied := make([]byte, 0, int(pool)+len(a.pool)), int32(0)
	for _, m := range a.marks {
		out, copied = append(out, a.code[copied:m.position]...), m.position
		end := m.address + int32(m.size)
		switch {
		case m.kind == alignMark:
			out = append(append(out, nops[min(m.size, 8)]...), nops[m.size-min(m.size, 8)]...)
		case m.kind == displacementMark:
			target := m.target - int32(offset)
			if m.form == inPool {
				target = pool + m.target
			} else if m.form == atLabel {
				target = a.address(m.target)
			}
			out, copied = binary.LittleEndian.AppendUint32(out, uint32(target-end)), copied+4
		case m.kind == jumpMark:
			out = appendJump(out, m, a.address(m.target)-end)
		}
	}
	return append(append(out, a.code[copied:]...)[:pool], a.pool...)
}

func appendJump(out []byte, m mark, distance int32) []byte {
	switch {
	case m.size == 2 && m.cc == always:
		return append(out, 0xeb, byte(distance))
	case m.size == 2:
		return append(out, 0x70|byte(m.cc), byte(distance))
	case m.cc == always:
		out = append(out, 0xe9)
	default:
		out = append(out, 0x0f, 0x80|byte(m.cc))
	}
	return binary.LittleEndian.AppendUint32(out, uint32(distance))
}
