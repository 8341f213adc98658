package report

import (
	"fmt"

	"github.com/herago/herago/cores"
	"github.com/herago/herago/internal/report/profile"
)

// mostAdvice is how many methods are named for each sort of advice.
const mostAdvice = 5

// Advice names the methods whose migrations cost more than they gain, and those
// that would gain from another kind of core.
func Advice(p *profile.Profile) (lines []string) {
	time := func(t cores.Time) Cell { return Quantity(t.Seconds(), "s") }
	losses, gains := p.Losses(), p.Gains()
	for _, l := range losses[:min(len(losses), mostAdvice)] {
		calls := Count(l.Calls).String() + " calls"
		if l.Calls == 1 {
			calls = "1 call"
		}
		lines = append(lines, fmt.Sprintf("Keep %s on %s: its migrations cost more than they gain. %s on %s took %v, with %v in transit, and would have taken about %v on %[2]s.",
			Printable(l.Method), l.From, calls, l.To, time(l.Time), time(l.Transit), time(l.Predicted)))
	}
	for _, g := range gains[:min(len(gains), mostAdvice)] {
		lines = append(lines, fmt.Sprintf("%s would gain from %s: it took %v on %s, and would take about %v there. Move its whole thread, or a call that lasts longer than %v.",
			Printable(g.Method), g.To, time(g.Time), g.From, time(g.Predicted), time(g.BreakEven)))
	}
	return lines
}
