// Package zip has the natives of java.util.zip, on Go's compress/flate.
package zip

import (
	"hash/crc32"

	"github.com/herago/herago/cores"
	"github.com/herago/herago/vm/internal/exec"
	"github.com/herago/herago/vm/internal/heap"
	"github.com/herago/herago/vm/internal/throw"
)

// Streams are the inflaters and deflaters of one VM. The zero value is ready to use.
type Streams struct {
	open  map[exec.Value]stream // by the address that Java code knows
	last  exec.Value
	spare compressors
}

// A stream is what inflaters and deflaters have in common.
type stream interface {
	setDictionary([]byte) bool
	checksum() uint32
	reset()
}

const dataFormat throw.Class = "java/util/zip/DataFormatException"

// Register adds the natives to a table.
func (s *Streams) Register(table exec.NativeTable) {
	for class, update := range map[string]func(uint32, []byte) uint32{"java/util/zip/CRC32": updateCRC, "java/util/zip/Adler32": updateAdler} {
		table.Add(class, checksumNatives(update))
	}
	for class, verb := range map[string]string{"java/util/zip/Inflater": "inflate", "java/util/zip/Deflater": "deflate"} {
		table.Add(class, exec.Methods{
			verb + "BytesBytes":   s.step(inArray, inArray),
			verb + "BytesBuffer":  s.step(inArray, offHeap),
			verb + "BufferBytes":  s.step(offHeap, inArray),
			verb + "BufferBuffer": s.step(offHeap, offHeap),
			"setDictionary":       s.setDictionary(inArray),
			"setDictionaryBuffer": s.setDictionary(offHeap),
			"getAdler":            s.on(func(st stream, _ exec.Value) exec.Value { return exec.Value(st.checksum()) }),
			"reset":               s.on(func(st stream, _ exec.Value) exec.Value { st.reset(); return 0 }),
			"end":                 s.on(func(st stream, address exec.Value) exec.Value { st.reset(); delete(s.open, address); return 0 }),
			"init(Z)J": func(_ *exec.Thread, args []exec.Value) (exec.Value, error) {
				return s.add(&inflater{raw: args[0].Bool()}), nil
			},
			"init(IIZ)J": func(_ *exec.Thread, args []exec.Value) (exec.Value, error) {
				if level := args[0].Int(); level < -1 || level > 9 {
					return 0, throw.IllegalArgument
				}
				return s.add(&deflater{level: int(args[0].Int()), strategy: int(args[1].Int()), raw: args[2].Bool(), spare: &s.spare}), nil
			},
		})
	}
}

// Close ends every stream, and with them their coroutines.
func (s *Streams) Close() {
	for _, st := range s.open {
		st.reset()
	}
	*s = Streams{}
}

func (s *Streams) add(st stream) exec.Value {
	if s.open == nil {
		s.open = map[exec.Value]stream{}
	}
	st.reset()
	s.last++
	s.open[s.last] = st
	return s.last
}

var errClosed = throw.NullPointer.With("the stream has been closed")

func (s *Streams) on(do func(st stream, address exec.Value) exec.Value) exec.Native {
	return func(_ *exec.Thread, args []exec.Value) (exec.Value, error) {
		if st := s.open[args[0]]; st != nil {
			return do(st, args[0]), nil
		}
		return 0, errClosed
	}
}

// An operand returns the bytes that the first arguments name, and the arguments after those.
type operand func(t *exec.Thread, args []exec.Value) (data []byte, rest []exec.Value, err error)

// inArray is the operand of an array, an offset and a length.
func inArray(t *exec.Thread, args []exec.Value) ([]byte, []exec.Value, error) {
	array, offset, n := args[0].Ref(), args[1].Int(), args[2].Int()
	if array == 0 || offset|n < 0 || n > t.Heap.Length(array)-offset {
		return nil, nil, throw.ArrayIndex
	}
	return heap.Elements[byte](t.Heap, array)[offset:][:n], args[3:], nil
}

