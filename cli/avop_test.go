package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func runAVOp(t *testing.T, program string, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	app := App{Stdin: strings.NewReader(program), Stdout: &out, Stderr: &errs}
	code = app.Run(t.Context(), append([]string{"avop"}, args...))
	return code, out.String(), errs.String()
}

func TestAVOpExitCodes(t *testing.T) {
	const deadlock = "\nspe7: WaitSignal signal=1"
	for _, c := range []struct {
		program, args string
		code          int
		says          string
	}{
		{"", "verify ../examples/ring.avop", 0, "376 operations"},
		{"spe0: SendSignal to=spe1 signal=1", "verify -", 0, "line 1: warning"},
		{deadlock, "verify -", 1, "line 2: deadlock"},
		{deadlock, "verify --format json -", 1, `"cause": "deadlock"`},
		{deadlock, "sim -", 1, "line 2: deadlock"},
		{deadlock, "verify --machine ps3 -", 1, "only spe0 to spe5"},
		{"spe0: Halt", "verify -", 1, "line 1: syntax"},
		{deadlock, "verify --machine xeon -", 2, "no cores with a local store"},
		{"", "verify absent.avop", 2, "absent.avop"},
		{"", "verify .", 2, "directory"},
		{"", "verify", 2, "needs an AVOp file"},
		{"", "prove", 2, "verify or sim"},
	} {
		if code, stdout, stderr := runAVOp(t, c.program, strings.Fields(c.args)...); code != c.code || !strings.Contains(stdout+stderr, c.says) {
			t.Errorf("avop %s: exit code %d, and it said %q; want %d and %q", c.args, code, stdout+stderr, c.code, c.says)
		}
	}
}

func TestAVOpPageAndTrace(t *testing.T) {
	const name = `</script><b>"x`
	page, trace := filepath.Join(t.TempDir(), "p.html"), filepath.Join(t.TempDir(), "t.json")
	program := "spe0: LoadMemory mem=0 local=0 size=128 tag=0\nspe0: WaitDMA tag=0\nspe0: RunComputation cycles=3200 name=" + name
	code, stdout, stderr := runAVOp(t, program, "sim", "-", "--format", "json", "--report", page, "--trace", trace)
	var result struct{ Seconds float64 }
	if err := json.Unmarshal([]byte(stdout), &result); code != 0 || err != nil || result.Seconds != 1095625e-12 {
		t.Fatalf("exit code %d, %v, %v, %s", code, result, err, stderr)
	}
	if html, _ := os.ReadFile(page); !strings.Contains(string(html), "spe0 dma") || strings.Contains(string(html), "<b>") {
		t.Error("the page lacks the lane of transfers, or takes a name for markup")
	}
	var events struct {
		TraceEvents []struct {
			Name string
			Dur  float64
		}
	}
	text, _ := os.ReadFile(trace)
	if err := json.Unmarshal(text, &events); err != nil {
		t.Fatal(err)
	}
	microseconds := map[string]float64{}
	for _, e := range events.TraceEvents {
		microseconds[e.Name] += e.Dur
	}
	if microseconds["RunComputation name="+name] != 1 || microseconds["transfers under way"] != 0.095 {
		t.Errorf("the trace has %v", microseconds)
	}
}
