package zip

import (
	"compress/flate"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"slices"
)

// An inflater is given input and room for output, a little at a time. Package flate
// wants to pull its input instead, so it runs on a coroutine that pauses when either runs out.
type inflater struct {
	raw     bool          // there is no zlib header or trailer
	decoder io.ReadCloser // kept from one stream to the next, as is buffer
	buffer  []byte
	inflation
}

// An inflation is the state of one stream.
type inflation struct {
	in, out         []byte // what is left of them, during a call
	sum             uint32 // of the output, or the one that the dictionary must have
	dictionary      []byte
	needsDictionary bool
	finished        bool
	err             error

	resume func() (struct{}, bool)
	pause  func(struct{}) bool // returns false if the stream is abandoned
	stop   func()
}

// The parts of a zlib header (RFC 1950).
const (
	methodDeflate = 8
	maxWindow     = 7
	hasDictionary = 0x20
	headerModulus = 31
)

func (z *inflater) checksum() uint32 { return z.sum }

func (z *inflater) reset() {
	if z.stop != nil {
		z.stop()
	}
	z.inflation = inflation{sum: 1}
}

func (z *inflater) setDictionary(data []byte) bool {
	if z.raw && z.resume == nil || z.needsDictionary && updateAdler(1, data) == z.sum {
		z.dictionary, z.needsDictionary = slices.Clone(data), false
		return true
	}
	return false
}

func (z *inflater) inflate(in, out []byte) (progress, error) {
	if z.resume == nil {
		if len(in) == 0 {
			return progress{}, nil
		}
		z.resume, z.stop = iter.Pull(func(pause func(struct{}) bool) {
			z.pause = pause
			z.err = z.run()
			z.finished = z.err == nil
		})
	}
	z.in, z.out = in, out
	z.resume()
	p := progress{read: len(in) - len(z.in), written: len(out) - len(z.out), finished: z.finished, again: z.needsDictionary}
	z.in, z.out = nil, nil
	return p, z.err
}

// ReadByte keeps package flate from reading ahead, so that what follows the stream is left for the caller.
func (z *inflater) ReadByte() (byte, error) {
	if err := z.awaitInput(); err != nil {
		return 0, err
	}
	b := z.in[0]
	z.in = z.in[1:]
	return b, nil
}

func (z *inflater) Read(to []byte) (int, error) {
	err := z.awaitInput()
	n := copy(to, z.in)
	z.in = z.in[n:]
	return n, err
}

func (z *inflater) awaitInput() error {
	for len(z.in) == 0 {
		if !z.pause(struct{}{}) {
			return io.ErrClosedPipe
		}
	}
	return nil
}

func (z *inflater) Write(data []byte) (int, error) {
	for done := 0; ; {
		n := copy(z.out, data[done:])
		if !z.raw {
			z.sum = updateAdler(z.sum, z.out[:n])
		}
		if z.out, done = z.out[n:], done+n; done == len(data) {
			return done, nil
		} else if !z.pause(struct{}{}) {
			return done, io.ErrClosedPipe
		}
	}
}

func (z *inflater) run() error {
	if !z.raw {
		if err := z.readHeader(); err != nil {
			return err
		}
	}
	if z.decoder == nil {
		z.decoder, z.buffer = flate.NewReaderDict(z, z.dictionary), make([]byte, 4096)
	} else if err := z.decoder.(flate.Resetter).Reset(z, z.dictionary); err != nil {
		return err
	}
	if _, err := io.CopyBuffer(z, z.decoder, z.buffer); err != nil {
		return errors.New("invalid deflate data")
	}
	var sum uint32
	if !z.raw && (binary.Read(z, binary.BigEndian, &sum) != nil || sum != z.sum) {
		return errors.New("incorrect data check")
	}
	return nil
}

func (z *inflater) readHeader() error {
	var header uint16
	switch err := binary.Read(z, binary.BigEndian, &header); {
	case err != nil || header%headerModulus != 0:
		return errors.New("incorrect header check")
	case header>>8&15 != methodDeflate:
		return errors.New("unknown compression method")
	case header>>12 > maxWindow:
		return errors.New("invalid window size")
	case header&hasDictionary == 0:
		return nil
	}
	err := binary.Read(z, binary.BigEndian, &z.sum)
	for z.needsDictionary = true; z.needsDictionary && err == nil; {
		if !z.pause(struct{}{}) {
			err = io.ErrClosedPipe
		}
	}
	z.sum = 1
	return err
}
