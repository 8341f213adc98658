package exec

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/herago/herago/vm/internal/heap"
	"github.com/herago/herago/vm/internal/link"
)

// Saved is what a booted runtime holds outside its heap and its registry.
type Saved struct {
	Literals, Interned SavedStrings
	Threads            []heap.Ref // by index, from 1: main, then the dormant ones
	Pending            heap.Ref
}

// SavedStrings is a table of interned strings.
type SavedStrings struct {
	Keys  []string
	Slots []heap.Addr
}

func saveStrings(table map[string]heap.Addr) SavedStrings {
	s := SavedStrings{Keys: slices.Sorted(maps.Keys(table))}
	for _, key := range s.Keys {
		s.Slots = append(s.Slots, table[key])
	}
	return s
}

func (s *SavedStrings) table() map[string]heap.Addr {
	table := make(map[string]heap.Addr, len(s.Keys))
	for i, key := range s.Keys {
		table[key] = s.Slots[i]
	}
	return table
}

// Save returns the state of a runtime whose boot is over.
func (rt *Runtime) Save() Saved {
	s := Saved{Literals: saveStrings(rt.strings.literals), Interned: saveStrings(rt.strings.interned), Pending: rt.pendingList}
	for _, t := range rt.Threads() {
		s.Threads = append(s.Threads, t.Object)
	}
	return s
}

// Restore returns a runtime that goes on from a saved one.
func Restore(r *link.Registry, options Options, s *Saved) *Runtime {
	rt := New(r, options)
	rt.booting, rt.pendingList = false, s.Pending
	rt.strings = stringTable{literals: s.Literals.table(), interned: s.Interned.table()}
	for _, object := range s.Threads {
		t := rt.newThread()
		t.Object, t.Status, t.daemon = object, Runnable, true
		rt.dormant = append(rt.dormant, t)
	}
	rt.caller, rt.dormant = rt.dormant[0], rt.dormant[1:]
	return rt
}

// Seed sets where identity hashes come from.
func (rt *Runtime) Seed(seed uint64) { rt.hashes = rand.New(rand.NewPCG(seed, 1)) }

// Promote empties the nursery, during the heap's boot phase. The machine is not told.
func (rt *Runtime) Promote() { rt.Heap.Collect(roots{rt}, 0, false) }
