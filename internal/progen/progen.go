// Package progen writes random Java programs, for comparing one JVM with another.
//
// A program holds methods named M0, M1 and so on. Each has a class of its own, with helpers and two
// subclasses, and starts from a fresh state. The program calls each many times and then prints a
// line with its name, a checksum of its results and side effects, and how many calls threw.
//
// The first seven eighths of the calls are tame: small positive inputs, no null, no bad index, no
// zero divisor, and one or two classes of receiver. The last eighth brings edge values, all of
// those faults and a class that was not yet in use, so a compiler that speculated on the early
// calls is shown to be wrong. Every loop is counted and no call is recursive, so programs end.
package progen

import (
	"cmp"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strings"
	"text/template"
)

// A Program says what to generate. The zero value is usable.
type Program struct {
	Seed    uint64
	Class   string // the public class, in the default package; "Generated" if empty
	Methods int    // 50 if zero; one class file has room to name about 5,000
	Calls   int    // of each method; 2,000 if zero
}

//go:embed harness.java.tmpl
var harnessText string

var harness = template.Must(template.New("harness").Parse(harnessText))

// Source returns the text of the program, for Java 17 or later. A method depends only on the seed
// and its number, and the program checks only the methods that its arguments name, if it has any.
func (p Program) Source() string {
	p.Class, p.Calls = cmp.Or(p.Class, "Generated"), cmp.Or(p.Calls, 2000)
	var units []*unit
	for i := range cmp.Or(p.Methods, 50) {
		units = append(units, newUnit(fmt.Sprint("M", i), rand.New(rand.NewPCG(p.Seed, uint64(i)))))
	}
	var text strings.Builder
	err := harness.Execute(&text, struct {
		Program
		Units []*unit
	}{p, units})
	if err != nil {
		panic(err) // the template is fixed, and a Builder never fails
	}
	return text.String()
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }
