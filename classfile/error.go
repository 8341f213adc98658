package classfile

import "fmt"

// An ErrorKind is the simple name of the java.lang error that a JVM throws for a fault.
type ErrorKind string

// The kinds of fault that a class file can have.
const (
	ClassFormatError             ErrorKind = "ClassFormatError"
	UnsupportedClassVersionError ErrorKind = "UnsupportedClassVersionError"
	NoClassDefFoundError         ErrorKind = "NoClassDefFoundError" // a module descriptor is not a class
	VerifyError                  ErrorKind = "VerifyError"
)

// ClassName returns the internal name of the error's class, such as java/lang/VerifyError.
func (k ErrorKind) ClassName() string { return "java/lang/" + string(k) }

// An Error says why a class file is refused.
type Error struct {
	Kind    ErrorKind
	Message string
}

// Error words the fault as Java prints it.
func (e *Error) Error() string { return "java.lang." + string(e.Kind) + ": " + e.Message }

func formatError(format string, args ...any) error {
	return &Error{ClassFormatError, fmt.Sprintf(format, args...)}
}

func versionError(format string, args ...any) error {
	return &Error{UnsupportedClassVersionError, fmt.Sprintf(format, args...)}
}

func truncated() error { return formatError("Truncated class file") }
