package eib

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/herago/herago/cores"
)

var cell = Config{GigabytesPerSecond: 25.6, SlotBytes: 128, StoreSlots: 2, Topology: Topology{Rings: 2, Stops: 12, RingTransfers: 3, Transfers: 8, PortGigabytes: 25.6}}

// A block takes so long at the full speed of a port.
const block, blockTime = 16384, 640 * cores.Nanosecond

// carry sends a block between each pair of ends, and returns when each arrives, in blockTimes.
func carry(c Config, pairs [][2]int) []float64 {
	r, times := NewRings(c, 8), make([]float64, len(pairs))
	for i, pair := range pairs {
		r.Start(Transfer{From: pair[0], To: pair[1], Bytes: block, ID: int64(i)})
	}
	for now := r.Next(); now != cores.Never; now = r.Next() {
		for _, t := range r.Advance(now, nil) {
			times[t.ID] = float64(now) / float64(blockTime)
		}
	}
	return times
}

func TestBottlenecks(t *testing.T) {
	crossbar, narrow := cell, cell
	crossbar.Rings, narrow.Transfers = 0, 4
	circle := [][2]int{{0, 2}, {2, 4}, {4, 6}, {6, 7}, {7, 5}, {5, 3}, {3, 1}, {1, 0}}
	for name, c := range map[string]struct {
		config Config
		pairs  [][2]int
		first  float64
	}{
		"alone":                {cell, [][2]int{{0, 7}}, 1},
		"in and out":           {cell, [][2]int{{0, 2}, {2, 0}}, 1},
		"one port":             {cell, [][2]int{{0, 4}, {2, 4}, {6, 4}}, 3},
		"memory, both ways":    {cell, [][2]int{{Memory, 0}, {1, Memory}}, 2},
		"memory first":         {cell, [][2]int{{Memory, 0}, {2, 0}}, 1},
		"in order":             {cell, [][2]int{{0, 2}, {0, 2}}, 1},
		"three on one link":    {cell, [][2]int{{0, 6}, {2, 7}, {4, 5}}, 1.5},
		"one direction":        {cell, circle, 8.0 / 6},
		"a crossbar has none":  {crossbar, circle, 1},
		"half way, ring each":  {cell, [][2]int{{0, 7}, {7, 0}, {2, 5}, {5, 2}, {4, 3}, {3, 4}, {6, 1}, {1, 6}}, 2},
		"the command bus":      {narrow, [][2]int{{0, 2}, {2, 0}, {4, 6}, {6, 4}, {7, 5}, {5, 7}, {3, 1}, {1, 3}}, 2},
		"opposite directions":  {cell, [][2]int{{0, 6}, {2, 7}, {7, 2}, {6, 0}}, 1},
		"within a local store": {cell, [][2]int{{3, 3}}, 1},
	} {
		if got := carry(c.config, c.pairs)[0]; math.Abs(got-c.first) > 1e-3 {
			t.Errorf("%s: the first block took %.3f, want %.3f", name, got, c.first)
		}
	}
}

func TestEveryBlockArrivesAndNoneBeatsThePorts(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 500 {
		var pairs [][2]int
		for range 1 + r.IntN(40) {
			pair := [2]int{r.IntN(9) - 1, r.IntN(8)}
			side := r.IntN(2)
			pairs = append(pairs, [2]int{pair[side], pair[1-side]})
		}
		times := carry(cell, pairs)
		for i, time := range times {
			before := 0.0
			for j := range times {
				if times[j] <= time && pairs[j][1] == pairs[i][1] {
					before++
				}
			}
			if time < before-1e-3 || time > float64(len(pairs))+1e-3 {
				t.Fatalf("%v: block %d took %.3f", pairs, i, time)
			}
		}
	}
}
