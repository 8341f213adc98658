package avop

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/herago/herago/cores/machine"
)

func cell(t testing.TB) *Chip {
	d, err := machine.Load(DefaultMachine)
	if err != nil {
		t.Fatal(err)
	}
	chip, err := NewChip(d)
	if err != nil {
		t.Fatal(err)
	}
	return chip
}

// parse reads a program whose lines may be separated by semicolons.
func parse(t testing.TB, text string) *Program {
	t.Helper()
	p, err := Parse(strings.NewReader(strings.ReplaceAll(text, ";", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

const (
	load    = "spe0: LoadMemory mem=0 local=0 size=64 tag=1;"
	store   = "spe0: StoreMemory mem=0 local=0 size=64 tag=1;"
	send    = "spe0: SendData to=spe1 local=0 remote=0 size=64 tag=1;"
	waitDMA = "spe0: WaitDMA tag=1;"
	read0   = "spe0: RunComputation cycles=1 reads=32+64;"
	write0  = "spe0: RunComputation cycles=1 writes=32+64;"
	read1   = "spe1: RunComputation cycles=1 reads=32+64;"
	receive = "spe1: WaitData tag=1;"
	tell1   = "spe0: SendSignal to=spe1 signal=1; spe1: WaitSignal signal=1;"
	tell0   = "spe1: SendSignal to=spe0 signal=1; spe0: WaitSignal signal=1;"
)

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		text  string
		cause Cause
		lines []int
		says  string
	}{
		{load + read0, Race, []int{2, 1}, `add "spe0: WaitDMA tag=1" before line 2`},
		{store + write0, Race, []int{2, 1}, "writes bytes 0x20+32 of spe0's local store"},
		{send + read0 + write0, Race, []int{3, 1}, "WaitDMA tag=1"},
		{send + read1 + receive, Race, []int{2, 1}, `add "spe1: WaitData tag=1" before line 2`},
		{send + tell1 + read1, Race, []int{4, 1}, "WaitData tag=1"},
		{store + tell1 + "spe1: LoadMemory mem=48 local=0 size=16 tag=0", Race, []int{4, 1}, `add "spe0: WaitDMA tag=1" after line 1`},
		{store + waitDMA + "spe1: LoadMemory mem=48 local=0 size=16 tag=0", Race, []int{3, 1}, "of main memory"},
		// The receiver knows that the data has left, but not that the sender has finished reading it.
		{send + read0 + waitDMA + receive + "spe1: SendData to=spe0 local=0 remote=32 size=16 tag=2", Race, []int{5, 2}, "may be reading"},
		{"repeat 3;" + load + "end", Race, []int{2, 2}, "line 2 (pass 2)"},
		{tell1 + tell1, Reuse, []int{3, 1}, "acknowledge the WaitSignal"},
		{"spe0: SendSignal to=spe2 signal=1; spe1: SendSignal to=spe2 signal=1; repeat 2; spe2: WaitSignal signal=1; end", Reuse, []int{2, 1}, "spe2 is not known"},
		{send + waitDMA + send + receive + receive, Reuse, []int{3, 1}, "consumed that tag"},
		{receive, Deadlock, []int{1}, "no SendData matches it"},
		{tell1 + "spe1: WaitSignal signal=1", Deadlock, []int{3, 1, 2}, "went to the wait on line 2"},
		{"spe0: WaitSignal signal=1; spe1: WaitSignal signal=2; spe0: SendSignal to=spe1 signal=2; spe1: SendSignal to=spe0 signal=1", Deadlock, []int{1, 4, 2, 3}, "stuck behind line 2"},
		{"repeat 17 as i; spe0: LoadMemory mem=0 local={16*i} size=16 tag=3; end", Rule, []int{2, 2}, `"spe0: WaitDMA tag=3" before line 2 (pass 17)`},
		{"spe0: LoadMemory mem=0 local=0 size=16400 tag=1", Rule, []int{1}, "largest transfer is 16384"},
		{"spe0: LoadMemory mem=0 local=0 size=24 tag=1", Rule, []int{1}, "multiple of 16"},
		{"spe0: LoadMemory mem=0 local=0 size=0 tag=1", Rule, []int{1}, "multiple of 16"},
		{"spe0: LoadMemory mem=8 local=8 size=32 tag=1", Rule, []int{1}, "aligned to 16"},
		{"spe0: LoadMemory mem=4 local=8 size=4 tag=1", Rule, []int{1}, "aligned alike"},
		{"spe0: SendData to=spe1 local=0 remote=262128 size=32 tag=1", Rule, []int{1}, "only 262144"},
		{"spe0: SendData to=spe0 local=0 remote=16 size=32 tag=1", Rule, []int{1}, "onto itself"},
		{"spe0: RunComputation cycles=1 writes=262144+1", Rule, []int{1}, "only 262144"},
		{"spe0: SendSignal to=spe8 signal=0", Rule, []int{1}, "only spe0 to spe7"},
	} {
		_, err := Verify(parse(t, c.text), cell(t))
		if f, ok := errors.AsType[*Fault](err); !ok || f.Cause != c.cause || !slices.Equal(f.Lines, c.lines) || !strings.Contains(f.Message, c.says) {
			t.Errorf("%s\n got %#v\nwant a %s at %v that says %q", c.text, err, c.cause, c.lines, c.says)
		}
	}
}

func TestSafePrograms(t *testing.T) {
	for text, wantWarnings := range map[string]int{
		load + waitDMA + read0 + write0:                   0,
		store + read0 + waitDMA:                           0,
		receive + read1 + send:                            0,
		send + receive + tell0 + write0:                   0,
		send + waitDMA + send + waitDMA + tell1 + read1:   0,
		"repeat 40;" + send + receive + tell0 + "end":     0,
		"spe0: LoadMemory mem=0x14 local=4 size=4 tag=31": 1,
		waitDMA + "spe0: SendSignal to=spe1 signal=0":     2,
	} {
		if warnings, err := Verify(parse(t, text), cell(t)); err != nil || len(warnings) != wantWarnings {
			t.Errorf("%s\ngot %v and %v, want %d warnings", text, err, warnings, wantWarnings)
		}
	}
}

func examples(t testing.TB) (texts []string) {
	files, _ := filepath.Glob("../../examples/*.avop")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	if len(texts) == 0 {
		t.Fatal("there are no examples")
	}
	return texts
}

func TestExamplesNeedEveryWait(t *testing.T) {
	for _, text := range examples(t) {
		lines := strings.Split(text, "\n")
		if warnings, err := Verify(parse(t, text), cell(t)); err != nil || warnings != nil {
			t.Errorf("%s: %v %v", lines[0], err, warnings)
		}
		for i, line := range lines {
			if strings.Contains(line, ": Wait") {
				p := parse(t, strings.Join(slices.Concat(lines[:i], lines[i+1:]), "\n"))
				if warnings, err := Verify(p, cell(t)); err == nil && warnings == nil {
					t.Errorf("%s: nothing is said without line %d", lines[0], i+1)
				}
			}
		}
	}
}

// BenchmarkVerify reads and verifies programs with no repeats. In "fragments",
// each read covers thousands of earlier writes.
func BenchmarkVerify(b *testing.B) {
	for _, c := range []struct {
		name  string
		round func(w *strings.Builder, i int) // writes ten operations
	}{
		{"stream", func(w *strings.Builder, i int) {
			fmt.Fprintf(w, `spe%d: LoadMemory mem=%d local=0 size=16384 tag=1
spe%[1]d: WaitDMA tag=1
spe%[1]d: RunComputation name=scale cycles=4096 reads=0+16384 writes=16384+16384
spe%[3]d: SendSignal to=spe%[1]d signal=1
spe%[1]d: WaitSignal signal=1
spe%[1]d: SendData to=spe%[3]d local=16384 remote=0 size=16384 tag=2
spe%[3]d: WaitData tag=2
spe%[1]d: WaitDMA tag=2
spe%[3]d: StoreMemory local=0 mem=%[4]d size=16384 tag=3
spe%[3]d: WaitDMA tag=3
`, i%4*2, i<<14, i%4*2+1, 1<<40+i<<14)
		}},
		{"fragments", func(w *strings.Builder, i int) {
			for j := range 5 {
				fmt.Fprintf(w, "spe0: RunComputation cycles=1 writes=%d+8\nspe0: RunComputation cycles=1 reads=0+262144\n", (5*i+j)*7919%32768*8)
			}
		}},
	} {
		for _, ops := range []int{1e5, 1e6} {
			var text strings.Builder
			for i := range ops / 10 {
				c.round(&text, i)
			}
			b.Run(fmt.Sprint(c.name, "/", ops), func(b *testing.B) {
				for b.Loop() {
					if _, err := Verify(parse(b, text.String()), cell(b)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
