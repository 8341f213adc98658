package progen

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A unit is one method under test, with its class, that class's helpers and two subclasses. The
// harness reads the exported fields.
type unit struct {
	Name       string
	EarlyKinds int // how many of the three classes have instances before the late calls

	r       *rand.Rand
	text    strings.Builder
	indent  int
	helpers []signature // those that the method being written may call
}

type signature struct {
	name   string
	result kind
	params []kind
	static bool // it then takes two objects before params
}

func newUnit(name string, r *rand.Rand) *unit {
	u := &unit{Name: name, EarlyKinds: 1 + r.IntN(2), r: r, indent: 1}
	apply := signature{"apply", tLong, []kind{tInt, tDouble}, false}
	all := []signature{u.signature("h0", true), apply, u.signature("v0", false), u.signature("h1", true)}

	u.open("static class %s extends Cell", name)
	u.line("Object make(int kind) { return kind == 0 ? new %[1]s() : kind == 1 ? (Object) new %[1]sa() : (Object) new %[1]sb(); }", name)
	for i, s := range all {
		u.helper(s, all[:i])
	}
	run := signature{"run", tLong, u.kinds(2 + r.IntN(10)), true}
	var inputs []string
	for _, k := range run.params {
		inputs = append(inputs, k.input())
	}
	u.line("long call(Cell a, Cell b) { return run((%[1]s) a, (%[1]s) b, %s); }", name, strings.Join(inputs, ", "))
	u.helpers = all
	u.method(run, "static", pick(r, 2, 8, 16, 32), 6+r.IntN(20))
	u.close()

	for _, sub := range [][2]string{{name + "a", name}, {name + "b", pick(r, name, name+"a")}} {
		u.open("static class %s extends %s", sub[0], sub[1])
		for i, s := range all {
			if !s.static && r.IntN(4) > 0 {
				u.helper(s, all[:i])
			}
		}
		u.close()
	}
	return u
}

// Source is the text of the unit's classes.
func (u *unit) Source() string { return u.text.String() }

func (u *unit) kinds(n int) (kinds []kind) {
	for range n {
		kinds = append(kinds, anyKind(u.r))
	}
	return kinds
}

func (u *unit) signature(name string, static bool) signature {
	return signature{name, anyKind(u.r), u.kinds(pick(u.r, 0, 1, 2, 3, 4, 12)), static}
}

// helper writes a method that is often small enough to inline. It calls only those before it.
func (u *unit) helper(s signature, earlier []signature) {
	modifiers := "public"
	if s.static {
		modifiers = "static"
	}
	u.helpers = earlier
	u.method(s, modifiers+pick(u.r, "", "", "", " synchronized"), u.r.IntN(2), pick(u.r, 0, 0, 1, 3))
}

func (u *unit) method(s signature, modifiers string, locals, statements int) {
	m := &method{unit: u, signature: s, statements: statements, repeats: 1, calls: 1}
	if s.name == "run" {
		m.calls = 24
	}
	var params []string
	if s.static {
		m.objects = []string{"o0", "o1"}
		params = append(params, u.Name+" o0", u.Name+" o1")
	}
	for _, k := range s.params {
		params = append(params, k.String()+" "+m.declare(k))
	}
	u.open("%s %v %s(%s)", modifiers, s.result, s.name, strings.Join(params, ", "))
	if !s.static {
		m.objects = []string{"o0"}
		u.line("%s o0 = this;", u.Name)
	}
	m.body(locals)
	u.close()
}

func (u *unit) line(format string, args ...any) {
	fmt.Fprintf(&u.text, strings.Repeat("    ", u.indent)+format+"\n", args...)
}

func (u *unit) open(format string, args ...any) {
	u.line(format+" {", args...)
	u.indent++
}

func (u *unit) close() {
	u.indent--
	u.line("}")
}
