package classfile

// Code is the body of a method.
type Code struct {
	MaxStack, MaxLocals int
	Bytes               []byte
	Handlers            []Handler // in the order in which they are tried
	Attributes
}

// A Handler catches exceptions that are thrown at Start <= pc < End.
type Handler struct {
	Start, End int
	Target     int
	CatchType  uint16 // pool index of a TagClass, or 0 to catch everything
}

// Code decodes a method's body. It returns nil if there is none, or a malformed one.
func (m *Member) Code() *Code {
	r := m.open("Code")
	code := &Code{MaxStack: int(r.u2()), MaxLocals: int(r.u2()), Bytes: r.bytes(int(r.u4()))}
	code.Handlers = list(r, 8, func() Handler { return Handler{int(r.u2()), int(r.u2()), int(r.u2()), r.u2()} })
	code.Attributes = readAttributes(r, m.pool)
	if !r.done() {
		return nil
	}
	return code
}

// Line returns the source line of the instruction at pc, or -1 if it is not known.
func (c *Code) Line(pc int) int {
	line, best := -1, 0
	for name, content := range c.All() {
		if name != "LineNumberTable" {
			continue
		}
		r := reader{data: content}
		for r.u2(); r.left() >= 4; {
			start, number := int(r.u2()), int(r.u2())
			if start == pc {
				return number
			}
			if start < pc && start >= best {
				line, best = number, start
			}
		}
	}
	return line
}

// A LocalVariable names a local slot for Start <= pc < End.
type LocalVariable struct {
	Start, End       int
	Name, Descriptor string
	Slot             int
}

// LocalVariables returns the method's named locals, which javac records with -g.
func (c *Code) LocalVariables() []LocalVariable {
	var all []LocalVariable
	for name, content := range c.All() {
		if name == "LocalVariableTable" {
			all = append(all, c.pool.readLocalVariables(&reader{data: content})...)
		}
	}
	return all
}

func (p *Pool) readLocalVariables(r *reader) []LocalVariable {
	return list(r, 10, func() LocalVariable {
		start := int(r.u2())
		return LocalVariable{start, start + int(r.u2()), p.UTF8(r.u2()), p.UTF8(r.u2()), int(r.u2())}
	})
}

// LocalName returns the name of a local slot at pc, or "" if it is not known.
func (c *Code) LocalName(slot, pc int) string {
	for _, v := range c.LocalVariables() {
		if v.Slot == slot && v.Start <= pc && pc < v.End {
			return v.Name
		}
	}
	return ""
}
