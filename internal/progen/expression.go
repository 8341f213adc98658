package progen

import (
	"fmt"
	"strings"
)

// expr is an expression whose type is exactly k, and which can be an operand as it stands.
func (m *method) expr(k kind, depth int) string {
	if depth <= 0 {
		return m.leaf(k)
	}
	depth--
	switch m.r.IntN(16) {
	case 0:
		return m.leaf(k)
	case 1, 2:
		return m.place(k, depth)
	case 3:
		return fmt.Sprintf("(%s ? %s : %s)", m.expr(tBoolean, depth), m.expr(k, depth), m.expr(k, depth))
	case 4:
		// A side effect in mid-expression changes what may already be on the operand stack.
		return "(" + m.assignment(k, depth) + ")"
	case 5, 6:
		if call, ok := m.call(k, depth); ok {
			return call
		}
	}
	if k == tBoolean {
		return m.test(depth)
	}
	return fmt.Sprintf("((%v) (%s))", k, m.arithmetic(k, depth))
}

func (m *method) leaf(k kind) string {
	switch roll := m.r.IntN(8); {
	case roll < 2:
		return literal(m.r, k)
	case roll == 2 && k == tInt && len(m.counters) > 0:
		return pick(m.r, m.counters...)
	case len(m.vars[k]) > 0:
		return pick(m.r, m.vars[k]...)
	}
	return pick(m.r, "s", m.objects[0]+".f") + k.letter()
}

// arithmetic has a numeric type, which the caller narrows or widens to k.
func (m *method) arithmetic(k kind, depth int) string {
	a := m.expr(k, depth)
	switch m.r.IntN(14) {
	case 0, 1:
		return m.expr(numberKind(m.r), depth)
	case 2:
		if k.isReal() {
			return pick(m.r, "-"+a, "Math.sqrt(Math.abs("+a+"))", "Math.floor("+a+")", "Math.rint("+a+")")
		}
		return fmt.Sprintf(pick(m.r, "-%s", "~%s", "Math.abs(%s)", "Long.bitCount(%s)", "Long.numberOfLeadingZeros(%s)"), a)
	case 3:
		return fmt.Sprintf("Math.%s(%s, %s)", pick(m.r, "min", "max"), a, m.expr(k, depth))
	case 4:
		if m.r.IntN(3) == 0 {
			return fmt.Sprintf("%s + switch (%s) { case 0, 5 -> %s; case 1 -> %s; default -> %s; }", a, m.index(0), m.leaf(k), m.expr(k, depth), m.leaf(k))
		}
	}
	op, operand := m.operation(k, depth)
	return a + " " + op + " " + operand
}

// operation is a binary operator for a left operand of kind k, and a right operand to go with it.
func (m *method) operation(k kind, depth int) (op, operand string) {
	switch {
	case k == tBoolean:
		return pick(m.r, "&", "|", "^", "^"), m.expr(k, depth)
	case k.isReal():
		return pick(m.r, "+", "+", "+", "-", "-", "-", "*", "*", "*", "/", "/", "%"), m.expr(pick(m.r, k, k, k, numberKind(m.r)), depth)
	}
	switch op = pick(m.r, "+", "+", "-", "-", "*", "*", "^", "^", "&", "|", "<<", ">>", ">>>", "/", "%"); op {
	case "/", "%":
		if m.r.IntN(3) == 0 {
			return op, pick(m.r, "2", "3", "7", "10", "16", "-1", "-4", "-5", "1000003", "Integer.MIN_VALUE", "(1L << 40)")
		}
		return op, fmt.Sprintf("(%s%s | odd)", m.expr(k, depth), pick(m.r, "", " % 2", " >> 31"))
	case "<<", ">>", ">>>":
		return op, m.expr(pick(m.r, tInt, tInt, tLong), depth)
	}
	return op, m.expr(k, depth)
}

