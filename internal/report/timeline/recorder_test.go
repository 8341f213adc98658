package timeline

import (
	"math/rand/v2"
	"testing"

	"github.com/herago/herago/cores"
	"pgregory.net/rapid"
)

func TestThinningKeepsTotals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lanes, limit := rapid.IntRange(1, 40).Draw(t, "lanes"), rapid.IntRange(8, 400).Draw(t, "limit")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		scale := rapid.IntRange(1, 44).Draw(t, "scale")
		length := func() cores.Time { return cores.Time(random.Int64N(1 << random.IntN(scale))) }
		r := New(make([]Lane, lanes), limit)
		r.Causes = make([]Cause, 1)
		const activities, events = 5, 3000
		for range activities {
			r.AddActivity(Activity{})
		}
		now, busy := make([]cores.Time, lanes), make([]cores.Time, lanes)
		for range events {
			lane := random.IntN(lanes)
			start := now[lane] + length()
			now[lane] = start + length()
			busy[lane] += now[lane] - start
			r.AddSpan(lane, random.IntN(activities), start, now[lane])
			r.AddMove(Move{Start: start, End: now[lane], From: lane})
		}
		var spans, moves int
		var journeys int64
		for lane := range lanes {
			var end cores.Time
			for _, s := range r.Spans.Rows[lane] {
				if s.Start < end || s.Busy > s.End-s.Start || s.Count == 1 && s.Busy != s.End-s.Start || s.Count > 1 && s.End-s.Start > 2*r.Spans.Grain {
					t.Fatalf("%+v follows a span that ends at %d, with a grain of %d", s, end, r.Spans.Grain)
				}
				end, busy[lane] = s.End, busy[lane]-s.Busy
			}
			if busy[lane] != 0 {
				t.Fatalf("lane %d lost %d ps", lane, busy[lane])
			}
			for _, m := range r.Moves.Rows[lane] {
				journeys += m.Count
			}
			spans, moves = spans+len(r.Spans.Rows[lane]), moves+len(r.Moves.Rows[lane])
		}
		if spans > limit+lanes || moves > limit/4+lanes || journeys != events || r.Causes[0].Count != events {
			t.Fatalf("%d spans, and %d moves that stand for %d journeys", spans, moves, journeys)
		}
	})
}

func TestSlicesOfOneTurnAreOneSpan(t *testing.T) {
	r := New(make([]Lane, 1), 4)
	for i := range cores.Time(1000) {
		r.AddSpan(0, 7, 10*i, 10*i+10)
	}
	if spans := r.Spans.Rows[0]; len(spans) != 1 || spans[0].End != 10000 || spans[0].Count != 1 || r.Spans.Grain != 0 {
		t.Errorf("the spans are %+v, with a grain of %d", spans, r.Spans.Grain)
	}
}

func TestAMergedSpanIsTheMajoritys(t *testing.T) {
	r := New(make([]Lane, 1), 4)
	for i := range cores.Time(100) {
		r.AddSpan(0, 1+int(i%3), 10*i, 10*i+3)
		r.AddSpan(0, 0, 10*i+3, 10*i+10)
	}
	if spans := r.Spans.Rows[0]; len(spans) != 1 || spans[0].Activity != 0 || spans[0].Count != 200 {
		t.Errorf("the spans are %+v", spans)
	}
}
