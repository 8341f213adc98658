package vm_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	cf "github.com/herago/herago/classfile"
	"github.com/herago/herago/internal/classgen"
	"github.com/herago/herago/internal/oracle"
	"github.com/herago/herago/vm"
)

// Bodies of static int run() that javac would not make, against the classes of supporting.
var assembled = map[string]string{
	"MissingClass":     "new lib/Absent pop iconst_0 ireturn",
	"MissingField":     "getstatic lib/Base.absent I ireturn",
	"MissingMethod":    "invokestatic lib/Base.absent ()I ireturn",
	"StaticAsInstance": newBase + "getfield lib/Base.shared I ireturn",
	"InstanceAsStatic": "invokestatic lib/Base.open ()I ireturn",
	"PrivateField":     "getstatic lib/Base.secret I ireturn",
	"PackageMethod":    newBase + "invokevirtual lib/Base.local ()I ireturn",
	"PackageClass":     "ldc lib/Hidden.class pop iconst_0 ireturn",
	"Unexported":       "invokestatic jdk/internal/misc/VM.initLevel ()I ireturn",
	"FinalField":       "iconst_1 putstatic lib/Base.fixed I iconst_0 ireturn",
	"NewInterface":     "new lib/Face pop iconst_0 ireturn",
	"ClassAsInterface": newBase + "invokeinterface lib/Base.open ()I ireturn",
	"NotAnImplementer": newBase + "invokeinterface lib/Face.face ()I ireturn",
	"Unimplemented":    "new lib/Lazy dup invokespecial lib/Lazy.<init> ()V invokeinterface lib/Face.face ()I ireturn",
	"TwoDefaults":      "new lib/Torn dup invokespecial lib/Torn.<init> ()V invokevirtual lib/Torn.side ()I ireturn",
	"NotOverridden":    "new Outsider dup invokespecial Outsider.<init> ()V invokestatic lib/Base.callLocal (Llib/Base;)I ireturn",
	"FinalSuper":       "ldc BadString.class pop iconst_0 ireturn",
	"FinalOverride":    "ldc BadObject.class pop iconst_0 ireturn",
	"Circular":         "ldc Ouroboros.class pop iconst_0 ireturn",
	"WrongName":        "ldc Misnamed.class pop iconst_0 ireturn",
	"Unverifiable":     "aconst_null ireturn",
	"UnlockUnheld":     newBase + "monitorexit iconst_0 ireturn",
	"WideBoolean":      "invokestatic lib/Base.two ()Z ireturn",
	"WideByteField":    "sipush 511 putstatic lib/Base.small B getstatic lib/Base.small B ireturn",
	"WideBooleanArray": "iconst_1 newarray 4 dup iconst_0 iconst_3 bastore iconst_0 baload ireturn",
	"Shuffles": "bipush 7 iconst_2 iconst_3 dup_x2 swap dup2_x1 dup_x1 goto on on: isub imul isub iadd imul isub " +
		"ldc2_w 9L dup2_x1 pop2 i2l dup2_x2 lsub lmul l2i ireturn",
	"AliasedLocal": "iconst_5 istore 0 iload 0 iload 0 iinc 0 2 iload 0 swap iconst_1 istore 0 isub imul ireturn",
	// The subroutine allocates while local 1 is an object for one caller and an int for the other.
	"Subroutine": `iconst_0 istore 0
		top: ldc "abc" astore 1 jsr sub aload 1 invokevirtual java/lang/String.length ()I istore 1 jsr sub
		iload 0 iload 1 iadd istore 0 iload 0 sipush 30000 if_icmplt top iload 0 ireturn
		sub: astore 2 jsr inner iinc 0 1 ret 2
		inner: astore 3 bipush 100 newarray 10 pop ret 3`,
	"ThrowInSubroutine": `iconst_0 istore 0
		again: jsr sub end: iload 0 ireturn
		sub: astore 2 iinc 0 1 iconst_1 iload 0 iconst_5 idiv idiv pop ret 2
		last: pop goto again
		.catch sub last last java/lang/ArithmeticException`,
}

const newBase = "new lib/Base dup invokespecial lib/Base.<init> ()V "

func supporting() map[string]*classgen.Class {
	const public, static = cf.AccPublic, cf.AccStatic
	classes := map[string]*classgen.Class{}
	class := func(name, super string, interfaces ...string) *classgen.Class {
		c := classgen.New(name, 52)
		c.Super, c.Interfaces, classes[name] = super, interfaces, c
		return c.Method(public, "<init>", "()V", c.Code(1, 1, "aload_0 invokespecial "+super+".<init> ()V return"))
	}
	face := func(name string) *classgen.Class {
		classes[name] = classgen.New(name, 52)
		classes[name].Flags = public | cf.AccInterface | cf.AccAbstract
		return classes[name]
	}
	method := func(c *classgen.Class, flags cf.Flags, name, descriptor, body string) {
		c.Method(flags, name, descriptor, c.Code(1, 1, body))
	}
	const object = "java/lang/Object"
	base := class("lib/Base", object).Field(public|static, "shared", "I").Field(cf.AccPrivate|static, "secret", "I").
		Field(public|static|cf.AccFinal, "fixed", "I").Field(public|static, "small", "B")
	method(base, public, "open", "()I", "iconst_1 ireturn")
	method(base, 0, "local", "()I", "iconst_2 ireturn")
	method(base, public|static, "two", "()Z", "iconst_2 ireturn")
	method(base, public|static, "callLocal", "(Llib/Base;)I", "aload_0 invokevirtual lib/Base.local ()I ireturn")
	method(class("Outsider", "lib/Base"), public, "local", "()I", "iconst_3 ireturn")
	class("lib/Hidden", object).Flags &^= public
	face("lib/Face").Method(public|cf.AccAbstract, "face", "()I")
	class("lib/Lazy", object, "lib/Face")
	method(face("lib/Left"), public, "side", "()I", "iconst_1 ireturn")
	method(face("lib/Right"), public, "side", "()I", "iconst_2 ireturn")
	class("lib/Torn", object, "lib/Left", "lib/Right")
	class("BadString", "java/lang/String")
	method(class("BadObject", object), public, "notify", "()V", "return")
	class("Ouroboros", "Ouroboros")
	class("Misnamed", object).Name = "Other"
	return classes
}

func TestAssembledClassesLinkAndRunAsUnderJava(t *testing.T) {
	classes := supporting()
	for name, body := range assembled {
		c := classgen.New(name, 49)
		classes[name] = c.Method(cf.AccPublic|cf.AccStatic, "run", "()I", c.Code(10, 4, body))
	}
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "lib"), 0o777); err != nil {
		t.Fatal(err)
	}
	for name, c := range classes {
		if err := os.WriteFile(filepath.Join(dir, name+".class"), c.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	config := fixtures(t, vm.Config{CollectEvery: 4096})
	config.ClassPath = append(config.ClassPath, dir)
	names := slices.Sorted(maps.Keys(assembled))
	want := oracle.Java(t, append([]string{"-cp", strings.Join(config.ClassPath, ":"), "Probe"}, names...)...)
	if t.Log(want.Stdout); strings.Count(want.Stdout, "VerifyError") != 1 {
		t.Error("only one of the classes is meant to fail verification")
	}
	checkEngines(t, want, config, "Probe", names...)
}
