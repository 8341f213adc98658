package progen

import (
	"fmt"
	"slices"
	"strings"
)

// A method is the state of writing one body. Every jump that it writes is under an if, so javac
// finds no statement unreachable.
type method struct {
	*unit
	signature
	vars     [kindCount][]string // the locals in scope that may be assigned
	arrays   [kindCount][]string // the local arrays
	objects  []string            // locals of the unit's class
	counters []string            // of the enclosing loops; never assigned, so that loops end
	labels   []string            // of the enclosing loops
	names    int

	statements int // left to write
	repeats    int // how often the enclosing loops may run this point
	calls      int // left to make, counting repeats
}

func (m *method) fresh(prefix string) string {
	m.names++
	return fmt.Sprint(prefix, m.names)
}

func (m *method) declare(k kind) string {
	name := m.fresh(strings.ToLower(k.letter()))
	m.vars[k] = append(m.vars[k], name)
	return name
}

func (m *method) local() {
	k := anyKind(m.r)
	value := m.expr(k, 2)
	m.line("%v %s = %s;", k, m.declare(k), value)
}

// body ends by folding every local into the result, so all of them stay live throughout.
func (m *method) body(locals int) {
	m.line("long sum = 0;")
	for range locals {
		m.local()
	}
	for range locals / 4 {
		k, name := anyKind(m.r), m.fresh("a")
		m.line("%v[] %s = A%s%s;", k, name, k.letter(), pick(m.r, "", ".clone()"))
		m.arrays[k] = append(m.arrays[k], name)
	}
	for m.statements > 0 {
		m.statement(3)
	}
	if m.result == tLong {
		m.fold([kindCount][]string{})
	}
	m.leave()
}

func (m *method) leave() {
	switch value := m.expr(m.result, 2); m.result {
	case tBoolean:
		m.line("return %s ^ sum < 0;", value)
	default:
		m.line("return (%v) (sum + %s);", m.result, value)
	}
}

// fold mixes into sum the locals that are not among the outer ones.
func (m *method) fold(outer [kindCount][]string) {
	for k, names := range m.vars {
		for _, name := range names[len(outer[k]):] {
			m.line("sum = mix(sum, %s);", name)
		}
	}
}

// scope writes a few statements whose locals end with them, so that their slots are used again.
func (m *method) scope(depth int) {
	outer := m.vars
	for range 1 + m.r.IntN(3) {
		m.statement(depth)
	}
	m.fold(outer)
	m.vars = outer
}

func (m *method) block(depth int, format string, args ...any) {
	m.open(format, args...)
	m.scope(depth)
	m.close()
}

func (m *method) statement(depth int) {
	m.statements--
	choice := m.r.IntN(24)
	if depth == 0 || m.statements < 0 {
		choice = m.r.IntN(13)
	}
	switch choice {
	default:
		m.line("%s;", m.assignment(anyKind(m.r), 3))
	case 7:
		m.local()
	case 8:
		m.line("sum = mix(sum, %s);", m.expr(anyKind(m.r), 3))
	case 9:
		m.reference()
	case 10:
		m.jump()
	case 11:
		m.rotate()
	case 13, 14, 15:
		m.block(depth-1, "if (%s)", m.condition())
		if m.r.IntN(2) == 0 {
			m.block(depth-1, "else")
		}
	case 16, 17, 18:
		m.loop(depth - 1)
	case 19:
		m.switchOn(depth - 1)
	case 20, 21, 22:
		m.try(depth - 1)
	case 23:
		m.block(depth-1, "synchronized (%s)", m.object())
	}
}

// condition is sometimes one that never holds, or always holds, until the late calls.
func (m *method) condition() string {
	return pick(m.r, "", "", "", "late && ", "!late || ") + m.expr(tBoolean, 2)
}

// rotate moves values round a cycle of locals, which a register allocator must break.
func (m *method) rotate() {
	k := numberKind(m.r)
	cycle := slices.Concat(m.vars[k][:min(len(m.vars[k]), 2+m.r.IntN(3))], []string{"spare"})
	if len(cycle) == 1 {
		return
	}
	moves := fmt.Sprintf("%v spare = %s;", k, cycle[0])
	for i, from := range cycle[1:] {
		moves += fmt.Sprintf(" %s = %s;", cycle[i], from)
	}
	m.line("{ %s }", moves)
}

