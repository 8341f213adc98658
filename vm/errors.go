package vm

import (
	"errors"

	"github.com/herago/herago/vm/internal/exec"
)

// ErrClosed is the error for using a VM after Close.
var ErrClosed = errors.New("the VM is closed")

// An ExitError says that the program called System.exit, with the code in its field Code.
type ExitError = exec.ExitError

// A DeadlockError says that no thread of the program can ever run again. Its
// message gives each thread's stack, and what it waits for.
type DeadlockError = exec.DeadlockError

// A LaunchError says why Run could not start a main class, in the words of the java launcher.
type LaunchError struct {
	Message string
}

func (e *LaunchError) Error() string { return e.Message }
