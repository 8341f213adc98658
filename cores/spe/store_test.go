package spe

import (
	"testing"

	"github.com/herago/herago/cores"
	"github.com/herago/herago/cores/eib"
	"github.com/herago/herago/softcache"
)

type longArrays struct{}

func (longArrays) Shape(uint32) (int64, int) { return cores.ArrayHeader + 1<<20, 3 }
func (longArrays) CodeBytes(uint32) int      { return 14 }

func TestTransfers(t *testing.T) {
	const startup, slot = 100 * cores.Nanosecond, 5 * cores.Nanosecond
	front, traffic := new(cores.Front), new(cores.Traffic)
	s := New(&Config{
		Config:        softcache.Config{DataBytes: 128 << 10, Slots: 1024, BlockElements: 256, CodeBytes: 4096, CodeExpansion: 8},
		StartupCycles: 100, MaxBytes: 16 << 10, QueueDepth: 10,
	}, 1, nil, eib.New(eib.Config{GigabytesPerSecond: 25.6, SlotBytes: 128, StoreSlots: 2}), front, traffic)
	s.Use(longArrays{}, 0)
	read := func(bytes int64) cores.Time {
		stall, _ := s.Touch(1000, cores.ArrayHeader, bytes, false)
		return stall + s.Drain()
	}
	expect := func(what string, got, want cores.Time) {
		t.Helper()
		if got != want {
			t.Errorf("%s takes %d ps, want %d", what, got, want)
		}
	}
	expect("one element, with its block", read(8), startup+16*slot)
	expect("the same block", read(2048), 0)
	expect("40 KB, in three transfers", read(40<<10), 3*startup+320*slot)
	front.FillCode(7)
	expect("a method", s.Drain(), startup+slot)
	s.Purge()
	expect("the block after a purge", read(8), startup+16*slot)
	if !front.HoldsCode(7) {
		t.Error("a purge must keep code")
	}
	s.Stores(1000)
	expect("the bus, for 1,000 stores,", traffic.Posted, 2000*slot)
	expect("the queue, for 1,000 stores,", traffic.Least, 100*startup)
}

// everSeen is a shared memory that never runs out of room.
type everSeen map[uint32]bool

func (m everSeen) Access(key uint32) (hit bool) {
	hit, m[key] = m[key], true
	return hit
}

func TestSharedMemorySparesTheBus(t *testing.T) {
	config := &Config{
		Config:        softcache.Config{DataBytes: 4096, Slots: 16, BlockElements: 16, CodeBytes: 4096, CodeExpansion: 8},
		StartupCycles: 100, MaxBytes: 16 << 10, QueueDepth: 10, SharedCycles: 30,
	}
	shared, bus := everSeen{}, eib.New(eib.Config{GigabytesPerSecond: 25.6, SlotBytes: 128, StoreSlots: 2})
	for _, c := range []struct {
		space int
		stall cores.Time
		bytes int64
	}{{0, 105 * cores.Nanosecond, 128}, {0, (30 + 16) * cores.Nanosecond, 0}, {1, 105 * cores.Nanosecond, 128}} {
		traffic := new(cores.Traffic)
		s := New(config, 1, shared, bus, new(cores.Front), traffic)
		s.Use(longArrays{}, c.space)
		stall, _ := s.Touch(1000, cores.ArrayHeader, 8, true)
		s.Stores(5)
		if stall += s.Drain(); stall != c.stall || traffic.Bytes != c.bytes {
			t.Errorf("got a stall of %d ps and %d bytes on the bus, want %+v", stall, traffic.Bytes, c)
		}
	}
}
