package classfile_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	cf "github.com/herago/herago/classfile"
)

func ExampleSplitMethod() {
	const descriptor = "(J[[DLa/B;)V"
	params, result := cf.SplitMethod(descriptor)
	fmt.Println(params, result, cf.ParamSlots(descriptor))
	// Output: [J [[D La/B;] V 4
}

func TestMalformedDescriptors(t *testing.T) {
	for _, descriptor := range []string{"", "V", "(", "()", "(V)V", "(La)V", "([)V", "()VV", "()II", "()[V", "()La"} {
		if params, result := cf.SplitMethod(descriptor); params != nil || result != "" {
			t.Errorf("%q splits into %q and %q", descriptor, params, result)
		}
	}
}

func TestModifiedUTF8(t *testing.T) {
	equal(t, "encoding", cf.FromText("a\x00é😀"), "a\xC0\x80\xC3\xA9\xED\xA0\xBD\xED\xB8\x80")
	rapid.Check(t, func(t *rapid.T) {
		units, text := rapid.SliceOf(rapid.Uint16()).Draw(t, "units"), rapid.String().Draw(t, "text")
		if got := cf.ToUTF16(cf.FromUTF16(units)); !slices.Equal(got, units) {
			t.Errorf("%x comes back as %x", units, got)
		}
		if got := cf.Text(cf.FromText(text)); got != text {
			t.Errorf("%q comes back as %q", text, got)
		}
	})
}
