package lang

import (
	"github.com/herago/herago/vm/internal/env"
	"github.com/herago/herago/vm/internal/heap"
	"github.com/herago/herago/vm/internal/link"
	"github.com/herago/herago/vm/internal/natives/resources"
)

// The VM defines the classes of the built-in loaders itself. The protection
// domain that such a loader would have made for a class is made here, on first use.
func registerDomains(table env.NativeTable) {
	table.Add("java/lang/Class", env.Methods{
		"getProtectionDomain0":                                  domain,
		"getProtectionDomain()Ljava/security/ProtectionDomain;": publicDomain,
	})
	// A class that a Lookup defines takes its domain from the lookup class, in defineClass0.
	table.Add("java/lang/invoke/MethodHandles$Lookup", env.Methods{
		"lookupClassProtectionDomain()Ljava/security/ProtectionDomain;": env.Constant(0),
	})
}

// publicDomain is Class.getProtectionDomain, which on JDK 25 would only read a field.
func publicDomain(t *thread, a []value) (value, error) {
	if err := checkRuntimePermission(t, "getProtectionDomain"); err != nil {
		return 0, err
	}
	if d, err := domain(t, a); err != nil || d.Ref() != 0 {
		return d, err
	}
	if own := t.World.BootClass("java/lang/Class").Method("protectionDomain", "()Ljava/security/ProtectionDomain;"); own != nil { // before JDK 25
		return t.Call(own, a[0])
	}
	holder := t.World.BootClass("java/lang/Class$Holder")
	err := t.Initialise(holder)
	return t.World.GetField(0, holder.Field("allPermDomain")), err
}

func domain(t *thread, a []value) (value, error) {
	d, err := domainOf(t, t.World.Mirrored(a[0].Ref()).Element())
	return value(d), err
}

// domainOf returns a class's protection domain. Null stands for all permissions.
func domainOf(t *thread, c *link.Class) (d heap.Ref, err error) {
	if c.Loader == t.Classes.Boot() {
		return 0, nil
	}
	field := t.World.Version.DomainField()
	if d = t.World.Get(t.World.Mirror(c), field).Ref(); d != 0 || !c.Loader.IsBuiltin() || !hasOrigin(c) {
		return d, nil
	}
	// The classes of one place share a domain.
	if first := firstClass(t, c.Loader, func(other *link.Class) bool { return other.Source == c.Source && other.Module == c.Module }); first != nil && first != c {
		d, err = domainOf(t, first)
	} else {
		d, err = resources.Domain(t, c)
	}
	t.World.Set(t.World.Mirror(c), field, value(d))
	return d, err
}

// firstClass returns the earliest class that a loader has defined and that matches, or nil.
func firstClass(t *thread, l *link.Loader, matches func(*link.Class) bool) (first *link.Class) {
	for _, id := range l.Classes {
		if first == nil || id < first.ID {
			if c := t.Classes.Class(id); c.Loader == l && matches(c) {
				first = c
			}
		}
	}
	return first
}

func hasOrigin(c *link.Class) bool {
	return c.Source != nil || c.Module != nil && c.Module.Location != ""
}
