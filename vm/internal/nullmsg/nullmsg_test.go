package nullmsg

import (
	"testing"

	cf "github.com/herago/herago/classfile"
	"github.com/herago/herago/internal/jdk"
	"github.com/herago/herago/vm/internal/classpath"
)

// The messages themselves are compared with java's in package vm.
func TestStackDepthsAgreeWithTheStackMapsOfTheJDK(t *testing.T) {
	if len(effects) != 2*(int(cf.JsrW)+1) {
		t.Fatalf("the table has %d digits", len(effects))
	}
	java, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	image, err := classpath.OpenImage(java.Modules())
	if err != nil {
		t.Fatal(err)
	}
	defer image.Close()
	classes, checked := 0, 0
	for _, name := range image.Classes() {
		if classes++; classes%10 != 0 {
			continue
		}
		data, _, err := image.Class(name)
		if err != nil {
			continue
		}
		class, err := cf.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		for i := range class.Methods {
			checked += checkDepths(t, &method{class: class, member: &class.Methods[i], code: class.Methods[i].Code()})
		}
	}
	if checked < 10_000 {
		t.Errorf("only %d frames were checked", checked)
	}
}

func checkDepths(t *testing.T, m *method) int {
	if m.code == nil {
		return 0
	}
	m.analyse(unknown)
	frames, _ := m.code.StackMapTable()
	for _, f := range frames {
		want := len(f.Stack)
		for _, slot := range f.Stack {
			if slot.Item == cf.ItemLong || slot.Item == cf.ItemDouble {
				want++
			}
		}
		if s := m.states[f.PC]; s != nil && len(s.sources) != want {
			t.Fatalf("%s.%s at %d: %d slots, want %d", m.class.Name, m.member.Name, f.PC, len(s.sources), want)
		}
	}
	return len(frames)
}
