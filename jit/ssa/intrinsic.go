package ssa

// An Intrinsic is a native method that the compiler knows.
type Intrinsic struct {
	Op uint8
}

func (b *builder) intrinsic(c *call, m *Method) { b.callOut(c, Value{Aux: int64(m.ID)}) }
