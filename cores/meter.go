package cores

// A Pair is two counters in one word, so that one addition advances both. The
// machine empties them at the end of each slice, long before either overflows.
type Pair uint64

// Pack makes a Pair.
func Pack(low, high uint32) Pair { return Pair(low) | Pair(high)<<32 }

// Unpack returns the two counters.
func (p Pair) Unpack() (low, high uint32) { return uint32(p), uint32(p >> 32) }

// A Tally counts what ran. It is four words, which machine code keeps in one
// vector register.
type Tally struct {
	Bytecodes uint64 // in the low half; the high half is the sum of Table.Contrast
	Score     Pair   // the affinity score: total, arithmetic
	Memory    Pair   // field and array accesses, and the stores among them
	Energy    uint64 // femtojoules
}

// A Charge is the price of a piece of code on one kind of core.
type Charge struct {
	Time  Time
	Tally Tally
}

// A Meter is the running thread's account with the machine. Engines subtract
// from it and test it; all else that happens to it is the machine's doing.
//
// A method entry calls the machine when Budget < 0, and a backward branch when
// Budget < Floor. Floor is normally zero. To catch a thread's next invocation
// without slowing its loops, the machine lowers both by the same large amount.
type Meter struct {
	Budget Time
	Floor  Time
	Tally  Tally
	Front  *Front // of the core that the thread is on
	Kind   int    // index of that core's kind
}

// Pay charges the thread for a piece of code.
func (m *Meter) Pay(c *Charge) {
	m.Budget -= c.Time
	m.Tally.Bytecodes += c.Tally.Bytecodes
	m.Tally.Score += c.Tally.Score
	m.Tally.Memory += c.Tally.Memory
	m.Tally.Energy += c.Tally.Energy
}

// PayOps charges the thread for n operations of one class.
func (m *Meter) PayOps(t *Table, op Op, n int64) {
	m.Budget -= t.Time[op] * Time(n)
	m.Tally.Energy += t.Energy[op] * uint64(n)
}

// Count takes the Bytecodes word apart.
func (t *Tally) Count() (bytecodes int64, contrast Time) {
	low, high := Pair(t.Bytecodes).Unpack()
	return int64(low), Time(int32(high)) * ContrastUnit
}
