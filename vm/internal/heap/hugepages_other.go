//go:build !linux

package heap

func (h *Heap) preferHugePages(start, end Addr) {}
