package classfile

// An Item is the kind of a type in a stack map.
type Item uint8

// The kinds of type in a stack map.
const (
	ItemTop Item = iota
	ItemInteger
	ItemFloat
	ItemDouble
	ItemLong
	ItemNull
	ItemUninitializedThis
	ItemObject
	ItemUninitialized
)

// A FrameType is one type in a stack map. A long or a double is one FrameType, but two slots.
type FrameType struct {
	Item    Item
	Operand uint16 // ItemObject: pool index of its class; ItemUninitialized: pc of its new
}

// A Frame gives the types at a branch target, as a change to the frame before it.
// The frame before the first holds the method's parameters.
type Frame struct {
	PC     int
	Full   bool        // drop all of the previous frame's locals
	Chop   int         // drop this many of them, from the end
	Locals []FrameType // then add these
	Stack  []FrameType
}

// StackMapTable decodes the method's stack map frames, in order of pc. Unlike
// other decoders it can fail, since Check leaves this attribute to the verifier.
// It then returns the frames before the fault too.
func (c *Code) StackMapTable() ([]Frame, error) {
	r := c.open("StackMapTable")
	if len(r.data) == 0 {
		return nil, nil
	}
	var frames []Frame
	for n, pc := r.u2(), -1; n > 0; n-- {
		f := readFrame(r)
		if r.short {
			break
		}
		pc += f.PC + 1
		f.PC = pc
		frames = append(frames, f)
	}
	if !r.done() {
		return frames, formatError("StackMapTable format error: bad frame, type or attribute size")
	}
	return frames, nil
}

// readFrame leaves the frame's distance from the previous one in its PC.
func readFrame(r *reader) Frame {
	const sameExtended = 251
	one := func() FrameType {
		t := FrameType{Item: Item(r.u1())}
		if t.Item > ItemUninitialized {
			r.fail()
		} else if t.Item >= ItemObject {
			t.Operand = r.u2()
		}
		return t
	}
	switch kind := int(r.u1()); {
	case kind < 64:
		return Frame{PC: kind}
	case kind < 128:
		return Frame{PC: kind - 64, Stack: items(r, 1, 1, one)}
	case kind < 247:
		r.fail()
		return Frame{}
	case kind == 247:
		return Frame{PC: int(r.u2()), Stack: items(r, 1, 1, one)}
	case kind <= sameExtended:
		return Frame{PC: int(r.u2()), Chop: sameExtended - kind}
	case kind < 255:
		return Frame{PC: int(r.u2()), Locals: items(r, kind-sameExtended, 1, one)}
	}
	return Frame{PC: int(r.u2()), Full: true, Locals: list(r, 1, one), Stack: list(r, 1, one)}
}
