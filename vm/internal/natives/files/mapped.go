package files

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/herago/herago/vm/internal/heap"
)

// The host ends a process that touches a mapped page past the end of its file. So when
// the guest shortens a file, such pages are replaced with zeros until it grows again.

// A mappedFile is a file of which the guest has mappings of one kind.
type mappedFile struct {
	fd       int // its own, as mappings outlive their channels
	mappings map[heap.Addr]*mapping
}

type mappingKey struct {
	device, inode uint64
	shared        bool
}

type mapping struct {
	key    mappingKey
	memory []byte
	offset int64
	backed int // how many of its bytes are the file's
}

type mappings struct {
	files     map[mappingKey]*mappedFile
	byAddress map[heap.Addr]*mapping
	shortened bool // some file has been, so its growth matters too
}

func (ms *mappings) add(h *heap.Heap, d *descriptor, offset, size int64, shared bool) (heap.Addr, error) {
	st, err := d.stat()
	if err != nil {
		return 0, err
	}
	address, err := h.MapFile(d.fd, offset, size, shared)
	if err != nil || !isRegular(&st) {
		return address, err
	}
	if ms.files == nil {
		ms.files, ms.byAddress = map[mappingKey]*mappedFile{}, map[heap.Addr]*mapping{}
	}
	key := mappingKey{uint64(st.Dev), st.Ino, shared}
	if ms.files[key] == nil {
		fd, err := duplicate(d.fd)
		if err != nil {
			h.Free(address)
			return 0, unix.ENOMEM // the JDK then collects, which unmaps the dead ones, and tries again
		}
		ms.files[key] = &mappedFile{fd, map[heap.Addr]*mapping{}}
	}
	m := &mapping{key, h.Bytes(address, int(size)), offset, int(size)}
	ms.files[key].mappings[address], ms.byAddress[address] = m, m
	return address, nil
}

func (ms *mappings) forget(address heap.Addr) {
	m := ms.byAddress[address]
	if m == nil {
		return
	}
	f := ms.files[m.key]
	delete(ms.byAddress, address)
	if delete(f.mappings, address); len(f.mappings) == 0 {
		unix.Close(f.fd)
		delete(ms.files, m.key)
	}
}

// written must follow a write, which may have lengthened a file.
func (ms *mappings) written(d *descriptor) error {
	if !ms.shortened {
		return nil
	}
	return ms.resized(d)
}

// resized must follow whatever may have shortened a file.
func (ms *mappings) resized(d *descriptor) error {
	if len(ms.files) == 0 {
		return nil
	}
	st, err := d.stat()
	for _, shared := range []bool{false, true} {
		if f := ms.files[mappingKey{uint64(st.Dev), st.Ino, shared}]; f != nil {
			for _, m := range f.mappings {
				if err == nil {
					err = m.fit(f.fd, st.Size)
				}
				ms.shortened = ms.shortened || m.backed < len(m.memory)
			}
		}
	}
	return err
}

func (m *mapping) fit(fd int, fileSize int64) error {
	page := int64(os.Getpagesize())
	backed := int(min(max((fileSize+page-1)/page*page-m.offset, 0), int64(len(m.memory))))
	if backed == m.backed {
		return nil
	}
	start, end := min(backed, m.backed), max(backed, m.backed)
	offset, flags := m.offset+int64(start), unix.MAP_PRIVATE|unix.MAP_NORESERVE
	if backed < m.backed {
		fd, offset, flags = -1, 0, flags|unix.MAP_ANON
	} else if m.key.shared {
		flags = unix.MAP_SHARED
	}
	m.backed = backed
	_, err := unix.MmapPtr(fd, offset, unsafe.Pointer(&m.memory[start]), uintptr(end-start), unix.PROT_READ|unix.PROT_WRITE, flags|unix.MAP_FIXED)
	return err
}
