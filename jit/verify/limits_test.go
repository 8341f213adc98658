package verify_test

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	cf "github.com/herago/herago/classfile"
	"github.com/herago/herago/internal/classgen"
	"github.com/herago/herago/jit/verify"
)

// invented has a class of every name, and picks its superclass by the name's hash.
func invented(name string) (*cf.Class, error) {
	class := &cf.Class{Name: name, Super: "java/lang/Object"}
	switch hash := crc32.ChecksumIEEE([]byte(name)); {
	case name == "java/lang/Object":
		class.Super = ""
	case name == "java/lang/Throwable":
	case hash%4 == 0:
		class.Flags = cf.AccInterface
	default:
		class.Super = "java/lang/Throwable"
	}
	return class, nil
}

func repeat(n int, format string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(format, "%", fmt.Sprint(i)))
	}
	return b.String()
}

func TestCostIsBounded(t *testing.T) {
	const lastLocal = "iconst_0 wide istore 65534 "
	for name, c := range map[string]struct {
		major uint16
		code  string
	}{
		"many wide frames":  {cf.Java5, lastLocal + repeat(10000, "goto a% a%: ") + "return"},
		"many handlers":     {cf.Java5, "a: " + repeat(60000, "nop ") + "b: return " + repeat(60000, ".catch a b b any ")},
		"deep subroutines":  {cf.Java5, repeat(10000, "jsr a% a%: pop ") + "return"},
		"many wide jumps":   {cf.Java8, "return a: .frame ( " + repeat(65535, "top ") + ") ( ) " + repeat(8000, "iconst_0 ifeq b ") + "b: .frame ( " + repeat(65535, "top ") + ") ( ) return"},
		"many constructors": {cf.Java8, lastLocal + repeat(10000, newObject+initObject) + "return"},
	} {
		t.Run(name, func(t *testing.T) {
			class := classgen.New("T", c.major)
			err := judge(class.Method(cf.AccStatic, "m", "()V", class.Code(2, 65535, c.code)).Bytes(), 17, invented)
			if err == nil || !strings.Contains(err.Error(), "too complex") {
				t.Errorf("got %v, want a refusal as too complex", err)
			}
		})
	}
}

func TestLargestOrdinaryMethodPasses(t *testing.T) {
	class := classgen.New("T", cf.Java5)
	code := repeat(2000, "iconst_0 wide istore % ") + repeat(4000, "s%: iload_0 ifeq e% iinc 1 1 e%: ") + "return h: athrow " +
		repeat(500, ".catch s% e% h any ")
	if err := judge(class.Method(cf.AccStatic, "m", "()V", class.Code(2, 2000, code)).Bytes(), 17, invented); err != nil {
		t.Error(err)
	}
}

func TestLoadsOnlyWhatItNeeds(t *testing.T) {
	for descriptor, want := range map[string][]string{
		"(La/A;)La/A;":                nil,
		"(La/A;)Ljava/lang/Object;":   nil,
		"([La/A;)[Ljava/lang/Object;": nil,
		"(La/A;)La/Interface;":        {"a/Interface"},
		"([La/A;)[La/B;":              {"a/B", "a/A"},
	} {
		var loaded []string
		class := parse(t, codeCase{method: descriptor, code: "aload_0 areturn"}.assemble(cf.Java8))
		_ = verify.Class(class, hierarchy(func(name string) ([]verify.Loaded, error) {
			loaded = append(loaded, name)
			if name == "a/Interface" {
				return []verify.Loaded{{Class: &cf.Class{Name: name, Flags: cf.AccInterface}}}, nil
			}
			return lineage(0, name), nil
		}))
		if !slices.Equal(loaded, want) {
			t.Errorf("%s loaded %v, want %v", descriptor, loaded, want)
		}
	}
}

func TestHierarchysErrorIsPassedOn(t *testing.T) {
	class := parse(t, codeCase{method: "(LA;)LB;", code: "aload_0 areturn"}.assemble(cf.Java6))
	calls, failure := 0, errors.New("the loader threw")
	err := verify.Class(class, hierarchy(func(string) ([]verify.Loaded, error) { calls++; return nil, failure }))
	if err != failure || calls != 1 {
		t.Errorf("got %v after %d calls, want the hierarchy's error after one", err, calls)
	}
}

// A and B extend a Base that is not the one which T's loader knows by that name.
func TestSameNameInAnotherLoaderIsAnotherClass(t *testing.T) {
	for _, baseLoader := range []int{1, 2} {
		h := hierarchy(func(name string) ([]verify.Loaded, error) {
			if name == "Base" {
				return lineage(baseLoader, name), nil
			}
			return lineage(1, name, "Base"), nil
		})
		for _, code := range []string{"aload_1 areturn", "aload_1 iload_0 ifeq a pop aload_2 a: areturn"} {
			err := verify.Class(parse(t, codeCase{method: "(ILA;LB;)LBase;", code: code}.assemble(cf.Java5)), h)
			if (err == nil) != (baseLoader == 1) {
				t.Errorf("%q with the Base of loader %d: %v", code, baseLoader, err)
			}
		}
	}
}

func TestMessageSaysWhereAndWhy(t *testing.T) {
	err := judge(codeCase{method: "()[I", code: "nop iconst_0 areturn"}.assemble(cf.Java8), 17, invented)
	const want = "java.lang.VerifyError: Bad type on operand stack: integer is not assignable to '[I' (in T.m()[I @2: areturn)"
	if err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

type hierarchy func(name string) ([]verify.Loaded, error)

func (h hierarchy) Load(name string) ([]verify.Loaded, error) { return h(name) }

func lineage(loader int, names ...string) (classes []verify.Loaded) {
	for _, name := range names {
		classes = append(classes, verify.Loaded{Class: &cf.Class{Name: name}, Loader: loader})
	}
	return append(classes, verify.Loaded{Class: &cf.Class{Name: "java/lang/Object"}})
}

func parse(t *testing.T, data []byte) *cf.Class {
	t.Helper()
	class, err := cf.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return class
}

// FuzzClass looks for panics and hangs. Given code, it puts that in place of the
// first method's, since a change of length in a whole file rarely survives the parser.
func FuzzClass(f *testing.F) {
	_, classes := assembleCases()
	for _, data := range append(classes, readCorpus(f, samples(f))...) {
		f.Add(data, []byte{})
	}
	f.Add(classes[0], []byte{byte(cf.Jsr), 0, 4, byte(cf.Return), byte(cf.Astore0), byte(cf.Ret), 0})
	f.Fuzz(func(t *testing.T, data, code []byte) {
		class, err := cf.Parse(data)
		if err != nil || class.Check() != nil {
			return
		}
		if len(code) > 0 && len(class.Methods) > 0 && class.Methods[0].Code() != nil {
			data = withCode(data, &class.Methods[0], code)
		}
		if err := judge(data, 25, invented); err != nil && err.Error() == "" {
			t.Error("a refusal with no message")
		}
	})
}

// withCode returns a copy of a class file in which m, a method parsed from it, has other code.
func withCode(data []byte, m *cf.Member, code []byte) []byte {
	attribute, old := m.Find("Code"), m.Code().Bytes
	start := 0
	for &data[start] != &attribute[0] {
		start++
	}
	length := func(n int) []byte { return classgen.U2(uint16(n>>16), uint16(n)) }
	return slices.Concat(data[:start-4], length(len(attribute)-len(old)+len(code)), attribute[:4],
		length(len(code)), code, data[start+8+len(old):])
}
