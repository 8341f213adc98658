package vm

import (
	"errors"
	"fmt"
	"strings"

	"github.com/herago/herago/vm/internal/exec"
	"github.com/herago/herago/vm/internal/heap"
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

// An Exception is a Java exception that nothing caught.
type Exception struct {
	Class   string // such as java.lang.ArithmeticException
	Message string
	Stack   []string // from the top, such as "Calc.div(Calc.java:7)"
	Cause   *Exception
}

func (e *Exception) Error() string {
	if e.Message == "" {
		return e.Class
	}
	return e.Class + ": " + e.Message
}

// Unwrap returns the cause, if there is one.
func (e *Exception) Unwrap() error {
	if e.Cause == nil {
		return nil
	}
	return e.Cause
}

// StackTrace returns the exception and its causes much as printStackTrace does.
func (e *Exception) StackTrace() string {
	var s strings.Builder
	for prefix := ""; e != nil; e, prefix = e.Cause, "Caused by: " {
		fmt.Fprintf(&s, "%s%v\n", prefix, e)
		for _, line := range e.Stack {
			fmt.Fprintf(&s, "\tat %s\n", line)
		}
	}
	return s.String()
}

func describe(t *exec.Thread, exception heap.Ref) (first *Exception) {
	next := &first
	for _, d := range t.Describe(exception) {
		e := &Exception{Class: d.Class, Message: d.Message}
		for _, c := range d.Stack {
			e.Stack = append(e.Stack, strings.Clone(c.String()))
		}
		*next, next = e, &e.Cause
	}
	return first
}
