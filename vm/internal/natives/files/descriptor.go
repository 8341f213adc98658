package files

import (
	"errors"
	"hash/fnv"
	"io"
	"os"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/herago/herago/vm/internal/exec"
	"github.com/herago/herago/vm/internal/heap"
)

// A descriptor is an open file of the host, or a stream that the embedding program gave.
type descriptor struct {
	fd       int // the host's, or -1
	reader   *pump
	writer   io.Writer
	slow     bool // a pipe, a terminal or the like, which may have to be waited for
	random   bool
	writable bool // its attributes may be changed
	made     bool // a directory that the host does not have
	guest    string
}

var errStreamClosed = errors.New("Stream Closed") //lint:ignore ST1005 this is the JDK's message

// hostStream returns a descriptor for a stream that is a file of the host, or nil.
// Using its number directly also keeps Go from ending the process when standard output is a broken pipe.
func hostStream(stream any) (d *descriptor) {
	if file, ok := stream.(*os.File); ok {
		withFD(file, func(fd int) {
			if fd, err := duplicate(fd); err == nil {
				d = newDescriptor(fd)
			}
		})
	}
	return d
}

func duplicate(fd int) (int, error) { return unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 3) }

func inputStream(r io.Reader) *descriptor {
	d := hostStream(r)
	if d == nil {
		return &descriptor{fd: -1, reader: pumpReader(r)}
	} else if st, _ := d.stat(); d.slow && st.Mode&unix.S_IFMT != unix.S_IFCHR {
		d.reader = pumpFile(d.fd)
	}
	return d
}

func outputStream(w io.Writer) *descriptor {
	if d := hostStream(w); d != nil {
		return d
	} else if w == nil {
		w = io.Discard
	}
	return &descriptor{fd: -1, writer: w}
}

func newDescriptor(fd int) *descriptor {
	d := &descriptor{fd: fd}
	st, _ := d.stat()
	d.slow = !isRegular(&st) && !isDirectory(&st)
	return d
}

func isDirectory(st *unix.Stat_t) bool { return st.Mode&unix.S_IFMT == unix.S_IFDIR }
func isRegular(st *unix.Stat_t) bool   { return st.Mode&unix.S_IFMT == unix.S_IFREG }

// madeStat describes a directory that only leads to mounts. Each has its own inode, or a walk would see a cycle.
func madeStat(name string) unix.Stat_t {
	inode := fnv.New64a()
	inode.Write([]byte(name))
	return unix.Stat_t{Mode: unix.S_IFDIR | 0o555, Nlink: 1, Ino: inode.Sum64()}
}

func (d *descriptor) stat() (st unix.Stat_t, err error) {
	if d.made {
		return madeStat(d.guest), nil
	} else if d.fd < 0 {
		return unix.Stat_t{Mode: unix.S_IFIFO | 0o600, Nlink: 1}, nil
	}
	err = unix.Fstat(d.fd, &st)
	return st, err
}

func (d *descriptor) seek(offset int64, whence int) (int64, error) {
	if d.fd < 0 {
		return 0, unix.ESPIPE
	}
	return unix.Seek(d.fd, offset, whence)
}

func (d *descriptor) close() (err error) {
	if d.fd >= 0 {
		err = unix.Close(d.fd)
	}
	*d = descriptor{fd: -1} // for a thread that waits on it
	return err
}

// open opens a file for the guest, without giving it a number.
func (s *System) open(l location, flags int, mode uint32) (d *descriptor, err error) {
	r := followLink
	if flags&unix.O_NOFOLLOW != 0 || flags&(unix.O_CREAT|unix.O_EXCL) == unix.O_CREAT|unix.O_EXCL {
		r = keepLink
	}
	if flags&(unix.O_ACCMODE|unix.O_CREAT|unix.O_TRUNC) != 0 && l.name != os.DevNull {
		r |= toChange
	}
	err = s.at(l, r, func(p place) error {
		if p.made {
			d = &descriptor{fd: -1, made: true, guest: p.guest}
			return nil
		} else if !p.follow {
			flags |= unix.O_NOFOLLOW
		}
		fd, err := unix.Openat(p.dir, p.name, flags|unix.O_CLOEXEC, mode)
		if err == nil {
			d = newDescriptor(fd)
			d.writable, d.guest, d.random = p.writable, p.guest, slices.Contains(randomDevices, p.name)
			d.slow = d.slow && !d.random
		}
		return err
	})
	if err == nil && flags&unix.O_TRUNC != 0 {
		if err = s.mapped.resized(d); err != nil {
			d.close()
		}
	}
	return d, err
}

// number gives a descriptor the lowest free number, other than those of the standard streams.
func (s *System) number(d *descriptor) exec.Value {
	if free := slices.Index(s.descriptors[3:], nil); free >= 0 {
		s.descriptors[3+free] = d
		return exec.Value(3 + free)
	}
	s.descriptors = append(s.descriptors, d)
	return exec.Value(len(s.descriptors) - 1)
}

// numbered returns an open descriptor. For any other number it returns one on which every call fails.
func (s *System) numbered(number int32) *descriptor {
	if number < 0 || int(number) >= len(s.descriptors) || s.descriptors[number] == nil {
		return &descriptor{fd: -1}
	}
	return s.descriptors[number]
}

// described is numbered for a FileDescriptor.
func (s *System) described(t *exec.Thread, object heap.Ref) *descriptor {
	return s.numbered(numberIn(t, object))
}

func numberIn(t *exec.Thread, object heap.Ref) int32 {
	if object == 0 {
		return -1
	}
	return t.Get(object, "fd").Int()
}

func (s *System) close(number int32) error {
	d := s.numbered(number)
	if slices.Contains(s.descriptors, d) {
		s.descriptors[number] = nil
	}
	return d.close()
}
