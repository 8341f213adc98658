//go:build !linux

package amd64

func preferSmallPages([]byte) {}
