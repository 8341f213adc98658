// This is herago with one more scheduling policy:
//
//	go run ./examples/policy compare --scheduler static --scheduler greedy examples/Mandelbrot.java
package main

import (
	"os"

	"github.com/herago/herago/cli"
	"github.com/herago/herago/cores"
	"github.com/herago/herago/scheduler"
)

// Greedy moves a thread to the second kind of core for good, as soon as the
// cost tables say that it would run faster there.
type Greedy struct{ scheduler.Base }

func (Greedy) Name() string { return "greedy" }

// Place asks for an early look at each thread, rather than after a whole quantum.
func (Greedy) Place(*scheduler.Thread) scheduler.Decision {
	return scheduler.Decision{Recheck: 100 * cores.Microsecond}
}

func (Greedy) Review(t *scheduler.Thread) scheduler.Decision {
	if t.Kind == 0 && t.Recent().Contrast < 0 {
		return scheduler.MoveTo(t.Machine.Second(), "its operations are cheaper there")
	}
	return scheduler.Decision{Recheck: cores.Millisecond}
}

var greedy = scheduler.Plain(Greedy{}, "threads that would run faster on the second kind move there")

func main() { os.Exit(cli.Main(greedy)) }
