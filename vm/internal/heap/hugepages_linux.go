package heap

import "golang.org/x/sys/unix"

// preferHugePages is only a hint, so a refusal does not matter.
func (h *Heap) preferHugePages(start, end Addr) {
	_ = unix.Madvise(h.Bytes(start, int(end-start)), unix.MADV_HUGEPAGE)
}
