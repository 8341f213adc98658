package verify

import (
	"fmt"

	"github.com/herago/herago/classfile"
)

// A Hierarchy loads classes as the loader of the class under verification does.
type Hierarchy interface {
	// Load loads a class or interface (never an array) without initialising it,
	// and returns it followed by its superclasses, up to java/lang/Object. For
	// the name of the class under verification it must return that class, even
	// if it is hidden.
	Load(name string) ([]Loaded, error)
}

// Loaded is a class, with the loader that defined it.
type Loaded struct {
	Class  *classfile.Class
	Loader int // any number that tells this loader from the others
}

func (l Loaded) is(other Loaded) bool {
	return l.Loader == other.Loader && l.Class.Name == other.Class.Name
}

func (l Loaded) sharesPackage(other Loaded) bool {
	return l.Loader == other.Loader && classfile.PackageOf(l.Class.Name) == classfile.PackageOf(other.Class.Name)
}

// OneLoader is a Hierarchy for use without a VM: a function that finds a class by its name.
type OneLoader func(name string) (*classfile.Class, error)

// Load finds a class and its superclasses.
func (find OneLoader) Load(name string) ([]Loaded, error) {
	var lineage []Loaded
	for seen := map[string]bool{}; name != ""; {
		if seen[name] {
			return nil, fmt.Errorf("%s is its own superclass", classfile.Text(name))
		}
		class, err := find(name)
		if err != nil {
			return nil, err
		}
		lineage, seen[name], name = append(lineage, Loaded{Class: class}), true, class.Super
	}
	return lineage, nil
}

// load returns a class and its superclasses.
func (v *verifier) load(name string) []Loaded {
	lineage, ok := v.lineages[name]
	if !ok {
		var err error
		if lineage, err = v.hierarchy.Load(name); err != nil {
			panic(stop{err, true})
		}
		v.lineages[name] = lineage
	}
	v.spend(len(lineage) + len(name))
	return lineage
}
