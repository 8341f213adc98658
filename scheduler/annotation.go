package scheduler

// Annotation runs a call where the method's annotation says, as Hera-JVM does:
// @RunOnSPE and @ArithmeticCode on the second kind of core, @RunOnPPE and
// @ObjectCode on the first. One that names a core outranks one that names a behaviour.
type Annotation struct{ Base }

var annotations = []struct {
	name, reason string
	second       bool
}{
	{"RunOnSPE", "@RunOnSPE", true},
	{"RunOnPPE", "@RunOnPPE", false},
	{"ArithmeticCode", "@ArithmeticCode", true},
	{"ObjectCode", "@ObjectCode", false},
}

// Name returns "annotation".
func (Annotation) Name() string { return "annotation" }

// Watches reports whether the method has one of the four annotations.
func (Annotation) Watches(m *Method) bool {
	for _, a := range annotations {
		if m.Annotated(a.name) {
			return true
		}
	}
	return false
}

// Call obeys the annotation.
func (Annotation) Call(t *Thread, m *Method) Decision {
	for _, a := range annotations {
		if !m.Annotated(a.name) {
			continue
		}
		kind := 0
		if a.second {
			kind = t.Machine.Second()
		}
		if kind == t.Kind {
			break
		}
		return CallOn(kind, a.reason)
	}
	return Decision{}
}
