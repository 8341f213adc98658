// Package throw lets Go code raise Java exceptions as ordinary errors. The
// interpreter makes the exception object when such an error reaches Java code.
package throw

import (
	"errors"
	"fmt"
)

// A Class is the internal name of a class of exceptions. As an error, it is an
// exception with no message.
type Class string

// The exceptions that the VM raises in more than one place.
const (
	AbstractMethod          Class = "java/lang/AbstractMethodError"
	Arithmetic              Class = "java/lang/ArithmeticException"
	ArrayIndex              Class = "java/lang/ArrayIndexOutOfBoundsException"
	ArrayStore              Class = "java/lang/ArrayStoreException"
	ClassCast               Class = "java/lang/ClassCastException"
	ClassNotFound           Class = "java/lang/ClassNotFoundException"
	IllegalAccess           Class = "java/lang/IllegalAccessError"
	IllegalArgument         Class = "java/lang/IllegalArgumentException"
	IllegalMonitorState     Class = "java/lang/IllegalMonitorStateException"
	IncompatibleClassChange Class = "java/lang/IncompatibleClassChangeError"
	IndexOutOfBounds        Class = "java/lang/IndexOutOfBoundsException"
	Instantiation           Class = "java/lang/InstantiationException"
	Internal                Class = "java/lang/InternalError"
	Interrupted             Class = "java/lang/InterruptedException"
	IO                      Class = "java/io/IOException"
	Linkage                 Class = "java/lang/LinkageError"
	NegativeArraySize       Class = "java/lang/NegativeArraySizeException"
	NoClassDefFound         Class = "java/lang/NoClassDefFoundError"
	NoSuchField             Class = "java/lang/NoSuchFieldError"
	NoSuchMethod            Class = "java/lang/NoSuchMethodError"
	NullPointer             Class = "java/lang/NullPointerException"
	OutOfMemory             Class = "java/lang/OutOfMemoryError"
	StackOverflow           Class = "java/lang/StackOverflowError"
	UnsatisfiedLink         Class = "java/lang/UnsatisfiedLinkError"
	UnsupportedOperation    Class = "java/lang/UnsupportedOperationException"
	Verify                  Class = "java/lang/VerifyError"
)

func (c Class) Error() string { return string(c) }

// An Error is an exception with a message.
type Error struct {
	Class   Class
	Message string
	Cause   error // may be nil
}

// With returns an exception of the class, with a formatted message.
func (c Class) With(format string, args ...any) *Error {
	return &Error{Class: c, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return string(e.Class) + ": " + e.Message }

// Is makes errors.Is true for the exception's exact class.
func (e *Error) Is(target error) bool { return target == e.Class }

// ErrPending is the error for an exception whose object exists. The thread holds it.
var ErrPending = errors.New("a Java exception is pending")
