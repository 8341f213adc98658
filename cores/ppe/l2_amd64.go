package ppe

import (
	"golang.org/x/sys/cpu"

	"github.com/herago/herago/cores"
)

// toFront has, for each way, the order of a set after that way has become the first.
var toFront = func() (orders [8][8]uint32) {
	for way := range orders {
		for i := range orders[way] {
			if orders[way][i] = uint32(i); i > 0 && i <= way {
				orders[way][i]--
			}
		}
	}
	return orders
}()

//go:noescape
func misses8(tags *uint32, orders *[8][8]uint32, log []cores.Miss, salt, mask uint32) int64

// misses is accessAll, with a whole set of eight ways in one vector register.
func (l *L2) misses(log []cores.Miss, salt uint32) int64 {
	if l.ways != 8 || !cpu.X86.HasAVX2 {
		return l.accessAll(log, salt)
	}
	return misses8(&l.tags[0], &toFront, log, salt, l.mask)
}
