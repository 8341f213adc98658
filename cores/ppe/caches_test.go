package ppe

import (
	"testing"

	"github.com/herago/herago/cores"
	"github.com/herago/herago/cores/eib"
)

func TestTimeOfASecondPassDependsOnTheLevel(t *testing.T) {
	config := &Config{LineBytes: 128, L1Bytes: 32 << 10, L2Bytes: 512 << 10, L2Ways: 8, L2Cycles: 36, MemoryCycles: 400}
	for size, cycles := range map[uint32]cores.Time{32 << 10: 0, 64 << 10: 36, 512 << 10: 36, 1 << 20: 400} {
		front, traffic := new(cores.Front), new(cores.Traffic)
		c := New(config, 1, NewL2(config), eib.New(eib.Config{GigabytesPerSecond: 25.6, SlotBytes: 128}), front, traffic)
		pass := func() (stall cores.Time) {
			const ref = 1<<20 - cores.ArrayHeader/8
			for i := range size / 4 {
				if key := front.ElementKey(ref, i, 2); !front.Holds(key) && front.Fill(key, ref) {
					stall += c.Drain()
				}
			}
			return stall + c.Drain()
		}
		lines := cores.Time(size / 128)
		if first, second := pass(), pass(); first != lines*400*cores.Nanosecond || second != lines*cycles*cores.Nanosecond {
			t.Errorf("%d bytes: passes stall for %d and %d ps; want 400 and %d cycles a line", size, first, second, cycles)
		}
	}
}
