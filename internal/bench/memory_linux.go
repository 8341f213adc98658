package main

import (
	"os"
	"syscall"
)

// peakMegabytes is the most resident memory that a process had, which Linux counts in KiB.
func peakMegabytes(p *os.ProcessState) float64 {
	return float64(p.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / 1e6
}
