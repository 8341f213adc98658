package classfile

import "strings"

// maxAnnotationDepth bounds the nesting of annotation values.
const maxAnnotationDepth = 256

// Annotations returns the internal names of the types of the annotations that
// reflection sees, then of those that it does not (class retention).
func (a Attributes) Annotations() []string {
	return append(a.VisibleAnnotations(), a.InvisibleAnnotations()...)
}

// VisibleAnnotations returns the internal names of the types of the annotations with runtime retention.
func (a Attributes) VisibleAnnotations() []string { return a.annotations("RuntimeVisibleAnnotations") }

// InvisibleAnnotations returns the internal names of the types of the annotations with class retention.
func (a Attributes) InvisibleAnnotations() []string {
	return a.annotations("RuntimeInvisibleAnnotations")
}

func (a Attributes) annotations(attribute string) []string {
	var names []string
	r := a.open(attribute)
	for n := r.u2(); n > 0; n-- {
		descriptor := a.pool.UTF8(r.u2())
		if skipElements(r, 0); r.short {
			break
		}
		names = append(names, strings.TrimSuffix(strings.TrimPrefix(descriptor, "L"), ";"))
	}
	return names
}

func skipElements(r *reader, depth int) {
	for n := r.u2(); n > 0 && !r.short; n-- {
		r.u2()
		skipValue(r, depth)
	}
}

func skipValue(r *reader, depth int) {
	if depth > maxAnnotationDepth {
		r.fail()
		return
	}
	switch r.u1() {
	case 'B', 'C', 'D', 'F', 'I', 'J', 'S', 'Z', 's', 'c':
		r.u2()
	case 'e':
		r.u4()
	case '@':
		r.u2()
		skipElements(r, depth+1)
	case '[':
		for n := r.u2(); n > 0 && !r.short; n-- {
			skipValue(r, depth+1)
		}
	default:
		r.fail()
	}
}
