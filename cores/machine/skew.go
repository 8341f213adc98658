package machine

import "github.com/herago/herago/cores"

// Cores that are simulated out of step can hold one lock at the same simulated
// time, or wait for one that was really free. So the skew tightens while threads
// are seen to wait for each other briefly, and relaxes when they stop.
const (
	tightest = 64  // the setting over the least skew
	recovery = 128 // each slice adds one part in so many
)

// noteWait is told how long a thread waited for another to wake it.
func (m *Machine) noteWait(wait cores.Time) {
	if bound := m.description.Skew; wait < 4*bound {
		m.skew = max(m.skew/4, bound/tightest)
	}
}

func (m *Machine) relaxSkew() { m.skew = min(m.skew+m.skew/recovery, m.description.Skew) }
