package report

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFormatsKeepTextAsText(t *testing.T) {
	table := &Table{Header: []string{"name", "time"}, Data: "</script>"}
	table.Add(Text("=1+1"), Quantity(0.0123456, "s"))
	table.Add(Text("a|<b>\x1b\n"), Count(-1234567))
	for format, want := range map[Format]string{
		Plain:    "name               time\n=1+1           12.35 ms\na|<b>\\x1b\\n  -1,234,567\n",
		CSV:      "name,time\n'=1+1,0.0123456\na|<b>\\x1b\\n,-1234567\n",
		Markdown: `| a\|\<b\>\\x1b\\n | -1,234,567 |` + "\n",
		JSON:     `"\u003c/script\u003e"` + "\n",
	} {
		var out strings.Builder
		if err := table.Write(&out, format); err != nil || !strings.HasSuffix(out.String(), want) {
			t.Errorf("%s: %v\n%s\nwant\n%s", format, err, &out, want)
		}
	}
}

func TestQuantity(t *testing.T) {
	for n, want := range map[float64]string{0: "0 s", 0.99999: "1.000 s", 0.5: "500.0 ms", 12345: "12345 s", 2e-6: "2.000 us", 0.0099999: "10.00 ms"} {
		if got := Quantity(n, "s").String(); got != want {
			t.Errorf("%v is shown as %s, want %s", n, got, want)
		}
	}
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "report.json")
	write := func(text string, err error) error {
		return WriteFile(path, func(w io.Writer) error { io.WriteString(w, text); return err })
	}
	if err := errors.Join(write("old", nil), CheckFile(path)); err != nil {
		t.Fatal(err)
	}
	err := write("half", io.ErrShortWrite)
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); err == nil || string(text) != "old" || len(entries) != 1 {
		t.Errorf("%v; the file has %q and the directory %d entries", err, text, len(entries))
	}
	if CheckFile(dir) == nil || CheckFile(filepath.Join(dir, "missing", "report.json")) == nil {
		t.Error("a path that cannot be written passed the check")
	}
}
