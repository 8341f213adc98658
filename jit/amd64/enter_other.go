//go:build !amd64

package amd64

func enter(uintptr, *Stack) { panic("amd64: this host cannot run the code") }
