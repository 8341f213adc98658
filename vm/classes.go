package vm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/herago/herago/classfile"
	"github.com/herago/herago/internal/jdk"
	"github.com/herago/herago/vm/internal/classpath"
	"github.com/herago/herago/vm/internal/link"
)

// ExpandClassPath splits a class path as java's -cp does, and expands its wildcards.
func ExpandClassPath(list string) []string { return classpath.Expand(list) }

// ResolveClassPath returns the real paths of the directories and jars that a VM
// would search, in order. They include those that the jars' manifests name.
func ResolveClassPath(classPath []string) []string {
	path, entries := openClassPath(&Config{ClassPath: classPath}, 0)
	path.Close()
	return entries
}

// FindClass parses a class of the JDK or of a class path, without starting a VM.
// The first two arguments are as in Config.
func FindClass(jdkDir string, classPath []string, name string) (*classfile.Class, error) {
	java, err := jdk.Find(jdkDir)
	if err != nil {
		return nil, err
	}
	image, err := classpath.OpenImage(java.Modules())
	if err != nil {
		return nil, err
	}
	defer image.Close()
	data, _, err := image.Class(link.InternalName(name))
	if errors.Is(err, classpath.ErrNotFound) {
		path, _ := openClassPath(&Config{ClassPath: classPath}, java.Release)
		defer path.Close()
		data, _, err = path.Find(link.InternalName(name))
	}
	if errors.Is(err, classpath.ErrNotFound) {
		return nil, fmt.Errorf("java.lang.ClassNotFoundException: %s", name)
	} else if err != nil {
		return nil, err
	}
	return classfile.Parse(slices.Clone(data))
}
