package classfile

import "strings"

// cutType splits the first field descriptor from s. first is empty if s starts with none.
func cutType(s string) (first, rest string) {
	n := Dimensions(s)
	if n == len(s) {
		return "", s
	}
	switch s[n] {
	case 'B', 'C', 'D', 'F', 'I', 'J', 'S', 'Z':
		return s[:n+1], s[n+1:]
	case 'L':
		end := strings.IndexByte(s, ';')
		return s[:end+1], s[end+1:]
	}
	return "", s
}

// SplitMethod splits a method descriptor: "(I[JLa/B;)V" gives "I", "[J", "La/B;"
// and the result "V". The result is empty if the descriptor is malformed.
func SplitMethod(descriptor string) (params []string, result string) {
	result = scanMethod(descriptor, func(param string) { params = append(params, param) })
	if result == "" {
		return nil, ""
	}
	return params, result
}

// Result returns the result of a method descriptor, or "" if it is malformed.
func Result(descriptor string) string { return scanMethod(descriptor, func(string) {}) }

// ParamSlots returns how many local slots a method's parameters take, not counting this.
func ParamSlots(descriptor string) int {
	slots := 0
	scanMethod(descriptor, func(param string) { slots += Slots(param) })
	return slots
}

func scanMethod(descriptor string, visit func(param string)) (result string) {
	rest, ok := strings.CutPrefix(descriptor, "(")
	if !ok {
		return ""
	}
	for !strings.HasPrefix(rest, ")") {
		var param string
		if param, rest = cutType(rest); param == "" {
			return ""
		}
		visit(param)
	}
	result = rest[1:]
	if _, extra := cutType(result); extra != "" && result != "V" {
		return ""
	}
	return result
}

// Slots returns how many slots a value of a type takes: 2 for "J" and "D", 0 for "V", else 1.
func Slots(descriptor string) int {
	switch descriptor {
	case "J", "D":
		return 2
	case "V":
		return 0
	}
	return 1
}

// Dimensions returns the number of array dimensions in a descriptor or class name.
func Dimensions(descriptor string) int {
	n := 0
	for n < len(descriptor) && descriptor[n] == '[' {
		n++
	}
	return n
}

// ClassOf returns the class that a field descriptor names, as a TagClass would:
// "La/B;" gives "a/B", "[I" stays "[I", and a primitive type gives "".
func ClassOf(descriptor string) string {
	switch {
	case len(descriptor) < 2:
		return ""
	case descriptor[0] == 'L':
		return descriptor[1 : len(descriptor)-1]
	}
	return descriptor
}

// DescriptorOf is the inverse of [ClassOf].
func DescriptorOf(class string) string {
	if strings.HasPrefix(class, "[") {
		return class
	}
	return "L" + class + ";"
}

// PackageOf returns the package of an internal class name: "a/b/C" gives "a/b", and "C" gives "".
func PackageOf(class string) string { return class[:max(0, strings.LastIndexByte(class, '/'))] }

// ArgSlots returns how many local slots a method's parameters take, this included.
func (m *Member) ArgSlots() int {
	if m.Flags.Has(AccStatic) {
		return ParamSlots(m.Descriptor)
	}
	return ParamSlots(m.Descriptor) + 1
}
