package classpath

import (
	"cmp"
	"fmt"
	"strings"
)

// A Manifest is a jar's META-INF/MANIFEST.MF.
type Manifest struct {
	Main     Section
	Sections map[string]Section // by the value of their Name header
}

// A Section maps headers' names, in lower case, to their values.
type Section map[string]string

// Get returns the value of a header, whose name may be in any case.
func (s Section) Get(name string) string { return s[strings.ToLower(name)] }

// ParseManifest reads a manifest. It forgives what editors do to one: any line
// ending, a byte order mark, stray spacing, and no newline at the end.
func ParseManifest(text string) (Manifest, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	text = strings.ReplaceAll(text, "\n ", "") // a line that starts with a space continues the last
	m := Manifest{Main: Section{}, Sections: map[string]Section{}}
	section, ended := m.Main, false
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		if strings.TrimSpace(line) == "" {
			ended = true
			continue
		}
		name, value, ok := strings.Cut(line, ":")
		name, value = strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)
		switch {
		case !ok || name == "":
			return Manifest{}, fmt.Errorf("invalid manifest: %.80q is not of the form \"Name: value\"", line)
		case !ended:
			section[name] = value
		case name != "name":
			return Manifest{}, fmt.Errorf("invalid manifest: %.80q follows a blank line, which only a Name header may", line)
		default:
			if m.Sections[value] == nil {
				m.Sections[value] = Section{}
			}
			section, ended = m.Sections[value], false
		}
	}
	return m, nil
}

// MainClass returns the internal name of the class that java -jar runs, or "".
func (m Manifest) MainClass() string { return strings.ReplaceAll(m.Main.Get("Main-Class"), ".", "/") }

// A Package is what java.lang.Package tells of a package in a jar.
type Package struct {
	SpecificationTitle, SpecificationVersion, SpecificationVendor    string
	ImplementationTitle, ImplementationVersion, ImplementationVendor string
	Sealed                                                           bool
}

// Package describes a package such as a/b. Its own section overrides the main one.
func (m Manifest) Package(name string) Package {
	own := m.Sections[name+"/"]
	get := func(header string) string { return cmp.Or(own.Get(header), m.Main.Get(header)) }
	return Package{
		get("Specification-Title"), get("Specification-Version"), get("Specification-Vendor"),
		get("Implementation-Title"), get("Implementation-Version"), get("Implementation-Vendor"),
		strings.EqualFold(get("Sealed"), "true"),
	}
}
