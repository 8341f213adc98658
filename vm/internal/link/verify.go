package link

import (
	"slices"

	"github.com/herago/herago/jit/verify"
)

// Link verifies a class and its supertypes, if that has yet to be done. The JDK's classes are taken on trust.
func (r *Registry) Link(ctx Context, c *Class) error {
	if c.State != Loaded {
		return nil
	}
	for _, super := range append([]*Class{c.Super}, c.Interfaces...) {
		if super != nil {
			if err := r.Link(ctx, super); err != nil {
				return err
			}
		}
	}
	if !c.Trusted {
		if err := verify.Class(c.File, hierarchy{r, ctx, c}); err != nil {
			return asJavaError(err)
		}
	}
	// Another thread may have gone further while a loader ran.
	c.State = max(c.State, Linked)
	return nil
}

// A hierarchy loads classes for the verification of one.
type hierarchy struct {
	registry *Registry
	ctx      Context
	class    *Class
}

func (h hierarchy) Load(name string) (chain []verify.Loaded, err error) {
	c := h.class
	if name != c.File.Name {
		if c, err = h.registry.Load(h.ctx, c.Loader, name); err != nil {
			return nil, err
		}
	}
	for _, super := range slices.Backward(c.supers) {
		chain = append(chain, verify.Loaded{Class: super.File, Loader: super.Loader.ID})
	}
	return chain, nil
}
