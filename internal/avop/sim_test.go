package avop

import (
	"math"
	"testing"

	"github.com/herago/herago/cores"
)

func simulate(t *testing.T, text string) *Timing {
	t.Helper()
	p, chip := parse(t, text), cell(t)
	if _, err := Verify(p, chip); err != nil {
		t.Fatal(err)
	}
	reached, moving := make([]cores.Time, len(p.SPEs)), make([]cores.Time, len(p.SPEs))
	timing, err := Simulate(t.Context(), p, chip, func(s Step) {
		if s.Op == nil {
			moving[s.SPE] += s.End - s.Start
			return
		}
		if s.Start != reached[s.SPE] || s.End <= s.Start {
			t.Errorf("%+v does not follow the step that ended at %d", s, reached[s.SPE])
		}
		reached[s.SPE] = s.End
	})
	if err != nil {
		t.Fatal(err)
	}
	for i, u := range timing.SPEs {
		if u.Seconds != reached[i].Seconds() || u.TransferSeconds != moving[i].Seconds() {
			t.Errorf("the steps of %+v end at %d, and have %d of transfers", u, reached[i], moving[i])
		}
	}
	return timing
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got/want-1) <= tolerance) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

func TestBrownesTransfer(t *testing.T) {
	got := simulate(t, "repeat 8 as s; repeat 2 as b; spe{s}: LoadMemory mem={(2*s+b)*16384} local={b*16384} size=16384 tag=1; end; spe{s}: WaitDMA tag=1; end")
	near(t, "the time", got.Seconds, 10240e-9, 0.05)
	near(t, "the stall", got.SPEs[7].StallSeconds, 10240e-9, 0.05)
	near(t, "the use of memory", got.Bus.MemoryUse, 1, 0.05)
	if got.Bus.Bytes != 16*16384 || got.Hidden != 0 || got.Waits[0].Line != 5 {
		t.Errorf("got %+v", got)
	}
}

func TestComputationHidesTransfer(t *testing.T) {
	const startup, transfer = 290 / 3.2e9, 640e-9
	half := simulate(t, "spe0: LoadMemory mem=0 local=0 size=16384 tag=1; spe0: RunComputation cycles=1169;"+waitDMA)
	near(t, "the time", half.Seconds, startup+transfer, 0.001)
	near(t, "the hidden share", half.Hidden, 0.5, 0.001)
	chain := simulate(t, "spe0: RunComputation cycles=3200; spe0: SendData to=spe1 local=0 remote=0 size=16384 tag=1;"+receive+tell0)
	near(t, "the time of a chain", chain.Seconds, 1e-6+2*startup+transfer, 0.001)
	near(t, "the wait for data", chain.SPEs[1].DataSeconds, 1e-6+startup+transfer, 0.001)
}

func TestExamplesKeepTheirSPEsBusy(t *testing.T) {
	for _, text := range examples(t) {
		if got := simulate(t, text); got.SPEs[0].ComputeSeconds < got.Seconds/2 {
			t.Errorf("%.30s: got %+v", text, got.SPEs[0])
		}
	}
}
