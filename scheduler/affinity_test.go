package scheduler

import "testing"

func TestAffinityScore(t *testing.T) {
	a := Affinity{Alpha: 0.5, Threshold: 0.2}
	thread := &Thread{Machine: &Machine{Kinds: make([]Kind, 2)}}
	for i, step := range []struct {
		kind              int
		total, arithmetic int64
		score             float64
		action            Action
	}{
		{0, 100, 25, 0.125, Stay},
		{0, 100, 50, 0.3125, Flag},
		{1, 0, 0, 0.3125, Stay},     // an empty quantum changes nothing
		{1, 100, 0, 0.15625, Flag},  // below the threshold on an SPE
		{1, 10, 50, 0.578125, Stay}, // the bonus for Math counts for at most all
	} {
		thread.Kind, thread.Reviewed = step.kind, thread.Used
		thread.Used.Add(&Usage{Total: step.total, Arithmetic: step.arithmetic})
		if d := a.Review(thread); thread.Score != step.score || d.Action != step.action {
			t.Errorf("quantum %d: score %v, action %v; want %v, %v", i, thread.Score, d.Action, step.score, step.action)
		}
	}
}
