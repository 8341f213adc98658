package report

import (
	"fmt"
	"slices"

	"github.com/herago/herago/cores"
	"github.com/herago/herago/internal/report/profile"
)

// mostAdvice is how many methods are named for each sort of advice.
const mostAdvice = 5

// Advice names the methods whose migrations cost more than they gain, and those
// that would gain from another kind of core.
func Advice(p *profile.Profile) (lines []string) {
	time := func(t cores.Time) Cell { return Quantity(t.Seconds(), "s") }
	losses := p.Losses()
	losses = losses[:min(len(losses), mostAdvice)]
	gains := slices.DeleteFunc(p.Gains(), func(g profile.Gain) bool { // what has been said already
		return slices.ContainsFunc(losses, func(l profile.Loss) bool { return l.Method == g.Method && l.From == g.To })
	})
	for _, l := range losses {
		calls := Count(l.Calls).String() + " calls"
		if l.Calls == 1 {
			calls = "1 call"
		}
		lines = append(lines, fmt.Sprintf("Keep %s on %s: its migrations cost more than they gain. %s on %s took %v, with %v in transit, and would have taken about %v on %[2]s.",
			Printable(l.Method), l.From, calls, l.To, time(l.Time), time(l.Transit), time(l.Predicted)))
	}
	for _, g := range gains[:min(len(gains), mostAdvice)] {
		line := fmt.Sprintf("%s would gain from %s: it took %v on %s, and would take about %v there.", Printable(g.Method), g.To, time(g.Time), g.From, time(g.Predicted))
		if g.Predicted >= g.Time {
			line = fmt.Sprintf("%s is slower on %s (about %v, against %v on %s), but would gain from it, as its threads queue for %[5]s.",
				Printable(g.Method), g.To, time(g.Predicted), time(g.Time), g.From)
		} else if g.Relief >= 1.5 {
			line += " Its threads would also queue less."
		}
		lines = append(lines, fmt.Sprintf("%s Move its whole thread, or calls that last longer than %v.", line, time(g.BreakEven)))
	}
	return lines
}
