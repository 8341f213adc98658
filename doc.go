// Package herago is a Java virtual machine on an emulated heterogeneous chip.
//
// The command is in cmd/herago. To run Java from Go, see packages vm and
// vm/vmtest; to write a scheduler, see packages scheduler and cli. This package
// holds only the tests of the repository as a whole.
package herago
