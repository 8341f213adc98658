// Package ppe models the memory of a core with hardware caches, such as the
// Cell's Power Processing Element.
//
// The first level is the direct-mapped cores.Front, which running code probes
// by itself. The second is set-associative and sees only the misses of the first.
package ppe

import (
	"math/bits"

	"github.com/herago/herago/cores"
	"github.com/herago/herago/cores/eib"
)

// Config describes two levels of cache. All sizes are powers of two.
type Config struct {
	LineBytes    int
	L1Bytes      int
	L2Bytes      int
	L2Ways       int
	L2Shared     bool    // by all cores of the kind
	L2Cycles     float64 // added to an access that misses the first level only
	MemoryCycles float64 // added to one that misses both
}

// Probe returns how running code finds its line.
func (c *Config) Probe() cores.Probe {
	return cores.Probe{
		Mask:       uint32(c.L1Bytes/c.LineBytes - 1),
		KeyShift:   uint8(bits.TrailingZeros(uint(c.LineBytes / 8))),
		ArrayBias:  cores.ArrayHeader / 8,
		IndexShift: [4]uint8{3, 2, 1, 0},
	}
}

// An L2 is a set-associative cache that evicts the least recently used line.
type L2 struct {
	tags       []uint32 // by set, the most recent first
	ways, mask uint32
}

// NewL2 returns an empty second level.
func NewL2(c *Config) *L2 {
	lines := c.L2Bytes / c.LineBytes
	return &L2{tags: make([]uint32, lines), ways: uint32(c.L2Ways), mask: uint32(lines/c.L2Ways - 1)}
}

// Access reports whether the cache holds a key, and makes that the most recent of its set.
func (l *L2) Access(key uint32) (hit bool) {
	set := l.tags[(key&l.mask)*l.ways:][:l.ways]
	moving := key
	for i, tag := range set {
		set[i] = moving
		if tag == key {
			return true
		}
		moving = tag
	}
	return false
}

// accessAll accesses the keys of a log, and returns how many missed.
func (l *L2) accessAll(log []cores.Miss, salt uint32) (misses int64) {
	for _, miss := range log {
		if !l.Access(miss.Key + salt) {
			misses++
		}
	}
	return misses
}

// Caches is the memory model of one core.
type Caches struct {
	front            *cores.Front
	traffic          *cores.Traffic
	l2               *L2
	near, far, carry cores.Time
	lineBytes        int64
	salt             uint32 // keeps the lines of different address spaces apart in the L2
}

// New returns caches that price the misses of front and count them in traffic.
func New(c *Config, clock cores.Clock, l2 *L2, bus *eib.Bus, front *cores.Front, traffic *cores.Traffic) *Caches {
	front.Probe, front.LogLimit = c.Probe(), cores.MaxLog
	return &Caches{
		front: front, traffic: traffic, l2: l2,
		near: clock.Time(c.L2Cycles), far: clock.Time(c.MemoryCycles),
		carry: bus.Transfer(int64(c.LineBytes)), lineBytes: int64(c.LineBytes),
	}
}

// Drain empties the log and returns how long its misses stalled the core.
func (c *Caches) Drain() cores.Time {
	log := c.front.Log[:min(c.front.Logged, cores.MaxLog)]
	c.front.Logged = 0
	return c.price(int64(len(log)), c.l2.misses(log, c.salt))
}

func (c *Caches) price(misses, far int64) cores.Time {
	t := c.traffic
	t.Misses += misses
	t.FarMisses += far
	t.Bytes += far * c.lineBytes
	t.Waited += cores.Time(far) * c.carry
	return cores.Time(misses-far)*c.near + cores.Time(far)*c.far
}

// Purge does nothing: hardware keeps these caches coherent.
func (c *Caches) Purge() cores.Time { return 0 }

// Stores does nothing: the model has no write-back traffic.
func (c *Caches) Stores(int64) {}

// Use switches to the address space with the given number.
func (c *Caches) Use(_ cores.Space, number int) {
	c.salt = uint32(number) * 0x9E3779B1
	clear(c.front.Tags[:c.front.Mask+1])
}

// Touch accesses a range of an object. It returns the stall, and the number of
// lines. A range larger than the first level is priced by its size alone.
func (c *Caches) Touch(ref uint32, offset, bytes int64, _ bool) (stall cores.Time, accesses int64) {
	f := c.front
	first, last := f.ObjectKey(ref+uint32(offset>>3)), f.ObjectKey(ref+uint32((offset+bytes-1)>>3))
	if ref == 0 || last-first > f.Mask {
		lines := (bytes + c.lineBytes - 1) / c.lineBytes
		if lines <= int64(len(c.l2.tags)/2) {
			return c.price(lines, 0), lines
		}
		return c.price(lines, lines), lines
	}
	for key := first; key-first <= last-first; key++ {
		if !f.Holds(key) && f.Fill(key, ref) {
			stall += c.Drain()
		}
	}
	return stall, int64(last-first) + 1
}
