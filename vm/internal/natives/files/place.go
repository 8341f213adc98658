package files

import (
	"errors"
	"os"
	"path"

	"golang.org/x/sys/unix"
)

// A place is a name in an open directory of the host. Every operation on a path is
// one system call on a place, whether or not the guest is confined.
type place struct {
	dir      int
	name     string
	follow   bool // the host may follow name if it is a link
	writable bool
	guest    string   // the resolved path, if the guest is confined
	made     bool     // it is a directory that exists only to lead to mounts
	parent   *os.File // holds dir open; may be nil
}

// A request says what a caller wants of a path.
type request uint8

const (
	keepLink   request = 0
	followLink request = 1
	toChange   request = 2
)

// A location is a path, relative to an open directory or else to the working directory.
type location struct {
	base *descriptor
	name string
}

func named(name string) location { return location{name: name} }

// at runs an operation on the place of a path.
func (n *namespace) at(l location, r request, operation func(place) error) error {
	if n.onHost(l.name) {
		p := place{dir: unix.AT_FDCWD, name: l.name, follow: r&followLink != 0, writable: true}
		if l.base != nil {
			p.dir = l.base.fd
		}
		return operation(p)
	}
	if l.base != nil && !path.IsAbs(l.name) {
		l.name = l.base.guest + "/" + l.name
	}
	name, err := n.resolve(l.name, r&followLink != 0)
	if err != nil {
		return err
	}
	p, err := n.placeOf(name)
	defer p.release()
	if m, _ := n.mountOf(name); r&toChange != 0 && (m == nil || p.made || !m.writable) {
		return unix.EROFS
	} else if err != nil {
		return err
	}
	return operation(p)
}

// placeOf returns the place of a resolved path.
func (n *namespace) placeOf(name string) (p place, err error) {
	if n.onHost(name) {
		return place{dir: unix.AT_FDCWD, name: name}, nil
	}
	switch m, relative := n.mountOf(name); {
	case m == nil:
		err = unix.ENOENT
	case m.unpack() != nil:
		err = unix.EIO
	case m.root == nil:
		p = place{dir: unix.AT_FDCWD, name: path.Join(m.source, relative), follow: true, guest: name}
	default:
		p = place{name: path.Base(relative), writable: m.writable, guest: name}
		if p.parent, err = m.root.OpenFile(path.Dir(relative), unix.O_DIRECTORY, 0); err == nil {
			p.dir = int(p.parent.Fd())
		}
	}
	if len(n.leadsTo(name)) > 0 {
		if st, statErr := p.stat(); err != nil || statErr != nil || !isDirectory(&st) {
			p.release()
			return place{dir: -1, made: true, guest: name}, nil
		}
	}
	return p, err
}

func (p place) release() {
	if p.parent != nil {
		p.parent.Close()
	}
}

func (p place) flags() int {
	if p.follow {
		return 0
	}
	return unix.AT_SYMLINK_NOFOLLOW
}

func (p place) stat() (st unix.Stat_t, err error) {
	if p.made {
		return madeStat(p.guest), nil
	}
	err = unix.Fstatat(p.dir, p.name, &st, p.flags())
	return st, err
}

func (p place) readLink() (string, error) {
	if p.made || p.follow {
		return "", unix.EINVAL
	}
	target := make([]byte, maxPath)
	n, err := unix.Readlinkat(p.dir, p.name, target)
	return string(target[:max(n, 0)]), err
}

func (p place) chmod(mode uint32) error { return unix.Fchmodat(p.dir, p.name, mode, 0) }

func (p place) setTimes(times []unix.Timespec) error {
	return unix.UtimesNanoAt(p.dir, p.name, times, p.flags())
}

func (n *namespace) stat(l location, r request) (st unix.Stat_t, err error) {
	err = n.at(l, r, func(p place) (err error) {
		st, err = p.stat()
		return err
	})
	return st, err
}

func (n *namespace) access(name string, mode uint32) error {
	return n.at(named(name), followLink, func(p place) error {
		if mode&unix.W_OK != 0 && !p.writable && p.guest != os.DevNull {
			if _, err := p.stat(); err != nil {
				return err
			}
			return unix.EROFS
		} else if p.made {
			return nil
		}
		return unix.Faccessat(p.dir, p.name, mode, 0)
	})
}

func (n *namespace) mkdir(name string, mode uint32) error {
	err := n.at(named(name), toChange, func(p place) error { return unix.Mkdirat(p.dir, p.name, mode) })
	if errors.Is(err, unix.EROFS) {
		if _, statErr := n.stat(named(name), keepLink); statErr == nil {
			return unix.EEXIST // as on the host; Files.createDirectories counts on it
		}
	}
	return err
}

func (n *namespace) unlink(l location, flags int) error {
	return n.at(l, toChange, func(p place) error { return unix.Unlinkat(p.dir, p.name, flags) })
}

// between is at for an operation that changes two paths.
func (n *namespace) between(from, to location, operation func(from, to place) error) error {
	return n.at(from, toChange, func(p place) error {
		return n.at(to, toChange, func(q place) error { return operation(p, q) })
	})
}

func (n *namespace) rename(from, to location) error {
	return n.between(from, to, func(p, q place) error { return unix.Renameat(p.dir, p.name, q.dir, q.name) })
}

func (n *namespace) statfs(name string) (st unix.Statfs_t, err error) {
	err = n.at(named(name), followLink, func(p place) error {
		if p.parent != nil {
			if _, err := p.stat(); err != nil {
				return err
			}
			return unix.Fstatfs(p.dir, &st)
		} else if p.made {
			return nil
		}
		return unix.Statfs(p.name, &st)
	})
	return st, err
}
