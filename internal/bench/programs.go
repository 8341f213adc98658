package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

// A program is one Java source file that prints a checksum.
type program struct {
	name, source string
	jar          string // the application that it drives, if that is not part of the JDK
	startup      bool   // it does next to nothing, so that its time is the VM's own
}

// findPrograms lists the start-up programs first: their untimed first run fills herago's caches.
func findPrograms(dir string, pattern *regexp.Regexp) ([]program, error) {
	jars := map[string]string{"Rhino": "js.jar", "H2": "h2.jar"}
	var programs []program
	for _, group := range []string{"startup", ".", "apps"} {
		sources, err := filepath.Glob(filepath.Join(dir, group, "*.java"))
		if err != nil {
			return nil, err
		}
		for _, source := range sources {
			if name := strings.TrimSuffix(filepath.Base(source), ".java"); pattern.MatchString(name) {
				programs = append(programs, program{name, source, jars[name], group == "startup"})
			}
		}
	}
	if len(programs) == 0 {
		return nil, fmt.Errorf("no program under %s matches %q; run bench from the root of the repository", dir, pattern)
	}
	return programs, nil
}
