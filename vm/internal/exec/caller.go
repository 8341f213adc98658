package exec

import (
	"fmt"

	"github.com/herago/herago/classfile"
)

// The line numbers that StackTraceElement gives a special meaning.
const (
	unknownLine = -1
	nativeLine  = -2
)

// Line returns the caller's source line, as StackTraceElement has it.
func (c Caller) Line() int {
	if c.Method.Flags.Has(classfile.AccNative) {
		return nativeLine
	} else if code := c.Method.Code(); code != nil && c.PC != NativePC {
		return code.Line(c.PC)
	}
	return unknownLine
}

// String writes the caller as a line of a stack trace does.
func (c Caller) String() string {
	place := classfile.Text(c.Method.Class.File.SourceFile())
	switch line := c.Line(); {
	case line == nativeLine:
		place = "Native Method"
	case place == "":
		place = "Unknown Source"
	case line != unknownLine:
		place += fmt.Sprint(":", line)
	}
	return fmt.Sprintf("%s.%s(%s)", c.Method.Class, classfile.Text(c.Method.Name), place)
}
