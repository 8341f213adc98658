package zip

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"slices"
)

// A flush is one of Deflater's modes.
type flush int32

const (
	noFlush   flush = 0
	syncFlush flush = 2
	fullFlush flush = 3
	finish    flush = 4
)

const strategyHuffmanOnly = 2

// compressors holds an idle compressor for each level: they are large, and slow to make.
type compressors [flate.BestCompression - flate.HuffmanOnly + 1]*flate.Writer

// A deflater writes to memory only, so its writes cannot fail.
type deflater struct {
	level, strategy int
	raw             bool // there is no zlib header or trailer
	spare           *compressors
	deflation
}

// A deflation is the state of one stream.
type deflation struct {
	compressor *flate.Writer // nil when there is no history to refer to
	pending    bytes.Buffer
	dictionary []byte
	sum        uint32
	started    bool
	flushed    flush // the strongest since the last input
}

func (z *deflater) checksum() uint32 { return z.sum }

func (z *deflater) reset() {
	z.release()
	z.deflation = deflation{sum: 1}
}

func (z *deflater) setDictionary(data []byte) bool {
	if z.started && (!z.raw || z.flushed == noFlush) {
		return false
	}
	if z.release(); !z.raw {
		z.sum = updateAdler(1, data)
	}
	z.dictionary = slices.Clone(data)
	return true
}

func (z *deflater) flateLevel() int {
	if z.strategy == strategyHuffmanOnly && z.level != flate.NoCompression {
		return flate.HuffmanOnly
	}
	return z.level
}

func (z *deflater) acquire() *flate.Writer {
	if z.compressor != nil {
		return z.compressor
	}
	spare := &z.spare[z.flateLevel()-flate.HuffmanOnly]
	if z.compressor, *spare = *spare, nil; z.compressor == nil {
		z.compressor, _ = flate.NewWriter(&z.pending, z.flateLevel())
	} else {
		z.compressor.Reset(&z.pending)
	}
	if len(z.dictionary) > 0 {
		// A dictionary is history whose own blocks are left out.
		kept := z.pending.Len()
		z.compressor.Write(z.dictionary)
		z.compressor.Flush()
		z.pending.Truncate(kept)
		z.dictionary = nil
	}
	return z.compressor
}

func (z *deflater) release() {
	if z.compressor != nil {
		z.spare[z.flateLevel()-flate.HuffmanOnly], z.compressor = z.compressor, nil
	}
}

// configure changes the level and the strategy, for the input that is yet to be read.
func (z *deflater) configure(level, strategy int) {
	if level < flate.DefaultCompression || level > flate.BestCompression {
		return
	} else if z.compressor != nil {
		z.flush(fullFlush)
	}
	z.level, z.strategy = level, strategy
}

func (z *deflater) deflate(in, out []byte, mode flush) (p progress) {
	if !z.started && !z.raw {
		z.writeHeader()
	}
	z.started = true
	for z.flushed != finish && p.read < len(in) && z.pending.Len() < len(out) {
		part := in[p.read:min(len(in), p.read+64<<10)]
		if z.acquire().Write(part); !z.raw {
			z.sum = updateAdler(z.sum, part)
		}
		p.read, z.flushed = p.read+len(part), noFlush
	}
	if p.read == len(in) {
		z.flush(mode)
	}
	p.written, _ = z.pending.Read(out)
	p.finished = z.flushed == finish && z.pending.Len() == 0
	return p
}

func (z *deflater) flush(mode flush) {
	if mode <= z.flushed {
		return
	}
	if z.flushed = mode; mode != finish {
		z.acquire().Flush()
	} else if z.acquire().Close(); !z.raw {
		binary.Write(&z.pending, binary.BigEndian, z.sum)
	}
	if mode != syncFlush {
		z.release()
	}
}

func (z *deflater) writeHeader() {
	effort := uint16(2)
	switch level := z.flateLevel(); {
	case level == flate.DefaultCompression:
	case level < 2:
		effort = 0
	case level < 6:
		effort = 1
	case level > 6:
		effort = 3
	}
	header := maxWindow<<12 | methodDeflate<<8 | effort<<6
	if len(z.dictionary) > 0 {
		header |= hasDictionary
	}
	binary.Write(&z.pending, binary.BigEndian, header+headerModulus-header%headerModulus)
	if len(z.dictionary) > 0 {
		binary.Write(&z.pending, binary.BigEndian, z.sum)
	}
	z.sum = 1
}
