package amd64

// enter runs machine code from a stub on, and calls exited at each exit until that returns zero.
func enter(stub uintptr, s *Stack)
