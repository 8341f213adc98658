package progen

import (
	"fmt"
	"math/rand/v2"
)

// A kind is a primitive type of Java.
type kind int

const (
	tBoolean kind = iota
	tByte
	tChar
	tShort
	tInt
	tLong
	tFloat
	tDouble
	kindCount
)

func (k kind) String() string {
	return [...]string{"boolean", "byte", "char", "short", "int", "long", "float", "double"}[k]
}

// letter is the kind's descriptor, which ends the names of the harness's fields and arrays.
func (k kind) letter() string { return "ZBCSIJFD"[k : k+1] }

func (k kind) isReal() bool { return k >= tFloat }

// input is an expression for the harness's next input.
func (k kind) input() string {
	switch {
	case k == tBoolean:
		return "truth()"
	case k.isReal():
		return fmt.Sprintf("(%v) real()", k)
	}
	return fmt.Sprintf("(%v) whole()", k)
}

func anyKind(r *rand.Rand) kind {
	if r.IntN(10) == 0 {
		return tBoolean
	}
	return numberKind(r)
}

func numberKind(r *rand.Rand) kind {
	return pick(r, tByte, tChar, tShort, tInt, tInt, tInt, tInt, tLong, tLong, tLong, tFloat, tDouble, tDouble)
}

// literal favours the values at which encodings and strength reductions change.
func literal(r *rand.Rand, k kind) string {
	switch k {
	case tBoolean:
		return pick(r, "true", "false")
	case tFloat, tDouble:
		box, suffix := "Double.", "d"
		if k == tFloat {
			box, suffix = "Float.", "f"
		}
		switch r.IntN(12) {
		case 0:
			return box + pick(r, "NaN", "POSITIVE_INFINITY", "NEGATIVE_INFINITY", "MAX_VALUE", "MIN_VALUE", "MIN_NORMAL")
		case 1, 2, 3, 4:
			return "(" + pick(r, "0.0", "-0.0", "1", "-1", "2", "0.5", "0x1p31", "-0x1p63", "16777217") + suffix + ")"
		}
		return fmt.Sprintf("(%de%d%s)", r.IntN(2000)-1000, r.IntN(6)-4, suffix)
	}
	bits := 32
	if k == tLong {
		bits = 64
	}
	power := pick[int64](r, 1, -1) << r.IntN(bits)
	v := pick(r, r.Int64N(8)-2, r.Int64N(70), power, power-1, int64(r.Uint64()), -1<<(bits-1), 1<<(bits-1)-1)
	switch k {
	case tLong:
		return fmt.Sprintf("(%dL)", v)
	case tInt:
		return fmt.Sprintf("(%d)", int32(v))
	}
	return fmt.Sprintf("((%v) %d)", k, int32(v))
}
