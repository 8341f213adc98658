package classfile

import "encoding/binary"

// A reader takes big-endian numbers from data. Past the end it gives zeros and
// sets short, so a caller checks once, when it has finished.
type reader struct {
	data  []byte
	pos   int
	short bool
}

func (r *reader) left() int { return len(r.data) - r.pos }

// done reports whether exactly all of the data was read.
func (r *reader) done() bool { return !r.short && r.left() == 0 }

func (r *reader) fail() { r.pos, r.short = len(r.data), true }

// bytes returns nil only if fewer than n bytes are left.
func (r *reader) bytes(n int) []byte {
	if uint(n) > uint(r.left()) {
		r.fail()
		return nil
	}
	r.pos += n
	return r.data[r.pos-n : r.pos : r.pos]
}

func (r *reader) u1() uint8 {
	if r.left() < 1 {
		r.fail()
		return 0
	}
	r.pos++
	return r.data[r.pos-1]
}

func (r *reader) u2() uint16 {
	if r.left() < 2 {
		r.fail()
		return 0
	}
	r.pos += 2
	return binary.BigEndian.Uint16(r.data[r.pos-2:])
}

func (r *reader) u4() uint32 {
	if r.left() < 4 {
		r.fail()
		return 0
	}
	r.pos += 4
	return binary.BigEndian.Uint32(r.data[r.pos-4:])
}

// list reads a 16-bit count and that many items of at least minSize bytes each.
func list[T any](r *reader, minSize int, item func() T) []T {
	return items(r, int(r.u2()), minSize, item)
}

// items reads n items, and allocates for them only if they can fit in what is left.
func items[T any](r *reader, n, minSize int, item func() T) []T {
	if n > r.left()/minSize {
		r.fail()
		return nil
	}
	if n == 0 {
		return nil
	}
	all := make([]T, n)
	for i := range all {
		all[i] = item()
	}
	return all
}