func (m *method) test(depth int) string {
	switch m.r.IntN(10) {
	case 0:
		return "(!" + m.expr(tBoolean, depth) + ")"
	case 1, 2:
		return fmt.Sprintf("(%s %s %s)", m.expr(tBoolean, depth), pick(m.r, "&&", "||", "^", "=="), m.expr(tBoolean, depth))
	case 3:
		subject := pick(m.r, "any", "(Object) "+m.object(), "OBJECTS["+m.index(0)+"]")
		return fmt.Sprintf("(%s %s)", subject, pick(m.r, "instanceof Op", "instanceof int[]", "instanceof "+m.Name,
			"instanceof "+m.Name+"a", "== null", "!= "+m.object()))
	}
	k := numberKind(m.r)
	return fmt.Sprintf("(%s %s %s)", m.expr(k, depth), pick(m.r, "<", "<=", ">", ">=", "==", "!="), pick(m.r, "0", m.expr(k, depth), m.leaf(k)))
}

func (m *method) assignment(k kind, depth int) string {
	target := m.place(k, depth-1)
	if len(m.vars[k]) > 0 && m.r.IntN(2) == 0 {
		target = pick(m.r, m.vars[k]...)
	}
	switch roll := m.r.IntN(8); {
	case roll < 3:
		return target + " = " + m.expr(k, depth)
	case roll == 3 && k != tBoolean:
		return fmt.Sprintf(pick(m.r, "%s++", "%s--", "++%s", "--%s"), target)
	}
	op, operand := m.operation(k, depth)
	return target + " " + op + "= " + operand
}

// place is a field or an array element.
func (m *method) place(k kind, depth int) string {
	switch roll := m.r.IntN(8); {
	case roll == 0:
		return "s" + k.letter()
	case roll == 1 && k == tInt:
		return fmt.Sprintf("GRID[%s][%s]", m.index(depth), m.index(0))
	case roll == 2 && (k == tInt || k == tLong):
		return m.object() + ".v" + k.letter()
	case roll < 5:
		return m.object() + ".f" + k.letter()
	}
	return fmt.Sprintf("%s[%s]", m.array(k), m.index(depth))
}

func (m *method) array(k kind) string {
	return pick(m.r, append([]string{"A" + k.letter()}, m.arrays[k]...)...)
}

// index is from 0 to 7, except in some late calls.
func (m *method) index(depth int) string {
	if len(m.counters) > 0 && m.r.IntN(2) == 0 {
		return pick(m.r, m.counters...)
	}
	return fmt.Sprintf("(%s & %s)", m.expr(tInt, depth), pick(m.r, "mask", "7", "7"))
}

// object has the type of the unit's class.
func (m *method) object() string {
	o := pick(m.r, m.objects...)
	if m.r.IntN(3) > 0 {
		return o
	}
	return fmt.Sprintf("((%s) %s)", m.Name, pick(m.r, "any", o+".next", o+".next.next", "CELLS[n & 7]", "OBJECTS[n & 7]"))
}

// call calls a helper, if there is one and that keeps the method's work within bounds.
func (m *method) call(k kind, depth int) (string, bool) {
	if len(m.helpers) == 0 || m.calls < m.repeats {
		return "", false
	}
	m.calls -= m.repeats
	s := pick(m.r, m.helpers...)
	var args []string
	receiver := ""
	switch {
	case s.static:
		args = []string{m.object(), m.object()}
	case s.name == "apply" && m.r.IntN(3) > 0:
		receiver = "((Op) " + m.object() + ")."
		s = pick(m.r, s, s, signature{"twist", tInt, []kind{tInt}, false})
	default:
		receiver = m.object() + "."
	}
	for _, p := range s.params {
		args = append(args, m.expr(p, m.r.IntN(depth+1)/2))
	}
	call := receiver + s.name + "(" + strings.Join(args, ", ") + ")"
	switch {
	case s.result == k:
		return call, true
	case k == tBoolean:
		return "(" + call + " > 0)", true
	case s.result == tBoolean:
		call = "(" + call + " ? 1 : 0)"
	}
	return fmt.Sprintf("((%v) %s)", k, call), true
}
