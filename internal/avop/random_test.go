package avop

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// randomProgram strings together right idioms on few addresses and tags, so that
// they often collide, and then may drop, move or double a line.
func randomProgram(r *rand.Rand) string {
	var lines []string
	add := func(spe int, format string, args ...any) {
		lines = append(lines, fmt.Sprintf("spe%d: ", spe)+fmt.Sprintf(format, args...))
	}
	spes := 2 + r.IntN(smallSPEs-1)
	a := 0
	for range 2 + r.IntN(4) {
		if r.IntN(3) == 0 {
			a = r.IntN(spes)
		}
		b, tag, count := (a+1+r.IntN(spes-1))%spes, r.IntN(2), 1+r.IntN(2)
		place, size := func() int { return quadword * r.IntN(cells+1-count) }, quadword*count
		switch r.IntN(7) {
		case 0, 1:
			add(a, "%v mem=%d local=%d size=%d tag=%d", Kind(r.IntN(2)), place(), place(), size, tag)
			add(a, "WaitDMA tag=%d", tag)
		case 2:
			add(a, "RunComputation cycles=100 reads=%d+%d writes=%d+16", place(), size, place())
		case 3, 4:
			add(a, "SendData to=spe%d local=%d remote=%d size=%d tag=%d", b, place(), place(), size, tag)
			if r.IntN(4) > 0 {
				add(a, "WaitDMA tag=%d", tag)
			}
			if r.IntN(4) > 0 {
				add(b, "WaitData tag=%d", tag)
				a = b
			}
		default:
			add(a, "SendSignal to=spe%d signal=%d", b, tag)
			add(b, "WaitSignal signal=%d", tag)
			a = b
		}
	}
	switch i, j := r.IntN(len(lines)), r.IntN(len(lines)); r.IntN(6) {
	case 0:
		lines = slices.Delete(lines, i, i+1)
	case 1, 2:
		lines[i], lines[j] = lines[j], lines[i]
	case 3:
		lines = slices.Insert(lines, j, lines[i])
	}
	return strings.Join(lines, "\n")
}

func TestVerifierAgreesWithExhaustiveSearch(t *testing.T) {
	chip, counts := cell(t), map[string]int{}
	for seed := range uint64(10000) {
		text := randomProgram(rand.New(rand.NewPCG(seed, 0)))
		p := parse(t, text)
		_, err := Verify(p, chip)
		fault, _ := errors.AsType[*Fault](err)
		switch found, overtakes := search(p); {
		case found != "" && err == nil:
			t.Fatalf("seed %d: accepted, but the search found a %s:\n%s", seed, found, text)
		case found != "":
			counts["faulty: "+found]++
		case err == nil:
			counts["safe, accepted"]++
			if _, err := Simulate(t.Context(), p, chip, nil); err != nil {
				t.Fatal(err)
			}
		case fault.Cause == Reuse && overtakes:
			counts["safe, refused: one send can overtake another, though no harm comes of it"]++
		default:
			t.Fatalf("seed %d: %v, but the search found nothing:\n%s", seed, err, text)
		}
	}
	t.Log(counts)
	for _, class := range []string{"faulty: race", "faulty: deadlock", "safe, accepted"} {
		if counts[class] < 1000 {
			t.Errorf("only %d programs were %s", counts[class], class)
		}
	}
}

func TestSpansActLikeAnArray(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	var s spans[int]
	var want [200]int
	for step := 1; step < 20000; step++ {
		lo := r.Int64N(int64(len(want)))
		hi := min(lo+1+r.Int64N(1<<r.IntN(6)), int64(len(want)))
		value := step * min(r.IntN(4), 1)
		if value == 0 {
			s.clear(lo, hi)
		} else {
			s.set(span[int]{lo, hi, value})
		}
		copy(want[lo:hi], slices.Repeat([]int{value}, int(hi-lo)))
		at, got := r.Int64N(int64(len(want))), 0
		if found := s.first(at, at+1); found != nil {
			got = found.value
		}
		if got != want[at] {
			t.Fatalf("step %d: address %d has %d, want %d", step, at, got, want[at])
		}
	}
}
