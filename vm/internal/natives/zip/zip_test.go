package zip

import (
	"bytes"
	"compress/zlib"
	"hash/adler32"
	"io"
	"math/rand/v2"
	"runtime"
	"testing"
)

func sample(r *rand.Rand, size int) []byte {
	data, letters := make([]byte, size), 1+r.IntN(256)
	for i := range data {
		data[i] = byte(r.IntN(letters))
	}
	return data
}

// pack deflates in steps of random size, with random flushes and changes of level.
func pack(r *rand.Rand, z *deflater, data []byte) (packed []byte) {
	for finished := false; !finished; {
		in, mode := data[:r.IntN(len(data)+1)], []flush{noFlush, noFlush, syncFlush, fullFlush}[r.IntN(4)]
		if len(data) == 0 {
			mode = finish
		} else if r.IntN(8) == 0 {
			z.configure(r.IntN(11)-1, r.IntN(3))
		}
		out := make([]byte, r.IntN(9000))
		p := z.deflate(in, out, mode)
		data, packed, finished = data[p.read:], append(packed, out[:p.written]...), p.finished
	}
	return packed
}

func TestStreamsRoundTripInAnySteps(t *testing.T) {
	r, spare := rand.New(rand.NewPCG(1, 2)), new(compressors)
	for round := range 60 {
		data, dictionary, raw := sample(r, r.IntN(1<<r.IntN(18))), sample(r, r.IntN(2)*300), round%2 == 0
		d, z := &deflater{level: r.IntN(11) - 1, raw: raw, spare: spare}, &inflater{raw: raw}
		d.reset()
		z.reset()
		d.setDictionary(dictionary)
		packed := pack(r, d, data)
		if raw {
			z.setDictionary(dictionary)
		} else if reader, err := zlib.NewReaderDict(bytes.NewReader(packed), dictionary); err != nil {
			t.Fatal(err)
		} else if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, data) {
			t.Fatalf("round %d: compress/zlib reads something else: %v", round, err)
		}
		var got []byte
		packed = append(packed, "tail"...)
		for finished := false; !finished; {
			out := make([]byte, r.IntN(9000))
			p, err := z.inflate(packed[:r.IntN(len(packed)+1)], out)
			if err != nil || p.again && (z.setDictionary(dictionary[1:]) || !z.setDictionary(dictionary)) {
				t.Fatalf("round %d: %v, or the wrong dictionary was taken", round, err)
			}
			packed, got, finished = packed[p.read:], append(got, out[:p.written]...), p.finished
		}
		if !bytes.Equal(got, data) || string(packed) != "tail" {
			t.Fatalf("round %d: got %d of %d bytes, and left %q", round, len(got), len(data), packed)
		}
		if want := adler32.Checksum(data); !raw && (z.checksum() != want || d.checksum() != want) {
			t.Fatalf("round %d: checksums %x and %x, want %x", round, d.checksum(), z.checksum(), want)
		}
	}
}

func TestCloseEndsUnfinishedStreams(t *testing.T) {
	var s Streams
	before := runtime.NumGoroutine()
	for range 10 {
		z := new(inflater)
		s.add(z)
		z.inflate([]byte{0x78, 0x9c, 0}, nil)
	}
	if s.Close(); runtime.NumGoroutine() > before {
		t.Errorf("%d goroutines are left", runtime.NumGoroutine()-before)
	}
}

func FuzzInflate(f *testing.F) {
	f.Add([]byte{0x78, 0x9c, 0x4b, 0x04, 0, 0, 0x62, 0, 0x62})
	f.Fuzz(func(t *testing.T, packed []byte) {
		z, out := new(inflater), make([]byte, 1<<16)
		z.reset()
		defer z.reset()
		if p, _ := z.inflate(packed, out); p.finished && adler32.Checksum(out[:p.written]) != z.checksum() {
			t.Error("the stream ended with a wrong checksum")
		}
	})
}
