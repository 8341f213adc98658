package files

import (
	"io"
	"time"

	"golang.org/x/sys/unix"
)

const (
	window = 64 << 10

	// A source that stalls this long with a part of its input delivered may be waiting for an answer.
	stall = 250 * time.Millisecond
)

// A pump reads standard input ahead. It hands the guest full windows, so that the
// pieces in which the host delivers them do not change the run, until the source
// has stalled once. A wait for a pump can be given up without losing input.
type pump struct {
	fetch func() (chunk, bool) // waits at most a hostStep
	chunk
	quiet time.Duration // since the last delivery
	live  bool          // it has stalled
}

type chunk struct {
	data []byte
	err  error
}

// pumpFile reads a pipe or a socket of the host.
func pumpFile(fd int) *pump {
	return &pump{fetch: func() (chunk, bool) {
		if !pollFD(fd, unix.POLLIN) {
			return chunk{}, false
		}
		data := make([]byte, window)
		n, err := unix.Read(fd, data)
		if n == 0 {
			err = io.EOF
		}
		return chunk{data[:max(n, 0)], err}, err != unix.EAGAIN && err != unix.EINTR
	}}
}

// pumpReader reads on another goroutine, as a Go stream cannot be polled.
func pumpReader(source io.Reader) *pump {
	if source == nil {
		return &pump{chunk: chunk{err: io.EOF}}
	}
	var data []byte
	var pending chan chunk
	return &pump{fetch: func() (chunk, bool) {
		if pending == nil {
			if pending = make(chan chunk, 1); data == nil {
				data = make([]byte, window)
			}
			go func(result chan<- chunk) {
				n, err := source.Read(data)
				result <- chunk{data[:n], err}
			}(pending)
		}
		select {
		case c := <-pending:
			pending = nil
			return c, true
		case <-time.After(hostStep):
			return chunk{}, false
		}
	}}
}

func (p *pump) settled() bool {
	return p.err != nil || len(p.data) >= window || p.live && len(p.data) > 0
}

// step waits a little for more, and reports whether take should now be called.
// Silence counts toward a stall if there is something to hand over, or if the guest is only asking.
func (p *pump) step(asking bool) bool {
	if p.settled() {
		return true
	}
	if c, ok := p.fetch(); ok {
		p.data, p.err, p.quiet = append(p.data, c.data...), c.err, 0
	} else if asking || len(p.data) > 0 {
		p.quiet += hostStep
		p.live = p.live || p.quiet >= stall
	}
	return p.settled()
}

func (p *pump) take(to []byte) (int, error) {
	n := copy(to, p.data[:p.available()])
	if p.data = p.data[n:]; n > 0 || p.err == io.EOF {
		return n, nil
	}
	return 0, p.err
}

func (p *pump) available() int { return min(len(p.data), window) }
