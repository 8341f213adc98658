//go:build !amd64

package ppe

import "github.com/herago/herago/cores"

func (l *L2) misses(log []cores.Miss, salt uint32) int64 { return l.accessAll(log, salt) }
