package classfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	cf "github.com/herago/herago/classfile"
	"github.com/herago/herago/internal/classgen"
	"github.com/herago/herago/internal/jdk"
)

// compiled returns the class files of testdata/Sample.java, by class name.
func compiled(t testing.TB) map[string][]byte {
	t.Helper()
	j, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	classes, err := j.Compile(t.Context(), jdk.Sources{
		Files: []string{"testdata/Sample.java"}, Options: []string{"--release", "17", "-g", "-parameters"},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer classes.Close()
	files, _ := filepath.Glob(filepath.Join(classes.Dir, "*.class"))
	byName := map[string][]byte{}
	for _, file := range files {
		if byName[strings.TrimSuffix(filepath.Base(file), ".class")], err = os.ReadFile(file); err != nil {
			t.Fatal(err)
		}
	}
	return byName
}

func load(data []byte) (*cf.Class, error) {
	class, err := cf.Parse(data)
	if err != nil {
		return nil, err
	}
	return class, class.Check()
}

func mustLoad(t *testing.T, data []byte) *cf.Class {
	t.Helper()
	class, err := load(data)
	if err != nil {
		t.Fatal(err)
	}
	return class
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestClassAttributes(t *testing.T) {
	files := compiled(t)
	c := mustLoad(t, files["Sample"])
	equal(t, "header", []any{c.Major, c.Flags, c.Name, c.Super, c.Interfaces},
		[]any{uint16(61), cf.AccPublic | cf.AccSuper, "Sample", "java/lang/Object", []string{"java/lang/Cloneable"}})
	equal(t, "source", c.SourceFile(), "Sample.java")
	equal(t, "signature", c.Signature(), "<T:Ljava/lang/Object;>Ljava/lang/Object;Ljava/lang/Cloneable;")
	equal(t, "annotations", c.Annotations(), []string{"java/lang/Deprecated", "Sample$Mark", "Sample$Plain"})
	equal(t, "nest", slices.Sorted(slices.Values(c.NestMembers())),
		[]string{"Sample$1", "Sample$Mark", "Sample$Plain", "Sample$Point", "Sample$Shape"})

	anonymous := mustLoad(t, files["Sample$1"])
	class, name, descriptor := anonymous.EnclosingMethod()
	equal(t, "enclosing", []string{class, name, descriptor, anonymous.NestHost()}, []string{"Sample", "make", "()Ljava/lang/Object;", "Sample"})

	shape := mustLoad(t, files["Sample$Shape"])
	equal(t, "permitted", shape.PermittedSubclasses(), []string{"Sample$Point"})
	equal(t, "inner", shape.InnerClasses()[0],
		cf.InnerClass{Inner: "Sample$Shape", Outer: "Sample", Name: "Shape", Flags: cf.AccStatic | cf.AccInterface | cf.AccAbstract})

	components, isRecord := mustLoad(t, files["Sample$Point"]).Record()
	_, shapeIsRecord := shape.Record()
	equal(t, "record", []any{isRecord, shapeIsRecord, len(components), components[1].Name, components[1].Signature()},
		[]any{true, false, 2, "tags", "Ljava/util/List<Ljava/lang/String;>;"})
}

func TestConstants(t *testing.T) {
	c := mustLoad(t, compiled(t)["Sample"])
	value := func(name, descriptor string) uint16 { return c.Field(name, descriptor).ConstantValue() }
	equal(t, "int", c.Int(value("I", "I")), -100000)
	equal(t, "long", c.Long(value("J", "J")), -1<<40)
	equal(t, "float", c.Float(value("F", "F")), 1.5)
	equal(t, "double", c.Double(value("D", "D")), -0.1)
	equal(t, "string", cf.Text(c.String(value("S", "Ljava/lang/String;"))), "\x00é世😀")
	equal(t, "wrong tag", []any{c.Long(value("I", "I")), c.UTF8(0), c.ClassName(65535), c.Tag(value("J", "J") + 1)},
		[]any{int64(0), "", "", cf.TagNone})

	in, err := cf.Decode(c.Method("greet", "(I)Ljava/lang/String;").Code().Bytes, 1)
	if err != nil {
		t.Fatal(err)
	}
	site := c.Dynamic(in.Index)
	bootstrap := c.BootstrapMethods()[site.Bootstrap]
	kind, ref := c.MethodHandle(bootstrap.Handle)
	equal(t, "call site", []any{in.Op, site.Descriptor, kind, c.Ref(ref).Name, c.String(bootstrap.Args[0])},
		[]any{cf.Invokedynamic, "(I)Ljava/lang/String;", cf.RefInvokeStatic, "makeConcatWithConstants", "n=\x01"})
}

func TestMethodAttributes(t *testing.T) {
	c := mustLoad(t, compiled(t)["Sample"])
	m := c.Method("divide", "(JI)J")
	equal(t, "throws", m.Exceptions(), []string{"java/io/IOException"})
	parameter := m.MethodParameters()[1]
	equal(t, "parameter", []any{parameter.Name, parameter.Flags, m.ArgSlots()}, []any{"by", cf.AccFinal, 4})

	code := m.Code()
	h := code.Handlers[0]
	equal(t, "code", []any{code.MaxStack, code.MaxLocals, h.Start, h.End, h.Target, c.ClassName(h.CatchType)},
		[]any{4, 5, 0, 4, 5, "java/lang/ArithmeticException"})
	equal(t, "lines", []int{code.Line(0), code.Line(3), code.Line(5), code.Line(8)}, []int{6, 6, 7, 8})
	equal(t, "locals", []string{code.LocalName(1, 0), code.LocalName(4, 0), code.LocalName(4, 7)}, []string{"n", "", "e"})
	frames, err := code.StackMapTable()
	equal(t, "frames", []any{frames, err}, []any{[]cf.Frame{{PC: 5, Stack: []cf.FrameType{{cf.ItemObject, h.CatchType}}}}, nil})
}

func TestEveryPrefixIsTruncated(t *testing.T) {
	data := compiled(t)["Sample"]
	for n := range data {
		if _, err := cf.Parse(data[:n]); err == nil || err.Error() != "java.lang.ClassFormatError: Truncated class file" {
			t.Fatalf("the first %d bytes give %v", n, err)
		}
	}
}

func TestForeignFiles(t *testing.T) {
	for want, data := range map[string][]byte{
		"Incompatible magic value 1347093252": []byte("PK\x03\x04 a zip file"),
		"Extra bytes":                         append(classgen.New("T", 52).Bytes(), 0),
		"exceeds the limit":                   make([]byte, cf.MaxSize+1),
		"version 70.0 is not supported":       classgen.New("T", 70).Bytes(),
		"version 44.0 is not supported":       classgen.New("T", 44).Bytes(),
	} {
		if _, err := cf.Parse(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCheckRelease(t *testing.T) {
	c := mustLoad(t, classgen.New("T", 65).Bytes())
	fault, _ := errors.AsType[*cf.Error](c.CheckRelease(17))
	if fault == nil || fault.Kind != cf.UnsupportedClassVersionError || c.CheckRelease(21) != nil {
		t.Errorf("version 65 gives %v on 17 and %v on 21", fault, c.CheckRelease(21))
	}
}

func TestOldFlagsAreNormalised(t *testing.T) {
	g := classgen.New("T", 45)
	g.Flags = cf.AccInterface
	c := mustLoad(t, g.Method(cf.AccNative|cf.AccSynchronized, "<clinit>", "()V", g.Code(0, 0, "return")).Bytes())
	equal(t, "flags", []cf.Flags{c.Flags, c.Methods[0].Flags}, []cf.Flags{cf.AccInterface | cf.AccAbstract, cf.AccStatic})
}

// FuzzParse calls everything on whatever parses, checked or not.
func FuzzParse(f *testing.F) {
	for _, data := range compiled(f) {
		f.Add(data)
	}
	for _, c := range checkCases {
		f.Add(c.assemble())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := cf.Parse(data)
		if err == nil {
			err = c.Check()
			decodeAll(t, c, err == nil)
		}
		if _, typed := errors.AsType[*cf.Error](err); err != nil && !typed {
			t.Errorf("%v is a %[1]T", err)
		}
	})
}

func decodeAll(t *testing.T, c *cf.Class, checked bool) {
	for n := range c.Len() + 1 {
		i := uint16(n)
		c.MethodHandle(i)
		_ = []any{cf.Text(c.UTF8(i)), c.String(i), c.Int(i), c.Long(i), c.Float(i), c.Double(i), c.Ref(i), c.MethodType(i), c.Dynamic(i)}
	}
	c.EnclosingMethod()
	c.Record()
	_ = []any{c.SourceFile(), c.NestHost(), c.NestMembers(), c.PermittedSubclasses(), c.BootstrapMethods(), c.InnerClasses(), c.Annotations()}
	for _, m := range slices.Concat(c.Fields, c.Methods) {
		_ = []any{m.ConstantValue(), m.Signature(), m.Exceptions(), m.MethodParameters(), m.Annotations(), m.ArgSlots()}
	}
	for _, m := range c.Methods {
		code := m.Code()
		if checked && (cf.Result(m.Descriptor) == "" || (code == nil) != m.Flags.Has(cf.AccAbstract|cf.AccNative)) {
			t.Errorf("Check passed the method %s%s", m.Name, m.Descriptor)
		}
		if code == nil {
			continue
		}
		_, _ = code.StackMapTable()
		_ = []any{code.Line(1), code.LocalName(0, 0)}
		for pc := range min(len(code.Bytes), 1000) {
			if in, err := cf.Decode(code.Bytes, pc); err == nil && (in.Len < 1 || pc+in.Len > len(code.Bytes)) {
				t.Errorf("%v at %d has length %d", in.Op, pc, in.Len)
			}
		}
	}
}