func (m *method) reference() {
	target := pick(m.r, m.objects...)
	switch k := anyKind(m.r); m.r.IntN(6) {
	case 0:
		m.line("%s = %s;", target, m.object())
	case 1:
		m.line("%s.next = %s;", target, m.object())
	case 2:
		m.line("{ %s made = new %[1]s(); made.next = %s; made.f%s = %s; %[2]s = made; }", m.Name, target, k.letter(), m.expr(k, 1))
	case 3:
		m.line("OBJECTS[%s] = %s;", m.index(1), pick(m.r, "any", target))
	case 4:
		m.line("System.arraycopy(%s, %s >> 1, %s, 2, 5);", m.array(k), m.index(1), m.array(k))
	case 5:
		m.line("GRID[%s] = new int[%s %% 99 | 8];", m.index(1), m.index(1))
	}
}

func (m *method) jump() {
	if len(m.labels) > 0 && m.r.IntN(4) > 0 {
		m.line("if (%s) %s %s;", m.condition(), pick(m.r, "break", "continue"), pick(m.r, m.labels...))
		return
	}
	// Leaving is rare, or the rest of the method would seldom run.
	m.open("if (%s && %s)", pick(m.r, "odd == 0", "late && n % 5 == 0", "n % 23 == 7"), m.expr(tBoolean, 1))
	switch m.r.IntN(4) {
	case 0:
		m.leave()
	case 1:
		m.line("throw new IllegalStateException();")
	default:
		m.line("throw new Failure(%s);", m.expr(tInt, 1))
	}
	m.close()
}

func (m *method) loop(depth int) {
	const maxRepeats = 32
	i, label, trips := m.fresh("k"), m.fresh("loop"), pick(m.r, 2, 3, 4, 8)
	if m.repeats*trips > maxRepeats {
		m.line("%s;", m.assignment(anyKind(m.r), 2))
		return
	}
	limit, counter := fmt.Sprint(trips), i
	switch m.r.IntN(6) {
	case 0:
		limit = fmt.Sprintf("(%s & %d)", m.expr(tInt, 1), trips-1)
	case 1:
		limit = fmt.Sprintf("(mask == 7 ? %d : 9)", trips) // late, one past the end of the arrays
	case 2:
		if m.name == "run" && m.repeats == 1 {
			// One early call runs long enough for the loop to be compiled while it runs.
			limit, counter = fmt.Sprintf("(n == 3 ? 2000 : %d)", trips), "("+i+" & 7)"
		}
	}
	m.counters, m.labels, m.repeats = append(m.counters, counter), append(m.labels, label), m.repeats*trips
	switch m.r.IntN(4) {
	case 0:
		m.line("int %s = %s;", i, limit)
		m.block(depth, "%s: while (%s-- > 0)", label, i)
	case 1:
		m.line("int %s = 0;", i)
		m.block(depth, "%s: do", label)
		m.line("while (++%s < %s);", i, limit)
	default:
		m.block(depth, "%s: for (int %s = 0; %[2]s < %s; %[2]s++)", label, i, limit)
	}
	m.counters, m.labels, m.repeats = m.counters[:len(m.counters)-1], m.labels[:len(m.labels)-1], m.repeats/trips
}

func (m *method) switchOn(depth int) {
	// A stride of 1 makes javac use a tableswitch, and the others a lookupswitch.
	stride, base := pick[int32](m.r, 1, 1, 1000, 1<<29), pick[int32](m.r, 0, -3, 1<<31-4, -1<<31)
	m.open("switch ((%s) * %d + %d)", m.index(2), stride, base)
	for _, c := range m.r.Perm(7)[:2+m.r.IntN(4)] {
		if c == 6 {
			m.open("default:")
		} else {
			m.open("case %d:", int32(c)*stride+base)
		}
		m.scope(min(depth, 1))
		if m.r.IntN(4) > 0 {
			m.line("break;")
		}
		m.close()
	}
	m.close()
}

func (m *method) try(depth int) {
	m.block(depth, "try")
	handlers := pick(m.r, []string{"RuntimeException"}, []string{"Throwable"}, nil,
		[]string{"Failure", "ArithmeticException | NullPointerException"},
		[]string{"IndexOutOfBoundsException", "RuntimeException"},
		[]string{"ClassCastException | ArrayStoreException | NegativeArraySizeException"})
	for _, classes := range handlers {
		e := m.fresh("e")
		m.open("catch (%s %s)", classes, e)
		m.line("sum = mix(sum, code(%s));", e)
		m.scope(min(depth, 1))
		m.close()
	}
	if handlers == nil || m.r.IntN(3) == 0 {
		m.block(0, "finally")
	}
}
