package classpath

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
	return name
}

// writeJar takes each file's name, then its content.
func writeJar(t *testing.T, name string, files ...string) string {
	t.Helper()
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	for file := range slices.Chunk(files, 2) {
		content, _ := w.Create(file[0])
		content.Write([]byte(file[1]))
	}
	w.Close()
	return writeFile(t, name, jar.String())
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func wantClass(t *testing.T, p *Path, name, want string) {
	t.Helper()
	if data, _, err := p.Find(name); string(data) != want || (want == "") != errors.Is(err, ErrNotFound) {
		t.Errorf("%s: got %q, %v; want %q", name, data, err, want)
	}
}

func TestSearchOrder(t *testing.T) {
	t.Chdir(t.TempDir())
	writeJar(t, "lib/b.JAR", "A.class", "b", "B.class", "b", "C.class", "b")
	writeJar(t, "lib/a.jar", "A.class", "a", manifestName, "Class-Path: ../my%20lib/c.jar missing.jar ../more/\n")
	writeJar(t, "lib/d.zip", "Z.class", "zip")
	writeJar(t, "my lib/c.jar", "B.class", "c", manifestName, "Class-Path: ../lib/a.jar\n")
	writeFile(t, "lib/broken.jar", "not a zip file")
	writeFile(t, "more/p/é😀.class", "more")
	writeFile(t, "Outside.class", "outside")

	p := Open(Expand("nowhere:lib/*:nowhere/*"), 17)
	defer p.Close()
	p.AddFS("built in", fstest.MapFS{"A.class": {Data: []byte("fs")}, "F.class": {Data: []byte("fs")}})
	for name, want := range map[string]string{
		"A": "a", "B": "c", "C": "b", "F": "fs", "Z": "", "../Outside": "", "p/é\xED\xA0\xBD\xED\xB8\x80": "more",
	} {
		wantClass(t, p, name, want)
	}
	if _, entry, _ := p.Find("B"); filepath.Base(entry.Name) != "c.jar" || len(p.Entries) != 5 || len(p.Skipped) != 3 {
		t.Errorf("B is in %s; there are %d entries; skipped: %v", entry.Name, len(p.Entries), p.Skipped)
	}
	wantClass(t, Open(Expand("more:"), 17), "Outside", "outside")
}

func TestMultiRelease(t *testing.T) {
	files := []string{
		"META-INF/versions/21/A.class", "21", "META-INF/versions/9/A.class", "9", "META-INF/versions/11/A.class", "11", "A.class", "base",
	}
	for _, c := range []struct {
		manifest string
		release  int
		want     string
	}{{"Multi-Release: true", 17, "11"}, {"multi-release: TRUE", 25, "21"}, {"", 25, "base"}} {
		p := Open([]string{writeJar(t, filepath.Join(t.TempDir(), "a.jar"), append(files, manifestName, c.manifest)...)}, c.release)
		wantClass(t, p, "A", c.want)
		p.Close()
	}
}

func TestSizeLimits(t *testing.T) {
	claim := func(name string) string {
		var jar bytes.Buffer
		w := zip.NewWriter(&jar)
		w.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: 1 << 40})
		w.Close()
		return writeFile(t, filepath.Join(t.TempDir(), "a.jar"), jar.String())
	}
	p := Open([]string{claim("A.class")}, 17)
	defer p.Close()
	_, _, err := p.Find("A")
	wantError(t, err, "over the limit of 64 MiB")
	_, err = OpenJar(claim(manifestName), 17)
	wantError(t, err, "over the limit of 16 MiB")
}
