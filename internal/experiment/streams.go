package experiment

import (
	"crypto/sha256"
	"hash"
	"io"
	"strings"
	"sync"

	"github.com/herago/herago/vm"
)

// A tape gives the same input to many readers. It reads its source only as far
// as one of them asks, so a program that reads nothing never waits for a terminal.
type tape struct {
	mu     sync.Mutex
	source io.Reader
	data   []byte
	err    error
}

type tapeReader struct {
	tape   *tape
	offset int
}

// Read fills p unless the input ends, so that what a program is given does not
// depend on how far other runs have got.
func (r *tapeReader) Read(p []byte) (int, error) {
	t := r.tape
	t.mu.Lock()
	defer t.mu.Unlock()
	if missing := r.offset + len(p) - len(t.data); missing > 0 && t.err == nil {
		var n int
		if n, t.err = io.ReadFull(t.source, p[:missing]); t.err == io.ErrUnexpectedEOF {
			t.err = io.EOF
		}
		t.data = append(t.data, p[:n]...)
	}
	n := copy(p, t.data[r.offset:])
	if r.offset += n; n == 0 && len(p) > 0 {
		return 0, t.err
	}
	return n, nil
}

// A capture stands in for the streams of a run whose output is not shown.
type capture struct {
	stdout hash.Hash
	stderr head
}

// captureStreams redirects the streams of c. Its input comes from stdin.
func captureStreams(c *vm.Config, stdin *tape) *capture {
	streams := &capture{stdout: sha256.New()}
	c.Stdout, c.Stderr = streams.stdout, &streams.stderr
	if stdin.source != nil {
		c.Stdin = &tapeReader{tape: stdin}
	}
	return streams
}

func (c *capture) digest() string { return string(c.stdout.Sum(nil)) }

// explain says why a run failed.
func (c *capture) explain(r Result) string {
	if !Ended(r.Err) {
		return r.Err.Error()
	}
	return strings.TrimSpace(r.Report.Outcome() + "\n" + string(c.stderr))
}

// A head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), 1024-len(*h))]...)
	return len(p), nil
}