// offHeap is the operand of an address and a length.
func offHeap(t *exec.Thread, args []exec.Value) ([]byte, []exec.Value, error) {
	address, n := heap.Addr(args[0]), args[1].Int()
	if n == 0 {
		return nil, args[2:], nil
	} else if n < 0 || !heap.Contains(address, int64(n)) {
		return nil, nil, throw.IndexOutOfBounds
	}
	return t.Heap.Bytes(address, int(n)), args[2:], nil
}

func charge(t *exec.Thread, bytes int) { t.Charge(cores.NativeWord, int64(bytes+7)/8) }

func (s *Streams) setDictionary(dictionary operand) exec.Native {
	return func(t *exec.Thread, args []exec.Value) (exec.Value, error) {
		data, _, err := dictionary(t, args[1:])
		if st := s.open[args[0]]; err == nil && (st == nil || !st.setDictionary(data)) {
			return 0, throw.IllegalArgument
		}
		charge(t, len(data))
		return 0, err
	}
}

// progress is what one call did.
type progress struct {
	read, written int
	finished      bool
	again         bool // an inflater needs its dictionary
}

func (s *Streams) step(input, output operand) exec.Native {
	return func(t *exec.Thread, args []exec.Value) (exec.Value, error) {
		in, rest, err := input(t, args[2:])
		if err != nil {
			return 0, err
		}
		out, rest, err := output(t, rest)
		if err != nil {
			return 0, err
		}
		var p progress
		switch st := s.open[args[1]].(type) {
		case *inflater:
			if p, err = st.inflate(in, out); err != nil {
				t.Set(args[0].Ref(), "inputConsumed", exec.Value(p.read))
				t.Set(args[0].Ref(), "outputConsumed", exec.Value(p.written))
				err = dataFormat.With("%s", err)
			}
		case *deflater:
			if settings := int(rest[1].Int()); settings&1 != 0 {
				st.configure(settings>>3, settings>>1&3)
			}
			p = st.deflate(in, out, flush(rest[0].Int()))
		default:
			err = errClosed
		}
		charge(t, p.read+p.written)
		return exec.Value(p.read) | exec.Value(p.written)<<31 | exec.Bool(p.finished)<<62 | exec.Bool(p.again)<<63, err
	}
}

func checksumNatives(update func(uint32, []byte) uint32) exec.Methods {
	ofBytes := func(t *exec.Thread, args []exec.Value) (exec.Value, error) {
		data, _, err := inArray(t, args[1:])
		charge(t, len(data))
		return exec.Value(update(uint32(args[0]), data)), err
	}
	ofBuffer := func(t *exec.Thread, args []exec.Value) (exec.Value, error) {
		data, _, err := offHeap(t, []exec.Value{args[1] + exec.Value(args[2].Int()), args[3]})
		charge(t, len(data))
		return exec.Value(update(uint32(args[0]), data)), err
	}
	return exec.Methods{
		"updateBytes": ofBytes, "updateBytes0": ofBytes, "updateByteBuffer": ofBuffer, "updateByteBuffer0": ofBuffer,
		"update": func(_ *exec.Thread, args []exec.Value) (exec.Value, error) {
			return exec.Value(update(uint32(args[0]), []byte{byte(args[1])})), nil
		},
	}
}

func updateCRC(sum uint32, data []byte) uint32 { return crc32.Update(sum, crc32.IEEETable, data) }

// updateAdler goes on from a sum, which hash/adler32 cannot.
func updateAdler(sum uint32, data []byte) uint32 {
	const modulus = 65521
	a, b := uint64(sum&0xffff), uint64(sum>>16)
	for len(data) > 0 {
		n := min(len(data), 1<<20)
		for _, x := range data[:n] {
			a += uint64(x)
			b += a
		}
		a, b, data = a%modulus, b%modulus, data[n:]
	}
	return uint32(b<<16 | a)
}
