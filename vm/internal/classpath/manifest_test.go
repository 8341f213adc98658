package classpath

import (
	"strings"
	"testing"
)

const sampleManifest = `Manifest-Version: 1.0
Main-Class: org.exam
 ple.Main
Implementation-Title: All
Implementation-Version: 1

Name: org/example/
implementation-version: 2
Sealed: true
`

func TestManifestAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{
		sampleManifest,
		strings.TrimSpace(sampleManifest),
		"\ufeff" + strings.ReplaceAll(sampleManifest, "\n", "\r\n"),
		"\n" + strings.ReplaceAll(sampleManifest, "\n", "\r"),
		strings.ReplaceAll(sampleManifest, ".Main\n", ".Main  \n"),
		strings.ReplaceAll(sampleManifest, "\n\n", "\n\n\n"),
	} {
		m, err := ParseManifest(text)
		want := Package{ImplementationTitle: "All", ImplementationVersion: "2", Sealed: true}
		if err != nil || m.MainClass() != "org/example/Main" || m.Package("org/example") != want || m.Package("org").ImplementationVersion != "1" {
			t.Errorf("%q gives %v, %v", text, m, err)
		}
	}
}

func TestBadManifest(t *testing.T) {
	_, err := ParseManifest("Main-Class Main\n")
	wantError(t, err, `"Main-Class Main" is not of the form`)
	_, err = ParseManifest("Manifest-Version: 1.0\n\nMain-Class: Main\n")
	wantError(t, err, "follows a blank line")
}

func FuzzManifest(f *testing.F) {
	f.Add(sampleManifest)
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := ParseManifest(text); err == nil && strings.ContainsAny(m.MainClass(), ".\r\n") {
			t.Errorf("the main class is %q", m.MainClass())
		}
	})
}
