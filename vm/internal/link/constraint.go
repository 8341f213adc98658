package link

import (
	"slices"

	"github.com/herago/herago/classfile"
	"github.com/herago/herago/vm/internal/throw"
)

// A constraint says that some loaders must all give the same class for a name.
// Without them, two loaders could pass an object off as one of another class.
type constraint struct {
	loaders []*Loader
	class   uint32 // zero until one of them has loaded it
}

// agree imposes the constraints for the types in a member's descriptor.
func (r *Registry) agree(a, b *Loader, member *Member) error {
	if a == b || a.IsBuiltin() && b.IsBuiltin() {
		return nil
	}
	types := []string{member.Descriptor}
	if member.Descriptor[0] == '(' {
		params, result := classfile.SplitMethod(member.Descriptor)
		types = append(params, result)
	}
	for _, t := range types {
		name := classfile.ClassOf(t[classfile.Dimensions(t):])
		if name != "" && !r.constrain(name, a, b) {
			return throw.Linkage.With("loader constraint violation: two class loaders have different Class objects for the type %s used in the signature of %s.%s",
				ExternalName(name), member.Class, classfile.Text(member.Name))
		}
	}
	return nil
}

func (r *Registry) constrain(name string, a, b *Loader) bool {
	x, y := r.constraintOn(name, a), r.constraintOn(name, b)
	if x == y {
		return true
	}
	if x.class != 0 && y.class != 0 && x.class != y.class {
		return false
	}
	x.loaders, x.class = append(x.loaders, y.loaders...), max(x.class, y.class)
	r.constraints[name] = slices.DeleteFunc(r.constraints[name], func(c *constraint) bool { return c == y })
	return true
}

func (r *Registry) constraintOn(name string, l *Loader) *constraint {
	for _, c := range r.constraints[name] {
		if slices.Contains(c.loaders, l) {
			return c
		}
	}
	if r.constraints == nil {
		r.constraints = map[string][]*constraint{}
	}
	c := &constraint{[]*Loader{l}, l.Classes[name]}
	r.constraints[name] = append(r.constraints[name], c)
	return c
}

// satisfy checks a class that a loader is about to give.
func (r *Registry) satisfy(l *Loader, class *Class) error {
	for _, c := range r.constraints[class.Name] {
		if slices.Contains(c.loaders, l) {
			if c.class != 0 && c.class != class.ID {
				return throw.Linkage.With("loader constraint violation: a loader wants to load class %s, but a different class with the same name was previously loaded by another", class)
			}
			c.class = class.ID
		}
	}
	return nil
}
