// Package spe models the memory of a core with a local store, such as the
// Cell's Synergistic Processing Element: software caches, filled by DMA that
// the core waits for, and written through by DMA that it does not.
package spe

import (
	"cmp"

	"github.com/herago/herago/cores"
	"github.com/herago/herago/cores/eib"
	"github.com/herago/herago/softcache"
)

// Config describes a local store and its DMA engine.
type Config struct {
	softcache.Config
	MissCycles    float64 // the software's handling of a miss
	PurgeCycles   float64
	StartupCycles float64 // of each transfer
	MaxBytes      int     // of one transfer
	QueueDepth    int     // transfers in flight
	LocalBytes    int     // the whole local store; zero if it holds just the caches

	SharedBytes  int     // of a memory on the chip that the cores of the kind share; zero for none
	SharedCycles float64 // the start-up of a transfer from it, which then moves a word a cycle
}

// Bytes returns the size of the local store.
func (c *Config) Bytes() int { return cmp.Or(c.LocalBytes, c.DataBytes+c.CodeBytes) }

// Issue returns the least time between transfers that the core does not wait for.
func (c *Config) Issue(clock cores.Clock) cores.Time {
	return clock.Time(c.StartupCycles / float64(c.QueueDepth))
}

// A Store is the memory model of one core.
type Store struct {
	front   *cores.Front
	traffic *cores.Traffic
	bus     *eib.Bus
	data    *softcache.Data
	code    *softcache.Code
	space   cores.Space

	miss, purge, startup cores.Time
	issue                cores.Time // the least time between posted transfers, with a full queue
	maxBytes             int64

	shared              Shared
	sharedStartup, word cores.Time
	salt                uint32 // keeps the entries of different address spaces apart in it
}

// A Shared is the tags of a memory on the chip, which software keeps as a second
// level of cache. Like a hardware cache it takes in stores, with no write-back traffic.
type Shared interface {
	Access(key uint32) (hit bool)
}

// New returns a store that prices the misses of front and counts them in traffic. Shared may be nil.
func New(c *Config, clock cores.Clock, shared Shared, bus *eib.Bus, front *cores.Front, traffic *cores.Traffic) *Store {
	return &Store{
		front: front, traffic: traffic, bus: bus,
		data: softcache.NewData(&c.Config, front), code: softcache.NewCode(&c.Config, front),
		miss: clock.Time(c.MissCycles), purge: clock.Time(c.PurgeCycles), startup: clock.Time(c.StartupCycles),
		issue: c.Issue(clock), maxBytes: int64(c.MaxBytes),
		shared: shared, sharedStartup: clock.Time(c.SharedCycles), word: clock.Time(1),
	}
}

// Drain empties the log and returns how long its misses stalled the core.
func (s *Store) Drain() (stall cores.Time) {
	t := s.traffic
	for _, miss := range s.front.Log[:min(s.front.Logged, cores.MaxLog)] {
		if miss.Ref == 0 {
			t.CodeMisses++
			stall += s.fetch(s.code.Admit(miss.Key, s.space))
			continue
		}
		bytes, purged := s.data.Admit(miss, s.space)
		if purged {
			t.Purges++
			stall += s.purge
		}
		t.Misses++
		if s.shared != nil && s.shared.Access(miss.Key+s.salt) {
			stall += s.miss + s.sharedStartup + cores.Time(bytes/storeBytes)*s.word
			continue
		}
		t.FarMisses++
		stall += s.fetch(bytes)
	}
	s.front.Logged = 0
	s.data.LimitLog()
	return stall
}

func (s *Store) transfers(bytes int64) cores.Time {
	if bytes <= s.maxBytes {
		return 1
	}
	return cores.Time((bytes + s.maxBytes - 1) / s.maxBytes)
}

func (s *Store) fetch(bytes int64) cores.Time {
	busy := s.bus.Transfer(bytes)
	s.traffic.Bytes += bytes
	s.traffic.Waited += busy
	return s.miss + s.transfers(bytes)*s.startup + busy
}

// Purge empties the data cache, if it holds anything. Code survives.
func (s *Store) Purge() (stall cores.Time) {
	if s.front.Dirty == 0 {
		return 0
	}
	stall = s.Drain() + s.purge
	s.data.Purge()
	s.data.LimitLog()
	s.traffic.Purges++
	return stall
}

// storeBytes is what a store of one value is taken to move.
const storeBytes = 8

// Stores writes n values through to main memory.
func (s *Store) Stores(n int64) {
	if s.shared != nil {
		return
	}
	s.traffic.Bytes += n * storeBytes
	s.traffic.Posted += s.bus.Stores(n)
	s.traffic.Least += cores.Time(n) * s.issue
}

// Use switches to another address space. The data cache must be empty.
func (s *Store) Use(space cores.Space, number int) {
	s.space, s.salt = space, uint32(number)*0x9E3779B1
	s.code.Purge()
}

// Touch accesses a range of an object. It returns the stall, and the number of
// cache entries. A range longer than one transfer goes round the cache.
func (s *Store) Touch(ref uint32, offset, bytes int64, store bool) (stall cores.Time, accesses int64) {
	around := ref == 0 || bytes > s.maxBytes
	if store && (around || s.shared == nil) {
		s.traffic.Bytes += bytes
		s.traffic.Posted += max(s.bus.Transfer(bytes), s.bus.Stores(1))
		s.traffic.Least += s.transfers(bytes) * s.issue
	}
	if around {
		if store {
			return 0, 0
		}
		return s.fetch(bytes), 0
	}
	f := s.front
	first, last := ref, ref
	if _, sizeLog := s.space.Shape(ref); sizeLog >= 0 {
		offset = max(offset-cores.ArrayHeader, 0)
		first = f.ElementKey(ref, uint32(offset>>sizeLog), uint8(sizeLog))
		last = f.ElementKey(ref, uint32((offset+bytes-1)>>sizeLog), uint8(sizeLog))
	}
	for key := first; key-first <= last-first; key++ {
		if !f.Holds(key) && f.Fill(key, ref) {
			stall += s.Drain()
		}
	}
	return stall, int64(last-first) + 1
}
