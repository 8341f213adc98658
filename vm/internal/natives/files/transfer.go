package files

import (
	"io"
	"maps"
	"time"

	"golang.org/x/sys/unix"

	"github.com/herago/herago/cores"
	"github.com/herago/herago/vm/internal/exec"
)

const (
	// While a thread waits for the host the whole simulation stands still, so that the
	// host's timing stays out of the run. After patience, the program's other threads go on.
	patience    = time.Second
	hostStep    = 5 * time.Millisecond
	virtualStep = 5 * cores.Millisecond

	pipeAtom = 4096 // a pipe that polls as writable takes so much without blocking
)

// await returns once ready, which may wait for a hostStep, has returned true.
// Objects may move. Only a wait for input gives way to other threads of its own accord.
func (s *System) await(t *exec.Thread, forInput bool, ready func() bool) error {
	if ready() {
		return nil
	}
	s.waiting[t] = true
	defer delete(s.waiting, t)
	for start := time.Now(); !ready(); {
		s.impatient = s.impatient || t.Context.Err() != nil
		if s.impatient || forInput && time.Since(start) > patience && t.OthersHaveWork() {
			t.Pause(t.Now() + virtualStep)
		}
		if !s.waiting[t] {
			return unix.ECANCELED
		}
	}
	return nil
}

// currentThread names the running thread for signal.
func (s *System) currentThread(t *exec.Thread, _ []exec.Value) (exec.Value, error) {
	return t.Get(t.Object, "tid"), nil
}

// signal ends a thread's wait, because another has closed its channel.
func (s *System) signal(t *exec.Thread, args []exec.Value) (exec.Value, error) {
	maps.DeleteFunc(s.waiting, func(other *exec.Thread, _ bool) bool { return t.Get(other.Object, "tid") == args[0] })
	return 0, nil
}

func (d *descriptor) poll(event int16) bool {
	if d.reader != nil {
		return d.reader.ready(hostStep)
	} else if !d.slow {
		return true
	}
	n, _ := unix.Poll([]unix.PollFd{{Fd: int32(d.fd), Events: event}}, int(hostStep.Milliseconds()))
	return n > 0
}

// read makes one read, and returns zero at the end.
func (s *System) read(t *exec.Thread, d *descriptor, to buffer) (n int, err error) {
	if len(to()) == 0 {
		return 0, nil
	}
	s.usedRandom = s.usedRandom || d.random
	for again := true; again; {
		if err := s.await(t, true, func() bool { return d.poll(unix.POLLIN) }); err != nil {
			return 0, err
		} else if d.reader != nil {
			n, err = d.reader.take(to())
			break
		}
		n, err = unix.Read(d.fd, to())
		again = err == unix.EINTR || err == unix.EAGAIN
	}
	t.Syscall(int64(max(n, 0)))
	return n, err
}

// write writes all of a buffer.
func (s *System) write(t *exec.Thread, d *descriptor, from buffer) error {
	size := len(from())
	t.Syscall(int64(size))
	if d.writer != nil {
		n, err := d.writer.Write(from())
		if err == nil && n < size {
			err = io.ErrShortWrite
		}
		return err
	}
	for done := 0; done < size; {
		end := size
		if d.slow {
			if err := s.await(t, false, func() bool { return d.poll(unix.POLLOUT) }); err != nil {
				return err
			}
			end = min(size, done+pipeAtom)
		}
		if n, err := unix.Write(d.fd, from()[done:end]); err == nil {
			done += n
		} else if err != unix.EINTR && err != unix.EAGAIN {
			return err
		}
	}
	return nil
}

// A pump reads a Go stream on another goroutine, so that a wait for it can be given up without losing input.
type pump struct {
	source  io.Reader
	pending chan chunk // not nil while a read is under way
	chunk
}

type chunk struct {
	data []byte
	err  error
}

func newPump(source io.Reader) *pump {
	if source == nil {
		return &pump{chunk: chunk{err: io.EOF}}
	}
	return &pump{source: source}
}

// ready reports whether take has something to return, after waiting for at most a while.
func (p *pump) ready(while time.Duration) bool {
	if len(p.data) > 0 || p.err != nil {
		return true
	}
	if p.pending == nil {
		p.pending = make(chan chunk, 1)
		go func(source io.Reader, result chan<- chunk) {
			data := make([]byte, 64<<10)
			n, err := source.Read(data)
			result <- chunk{data[:n], err}
		}(p.source, p.pending)
	}
	select {
	case p.chunk = <-p.pending:
		p.pending = nil
	case <-time.After(while):
	}
	return len(p.data) > 0 || p.err != nil
}

func (p *pump) take(to []byte) (int, error) {
	n := copy(to, p.data)
	if p.data = p.data[n:]; n > 0 || p.err == io.EOF {
		return n, nil
	}
	return 0, p.err
}

func (p *pump) available() int {
	if sized, ok := p.source.(interface{ Len() int }); ok && p.pending == nil {
		return len(p.data) + sized.Len()
	}
	p.ready(hostStep)
	return len(p.data)
}
