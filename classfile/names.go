package classfile

import "strings"

// MaxDimensions is the most dimensions that an array type may have.
const MaxDimensions = 255

// A syntax is a kind of name or descriptor.
type syntax uint8

const (
	classSyntax syntax = iota
	fieldSyntax
	methodSyntax
	fieldTypeSyntax
	methodTypeSyntax
)

var syntaxes = [...]struct {
	noun  string
	legal func(string) bool
}{
	classSyntax:      {"class name", ValidClassName},
	fieldSyntax:      {"field name", validFieldName},
	methodSyntax:     {"method name", validMethodName},
	fieldTypeSyntax:  {"field signature", validFieldType},
	methodTypeSyntax: {"method signature", validMethodType},
}

// ValidClassName reports whether s is a legal internal name or array descriptor.
func ValidClassName(s string) bool {
	if strings.HasPrefix(s, "[") {
		return validFieldType(s)
	}
	return validInternalName(s)
}

func validInternalName(s string) bool {
	for part := range strings.SplitSeq(s, "/") {
		if !validFieldName(part) {
			return false
		}
	}
	return true
}

func validFieldName(s string) bool { return s != "" && !strings.ContainsAny(s, ".;[/") }

func validMethodName(s string) bool {
	return s == "<init>" || s == "<clinit>" || validFieldName(s) && !strings.ContainsAny(s, "<>")
}

func validFieldType(s string) bool {
	n := Dimensions(s)
	if first, rest := cutType(s); first == "" || rest != "" || n > MaxDimensions {
		return false
	}
	return s[n] != 'L' || validInternalName(ClassOf(s[n:]))
}

func validMethodType(s string) bool {
	legal := true
	result := scanMethod(s, func(param string) { legal = legal && validFieldType(param) })
	return legal && (result == "V" || validFieldType(result))
}

// validUTF8 reports whether s is well-formed modified UTF-8.
func validUTF8(s string, allowOverlong bool) bool {
	if IsASCII(s) {
		return true
	}
	for s != "" {
		unit, size := nextUnit(s)
		if size < unitSize(unit) || size > unitSize(unit) && !allowOverlong {
			return false
		}
		s = s[size:]
	}
	return true
}
