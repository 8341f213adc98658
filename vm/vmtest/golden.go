package vmtest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/herago/herago/cores/machine"
	"github.com/herago/herago/vm"
)

// UpdateVariable names the environment variable that, if it is not empty, makes Golden write its files.
const UpdateVariable = "HERAGO_UPDATE_GOLDEN"

// Golden fails the test if the simulated figures differ from those in a JSON
// file, and shows which do. They are the same on every host and engine, but
// change with the JDK's class library, if the program calls it.
func Golden(t testing.TB, stats vm.Stats, path string, options ...cmp.Option) {
	t.Helper()
	if os.Getenv(UpdateVariable) != "" {
		if err := write(path, stats.Stats); err != nil {
			t.Fatal(err)
		}
	}
	var want machine.Stats
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &want)
	}
	if err != nil {
		t.Fatalf("%v\nto write %s, run the test with %s=1", err, path, UpdateVariable)
	}
	settings := cmp.Transformer("Settings", func(d *machine.Description) map[string]any {
		values := map[string]any{}
		if d != nil {
			for _, s := range d.Settings() {
				values[s.Key] = s.Value()
			}
		}
		return values
	})
	if diff := cmp.Diff(want, stats.Stats, settings, cmpopts.EquateEmpty(), cmp.Options(options)); diff != "" {
		t.Errorf("the figures differ from %s (-want +got):\n%s\nto accept them, run the test with %s=1", path, diff, UpdateVariable)
	}
}

func write(path string, stats machine.Stats) error {
	data, err := json.MarshalIndent(stats, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(data, '\n'), 0o666)
}
