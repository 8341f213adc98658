package scheduler

import (
	"strings"
	"testing"
)

func TestNamesParseBack(t *testing.T) {
	for _, e := range Builtin() {
		name := e.Default().Name()
		if p, err := Parse(name); err != nil || p.Name() != name || !strings.HasPrefix(name, e.Name) {
			t.Errorf("%s: %v, %v", name, p, err)
		}
	}
	if p, err := Parse(" Affinity: Threshold = 0.30, alpha=1,"); err != nil || p.Name() != "affinity:alpha=1,threshold=0.3" {
		t.Errorf("%v, %v", p, err)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for spec, want := range map[string]string{
		"afinity":            `the nearest is "affinity"`,
		"affinity:alfa=1":    `the nearest is "alpha"`,
		"affinity:alpha=2":   "from 0.001 to 1",
		"affinity:alpha=NaN": "must be a number",
		"affinity:alpha":     "must be a number",
		"static:k=1":         "it has none",
		"round-robin:k=1.5":  "a whole number",
		"adaptive:goal=fast": "one of time, energy, edp",
	} {
		if _, err := Parse(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", spec, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("affinity:alpha=0.3,threshold=1e-1")
	f.Add("history:k=2")
	f.Fuzz(func(t *testing.T, spec string) {
		if p, err := Parse(spec); err == nil {
			if again, err := Parse(p.Name()); err != nil || again.Name() != p.Name() {
				t.Errorf("%q is named %q, which gives %v", spec, p.Name(), err)
			}
		}
	})
}
