package scheduler

// Static keeps every thread on the first kind of core.
type Static struct{ Base }

// Name returns "static".
func (Static) Name() string { return "static" }

// SPE keeps every thread, main too, on the second kind of core.
type SPE struct{ Base }

// Name returns "spe".
func (SPE) Name() string { return "spe" }

// Place answers with the second kind.
func (SPE) Place(t *Thread) Decision { return MoveTo(t.Machine.Second(), "all threads live there") }
