package lang

import (
	"github.com/herago/herago/classfile"
	"github.com/herago/herago/vm/internal/classpath"
	"github.com/herago/herago/vm/internal/exec"
	"github.com/herago/herago/vm/internal/heap"
	"github.com/herago/herago/vm/internal/link"
)

// The VM defines the classes of the built-in loaders itself. What those loaders
// would have made for a class, its protection domain and its package, is made
// here when the program asks.
func registerDomains(table exec.NativeTable) {
	table.Add("java/lang/Class", exec.Methods{
		"getProtectionDomain0":            domain,
		"getPackage()Ljava/lang/Package;": packageOf,
		"getProtectionDomain()Ljava/security/ProtectionDomain;": func(t *thread, a []value) (value, error) {
			d, err := domain(t, a)
			if err != nil || d.Ref() != 0 {
				return d, err
			}
			return allPermissions(t, a[0])
		},
	})
	// A class that a Lookup defines takes its domain from the lookup class, in defineClass0.
	table.Add("java/lang/invoke/MethodHandles$Lookup", exec.Methods{
		"lookupClassProtectionDomain()Ljava/security/ProtectionDomain;": exec.Constant(0),
	})
	// There is no access control: every caller is privileged.
	table.Add("java/security/AccessController", exec.Methods{
		"getProtectionDomain":              domain,
		"getStackAccessControlContext":     exec.Constant(0),
		"getInheritedAccessControlContext": exec.Constant(0),
		"ensureMaterializedForStackWalk":   exec.Nothing,
	})
}

// allPermissions returns the domain of a class that has none of its own.
func allPermissions(t *thread, class value) (value, error) {
	if !t.Version.MirrorHoldsDomain() {
		return t.CallJDK("java/lang/Class", "protectionDomain", "", class)
	}
	holder := t.BootClass("java/lang/Class$Holder")
	err := t.Initialise(holder)
	return t.GetField(0, holder.Field("allPermDomain")), err
}

func domain(t *thread, a []value) (value, error) {
	c, field := t.Mirrored(a[0].Ref()).Element(), t.Version.DomainField()
	if d := t.Get(t.Mirror(c), field); d.Ref() != 0 || c.Loader == t.Boot() || !c.Loader.IsBuiltin() {
		return d, nil
	}
	defer t.VMWork()()
	url, err := origin(t, c)
	if err != nil || url == 0 {
		return 0, err
	}
	source, err := t.Construct("java/security/CodeSource", "(Ljava/net/URL;[Ljava/security/CodeSigner;)V", value(url), 0)
	if err != nil {
		return 0, err
	}
	d, err := t.CallJDK("java/security/SecureClassLoader", "getProtectionDomain", "", value(t.LoaderObject(c.Loader)), value(source))
	if err == nil {
		t.Set(t.Mirror(c), field, d)
	}
	return d, err
}

// origin returns the URL that a class came from, or null.
func origin(t *thread, c *link.Class) (heap.Ref, error) {
	switch {
	case c.Source != nil:
		url, err := t.CallJDK("jdk/internal/loader/URLClassPath", "toFileURL", "", value(t.NewString(c.Source.Name)))
		return url.Ref(), err
	case c.Module != nil && c.Module.Location != "":
		return t.Construct("java/net/URL", "(Ljava/lang/String;)V", value(t.NewString(c.Module.Location)))
	}
	return 0, nil
}

func packageOf(t *thread, a []value) (value, error) {
	const loader = "java/lang/ClassLoader"
	c := t.Mirrored(a[0].Ref())
	switch {
	case c.File == nil:
		return 0, nil
	case c.Loader == t.Boot():
		return t.CallJDK("jdk/internal/loader/BootLoader", "definePackage", "(Ljava/lang/Class;)Ljava/lang/Package;", a[0])
	case c.Source != nil && c.Package() != "":
		if err := describePackage(t, c, c.Source.Manifest.Package(classfile.Text(c.Package()))); err != nil {
			return 0, err
		}
	}
	return t.CallJDK(loader, "definePackage", "(Ljava/lang/Class;)Ljava/lang/Package;", value(t.LoaderObject(c.Loader)), a[0])
}

// describePackage defines a class's package as its jar's manifest has it, unless that was done before.
func describePackage(t *thread, c *link.Class, p classpath.Package) error {
	if p == (classpath.Package{}) {
		return nil
	}
	defer t.VMWork()()
	var seal heap.Ref
	var err error
	if p.Sealed {
		if seal, err = origin(t, c); err != nil {
			return err
		}
	}
	const text = "Ljava/lang/String;"
	args := []value{value(t.LoaderObject(c.Loader))}
	for _, s := range []string{
		link.ExternalName(c.Package()), p.SpecificationTitle, p.SpecificationVersion, p.SpecificationVendor,
		p.ImplementationTitle, p.ImplementationVersion, p.ImplementationVendor,
	} {
		args = append(args, value(t.SymbolOrNull(classfile.FromText(s))))
	}
	_, err = t.CallJDK("java/lang/ClassLoader", "definePackage", "("+text+text+text+text+text+text+text+"Ljava/net/URL;)Ljava/lang/Package;", append(args, value(seal))...)
	if err != nil {
		t.Catch(err) // it is defined already
	}
	return nil
}
