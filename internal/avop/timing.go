package avop

import (
	"cmp"
	"maps"
	"slices"

	"github.com/herago/herago/cores"
)

// A Timing is how a program ran. Times are simulated.
type Timing struct {
	Seconds    float64     `json:"seconds"` // until the last operation and the last transfer have ended
	Operations int         `json:"operations"`
	Hidden     float64     `json:"hidden"` // of all SPEs' TransferSeconds, the share in which they computed
	SPEs       []SPETiming `json:"spes"`
	Bus        BusTiming   `json:"bus"`
	Waits      []Wait      `json:"waits"` // those that stalled longest
}

// SPETiming is the share of one SPE.
type SPETiming struct {
	Name            string  `json:"name"`
	Seconds         float64 `json:"seconds"` // until its last operation ended
	ComputeSeconds  float64 `json:"compute_seconds"`
	StallSeconds    float64 `json:"stall_seconds"` // the next three together
	DMASeconds      float64 `json:"wait_dma_seconds"`
	DataSeconds     float64 `json:"wait_data_seconds"`
	SignalSeconds   float64 `json:"wait_signal_seconds"`
	TransferSeconds float64 `json:"transfer_seconds"` // with a transfer from it or to it under way
	HiddenSeconds   float64 `json:"hidden_seconds"`   // of those, while it computed
}

// BusTiming is the traffic of all SPEs.
type BusTiming struct {
	Bytes       int64   `json:"bytes"`
	MemoryBytes int64   `json:"memory_bytes"` // of those, from and to main memory
	BusySeconds float64 `json:"busy_seconds"`
	Use         float64 `json:"use"`        // of the peak of the whole bus, counting whole slots
	MemoryUse   float64 `json:"memory_use"` // the same, of the memory port
}

// A Wait is a line at which an SPE stalled.
type Wait struct {
	SPE       string  `json:"spe"`
	Line      int     `json:"line"`
	Operation string  `json:"operation"`
	Stalls    int64   `json:"stalls"`
	Seconds   float64 `json:"seconds"`
}

// longestWaits is how many of them a Timing lists.
const longestWaits = 10

type waitTotal struct {
	spe    int
	op     *Op
	stalls int64
	time   cores.Time
}

func (u *unit) stalled(op *Op, took cores.Time) {
	w := u.waits[op.Line]
	if w == nil {
		w = &waitTotal{spe: u.number, op: op}
		u.waits[op.Line] = w
	}
	w.stalls++
	w.time += took
}

func (s *simulator) timing() *Timing {
	t := &Timing{Seconds: s.now.Seconds(), Operations: s.Len(), Waits: []Wait{}}
	t.Bus = BusTiming{
		Bytes: s.bytes, MemoryBytes: s.memoryBytes, BusySeconds: s.rings.Busy.Seconds(),
		Use:       share(float64(s.rings.Carried), s.rings.Peak()*t.Seconds),
		MemoryUse: share(float64(s.rings.FromMemory), s.chip.Machine.Bus.GigabytesPerSecond*1e9*t.Seconds),
	}
	var moving, hidden float64
	var waits []*waitTotal
	for i := range s.units {
		u := &s.units[i]
		dma, data, signal := u.spent[WaitDMA], u.spent[WaitData], u.spent[WaitSignal]
		t.SPEs = append(t.SPEs, SPETiming{
			Name: speName(i), Seconds: u.end.Seconds(), ComputeSeconds: u.spent[RunComputation].Seconds(),
			StallSeconds: (dma + data + signal).Seconds(), DMASeconds: dma.Seconds(), DataSeconds: data.Seconds(), SignalSeconds: signal.Seconds(),
			TransferSeconds: u.moving.Seconds(), HiddenSeconds: u.hidden.Seconds(),
		})
		moving, hidden = moving+float64(u.moving), hidden+float64(u.hidden)
		waits = slices.AppendSeq(waits, maps.Values(u.waits))
	}
	t.Hidden = share(hidden, moving)
	slices.SortFunc(waits, func(a, b *waitTotal) int {
		return cmp.Or(cmp.Compare(b.time, a.time), cmp.Compare(a.op.Line, b.op.Line), cmp.Compare(a.spe, b.spe))
	})
	for _, w := range waits[:min(len(waits), longestWaits)] {
		t.Waits = append(t.Waits, Wait{speName(w.spe), int(w.op.Line), w.op.Kind.String(), w.stalls, w.time.Seconds()})
	}
	return t
}

func share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}
