package files

import (
	"io"
	"maps"
	"math"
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

// poll waits at most a hostStep for a descriptor to be ready.
func (d *descriptor) poll(event int16) bool {
	if d.reader != nil && event == unix.POLLIN {
		return d.reader.step(false)
	}
	return !d.slow || pollFD(d.fd, event)
}

func pollFD(fd int, event int16) bool {
	n, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: event}}, int(hostStep.Milliseconds()))
	return n > 0
}

// read makes one read, and returns zero at the end.
func (s *System) read(t *exec.Thread, d *descriptor, to buffer) (int, error) {
	if len(to()) == 0 {
		return 0, nil
	}
	s.usedRandom = s.usedRandom || d.random
	for {
		if err := s.await(t, true, func() bool { return d.poll(unix.POLLIN) }); err != nil {
			return 0, err
		}
		if n, err := d.read(to()); d.reader != nil || err != unix.EINTR && err != unix.EAGAIN {
			t.Syscall(int64(max(n, 0)))
			return n, err
		}
	}
}

func (d *descriptor) read(to []byte) (int, error) {
	if d.reader != nil {
		return d.reader.take(to)
	}
	return unix.Read(d.fd, to)
}

// available returns how much can be read without waiting.
func (s *System) available(t *exec.Thread, d *descriptor, _ []exec.Value) (exec.Value, error) {
	t.Syscall(0)
	if p := d.reader; p != nil {
		err := s.await(t, false, func() bool { return d.reader == nil || p.step(true) || p.live })
		return exec.Value(p.available()), err
	} else if d.slow {
		if n, err := unix.IoctlGetInt(d.fd, ioctlUnread); err == nil {
			return exec.Int(int32(n)), nil
		}
	}
	position, err := d.seek(0, io.SeekCurrent)
	if err != nil {
		return 0, err
	}
	st, err := d.stat()
	return exec.Value(min(max(st.Size-position, 0), math.MaxInt32)), err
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
	return s.mapped.written(d)
}
