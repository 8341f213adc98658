package sweep

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

const cleanPlan = `programs = ["A.java 1", "b.jar"]
schedulers = ["static"]
seeds = [1, 2]
flags = ["-Dk=a b", "--region", "A.f"]
timeout = "90s"

[set]
spe.ghz = [1.5, 3]
spe.memory = ["software"]
`

func TestPlansAsPeopleSaveThem(t *testing.T) {
	want := &Plan{
		Programs: []string{"A.java 1", "b.jar"}, Machines: []string{"ps3"}, Schedulers: []string{"static"}, Seeds: []uint64{1, 2},
		Flags: []string{"-Dk=a b", "--region", "A.f"}, Timeout: 90 * time.Second,
		Set: []Setting{{"spe.memory", []string{"software"}}, {"spe.ghz", []string{"1.5", "3"}}},
	}
	for name, edits := range map[string][]string{
		"clean":          {},
		"CRLF":           {"\n", "\r\n"},
		"BOM":            {"programs", "\uFEFFprograms"},
		"spacing":        {" = ", "\t=", "\n", "  \n\n\t", `"static"`, `" static "`, "90s", "90 s"},
		"case":           {"seeds", "Seeds", "[set]", "[SET]", "ghz", "GHz"},
		"quoted keys":    {"spe.ghz", `"spe.ghz"`},
		"a table":        {"[set]", "[set.spe]", "spe.", ""},
		"single values":  {`["static"]`, `"static"`, `["software"]`, `"software"`},
		"quoted numbers": {"[1, 2]", `["1", "2"]`},
		"a flag a item":  {`"--region", "A.f"`, `"--region A.f"`},
		"a line":         {`["-Dk=a b", "--region", "A.f"]`, `"'-Dk=a b' --region A.f"`},
	} {
		got, err := parse([]byte(strings.NewReplacer(edits...).Replace(cleanPlan)))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	const good, ten = "programs = ['A']\n", " = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\n"
	for text, want := range map[string]string{
		"":                                       "no settings",
		"\xff\xfep\x00":                          "UTF-16",
		"seeds = [1]":                            "no programs",
		good + "seed = [1]":                      `the nearest is "seeds"`,
		good + "seeds = [-1]":                    "whole number",
		good + "seeds = [[1]]":                   "single values",
		good + "machines = []":                   "empty",
		good + "timeout = 5":                     "with its unit",
		good + "stdin = []":                      "single value",
		good + "env = ['A']":                     "NAME=value",
		good + "seeds = [1":                      "line 2",
		good + "set = 1":                         "want a table",
		good + "set.a.b = 1\nset.'a.b' = 2":      "twice",
		good + strings.Repeat("#", MaxPlanBytes): "larger than",
		good + "[set]\na" + ten + "b" + ten + "c" + ten + "d" + ten + "e" + ten + "f" + ten: "1000000 runs",
	} {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(cleanPlan))
	f.Fuzz(func(t *testing.T, text []byte) {
		if p, err := parse(text); err == nil && (len(p.Programs) == 0 || combinations(p.Set) < 1 || combinations(p.Set) > MaxRuns) {
			t.Errorf("accepted %+v", p)
		}
	})
}

func TestEveryPointOfAGridHasItsOwnKey(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		axis := func() []string { return []string{"a", "b", "c"}[:rapid.IntRange(1, 3).Draw(t, "length")] }
		g := Grid{Schedulers: axis(), Set: []Setting{{"x", axis()}, {"y", axis()}}, Seeds: []uint64{0, 1}}
		for _, name := range axis() {
			g.Programs = append(g.Programs, Program{Main: name})
			g.Machines = append(g.Machines, Machine{Label: name})
		}
		keys := map[string]bool{}
		for n := range g.size() {
			keys[g.run(n).key()] = true
		}
		if want := 2 * len(g.Programs) * len(g.Machines) * len(g.Schedulers) * len(g.Set[0].Values) * len(g.Set[1].Values); len(keys) != want {
			t.Fatalf("%d keys, want %d", len(keys), want)
		}
	})
}

func TestArrayLimit(t *testing.T) {
	for config, want := range map[string]int{
		"MaxArraySize            = 1001\n":                                   1001,
		"MaxArraySize = 1001\nSchedulerParameters = bf,max_array_tasks=50\n": 50,
		"MaxArraySize = 0\n":                                                 0,
		"":                                                                   0,
	} {
		if got, err := arrayLimit(config); got != want || (err == nil) != (want > 0) {
			t.Errorf("%q: got %d, %v; want %d", config, got, err, want)
		}
	}
}

func TestOutputIsBounded(t *testing.T) {
	l := log{path: filepath.Join(t.TempDir(), "out"), written: MaxOutputBytes - 2}
	l.Write([]byte("abc"))
	l.Write([]byte("de"))
	l.Close()
	if text, _ := os.ReadFile(l.path); string(text) != "ab\nherago: 3 more bytes were left out\n" {
		t.Errorf("kept %q", text)
	}
}

func TestFormulasStayText(t *testing.T) {
	r := Results{Runs: []Row{{Program: "=1+1", Error: "@x"}}}
	var csv strings.Builder
	if r.Table().Write(&csv, "csv"); !strings.Contains(csv.String(), "\n'=1+1,") || !strings.HasSuffix(csv.String(), ",'@x\n") {
		t.Error(csv.String())
	}
}
