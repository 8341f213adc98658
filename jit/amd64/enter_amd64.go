package amd64

// enter calls a stub, which switches stacks, and returns when machine code exits.
func enter(stub uintptr)
