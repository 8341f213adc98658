package verify

import (
	"slices"

	"github.com/herago/herago/classfile"
)

// isAssignable reports whether a value of type from can stand where to is expected.
func (v *verifier) isAssignable(from, to vtype) bool {
	switch {
	case from == to || to == top:
		return true
	case to.kind() != reference || from.kind() != reference:
		return to.kind() == reference && from == null
	case to == v.object:
		return true
	}
	v.spend(lookupSteps)
	pair := [2]vtype{from, to}
	if !v.assignable[pair] {
		v.spend(newEntrySteps + len(v.name(from)) + len(v.name(to)))
		v.assignable[pair] = v.isSubtype(v.name(from), v.name(to))
	}
	return v.assignable[pair]
}

// What a map costs: a look-up in time, a new entry in memory too.
const (
	lookupSteps   = 16
	newEntrySteps = 256
)

func (v *verifier) isSubtype(from, to string) bool {
	from, to, _ = elements(from, to)
	switch {
	case from == to || to == objectName:
		return true
	case to[0] == '[':
		return false
	}
	target := v.load(to)[0]
	if from[0] == '[' {
		return to == "java/lang/Cloneable" || to == "java/io/Serializable"
	}
	return target.Class.Flags.Has(classfile.AccInterface) || slices.ContainsFunc(v.load(from), target.is)
}

// elements strips a dimension from two classes for as long as both are arrays of references.
func elements(a, b string) (_, _ string, stripped int) {
	for holdsReferences(a) && holdsReferences(b) {
		a, b, stripped = classfile.ClassOf(a[1:]), classfile.ClassOf(b[1:]), stripped+1
	}
	return a, b, stripped
}

func holdsReferences(class string) bool { return class[0] == '[' && len(class) > 2 }

// join returns the most specific type that both a and b are assignable to.
func (v *verifier) join(a, b vtype) vtype {
	switch {
	case a == b || a.kind() == reference && b == null:
		return a
	case a == null && b.kind() == reference:
		return b
	case a.kind() != reference || b.kind() != reference:
		return top
	}
	v.spend(lookupSteps + len(v.name(a)) + len(v.name(b)))
	first, second, dimensions := elements(v.name(a), v.name(b))
	common := v.commonSuperclass(first, second)
	for range dimensions {
		common = "[" + classfile.DescriptorOf(common)
		v.spend(len(common))
	}
	return v.reference(common)
}

// commonSuperclass ignores interfaces, since Object passes for any of them.
func (v *verifier) commonSuperclass(a, b string) string {
	if a[0] == '[' || b[0] == '[' || a == objectName || b == objectName {
		return objectName
	}
	first := v.load(a)
	if first[0].Class.Flags.Has(classfile.AccInterface) {
		return objectName
	}
	second := v.load(b)
	for n := min(len(first), len(second)); n > 1; n-- {
		// Types are names, so a class will do only if our loader knows it by its name.
		class := first[len(first)-n]
		if class.is(second[len(second)-n]) && class.is(v.load(class.Class.Name)[0]) {
			return class.Class.Name
		}
	}
	return objectName
}

// checkProtected applies JVMS 4.10.1.8: a protected member of a superclass in
// another package may be used only on an instance of the current class.
func (v *verifier) checkProtected(index uint16, receiver vtype) {
	if receiver == v.this || receiver == null {
		return
	}
	protected, known := v.protected[index]
	if !known {
		protected = v.isForeignProtected(index)
		v.protected[index] = protected
	}
	if !protected {
		return
	}
	ref := v.class.Ref(index)
	if ref.Class == objectName && ref.Name == "clone" && v.isArray(receiver) {
		return // an array's clone is public
	}
	// Object passes for an interface elsewhere, but must not here.
	if receiver == v.object || !v.isAssignable(receiver, v.this) {
		v.fail("Bad access to protected member %s.%s on type %s", ref.Class, ref.Name, v.describe(receiver))
	}
}

func (v *verifier) isForeignProtected(index uint16) bool {
	ref := v.class.Ref(index)
	if !v.extends(ref.Class) {
		return false
	}
	for _, holder := range v.load(ref.Class) {
		if member := v.declared(holder.Class, ref); member != nil {
			return member.Flags.Has(classfile.AccProtected) && !holder.sharesPackage(v.load(v.class.Name)[0])
		}
	}
	return false
}

// extends reports whether one of the current class's superclasses has this name.
func (v *verifier) extends(name string) bool {
	return slices.ContainsFunc(v.load(v.class.Name)[1:], func(super Loaded) bool { return super.Class.Name == name })
}

// declared returns the field or method of c itself that has ref's name and descriptor, or nil.
func (v *verifier) declared(c *classfile.Class, ref classfile.Ref) *classfile.Member {
	members, find := c.Fields, c.Field
	if ref.Descriptor[0] == '(' {
		members, find = c.Methods, c.Method
	}
	v.spend(len(members) * (1 + (len(ref.Name)+len(ref.Descriptor))/64))
	return find(ref.Name, ref.Descriptor)
}
