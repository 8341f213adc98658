package verify_test

import (
	"strings"
	"testing"

	cf "github.com/herago/herago/classfile"
	"github.com/herago/herago/internal/classgen"
)

// A codeCase is a method of the class T, which extends FilterInputStream and has an int field f.
type codeCase struct {
	name   string
	method string // a static method's descriptor, or "<init>" and a constructor's
	code   string // with 4 slots of stack and 6 locals
	want   string // part of the message, or "" if the method is valid
}

const (
	newObject  = " new java/lang/Object "
	initObject = " invokespecial java/lang/Object.<init> ()V "
	initSuper  = " aload_0 aconst_null invokespecial java/io/FilterInputStream.<init> (Ljava/io/InputStream;)V "
	fieldIn    = " getfield java/io/FilterInputStream.in Ljava/io/InputStream; "
	clone      = " invokevirtual java/lang/Object.clone ()Ljava/lang/Object; "
	badOperand = "Bad type on operand stack"
	badLocal   = "Bad local variable type"
)

// straightCases need no stack map, and so must fare alike under both ways of verifying.
var straightCases = []codeCase{
	{"int as reference", "()Ljava/lang/Object;", "iconst_1 areturn", badOperand},
	{"reference as int", "([I)I", "iload_0 ireturn", badLocal},
	{"float as int", "()I", "fconst_0 iconst_0 iadd ireturn", badOperand},
	{"unset local", "()V", "aload_3 return", badLocal},
	{"iinc of a float", "(F)V", "iinc 0 1 return", badLocal},
	{"underflow", "()V", "pop return", "underflow"},
	{"overflow", "()V", "lconst_0 lconst_0 iconst_0 return", "overflow"},
	{"overflow by dup", "()V", "lconst_0 iconst_0 iconst_0 dup return", "overflow"},
	{"local out of range", "()V", "iconst_0 istore 6 return", "Illegal local variable number"},
	{"long in the last local", "()V", "lconst_0 lstore 5 return", "Illegal local variable number"},
	{"wide local", "()I", "iconst_0 wide istore 5 wide iinc 5 1000 wide iload 5 ireturn", ""},
	{"second half overwritten", "(J)J", "iconst_0 istore_1 lload_0 lreturn", badLocal},
	{"long over an int", "(II)I", "lconst_0 lstore_0 iload_1 ireturn", badLocal},
	{"pop half a long", "()V", "lconst_0 pop return", badOperand},
	{"swap a long", "()V", "iconst_0 lconst_0 swap return", badOperand},
	{"dup into a long", "()V", "lconst_0 iconst_0 dup_x1 return", badOperand},
	{"dup2 across a long", "()V", "lconst_0 iconst_0 pop2 return", badOperand},
	{"dup under a long", "()I", "lconst_0 iconst_0 dup_x2 pop pop2 ireturn", ""},
	{"swap", "()F", "fconst_0 iconst_0 swap freturn", ""},
	{"off the end", "()V", "nop", "end"},
	{"no result", "()I", "return", "expects a return value"},
	{"result from void", "()V", "iconst_0 ireturn", "Wrong return type"},
	{"unknown opcode", "()V", ".byte 203 return", "unknown opcode"},
	{"cut instruction", "()V", "return .byte 17", "past the end"},
	{"jump into an instruction", "()V", "goto +4 sipush 177 return", "Illegal target"},
	{"jump out of the code", "()V", "goto -1", "Illegal target"},
	{"ldc of a long", "()V", "ldc 1L return", "Illegal type at constant pool"},
	{"ldc2_w of an int", "()V", "ldc2_w 1 return", "Illegal type at constant pool"},
	{"unsorted lookupswitch", "()V", "a: iconst_0 lookupswitch ( 2 a 1 a ) a", "lookupswitch"},

	{"wrong array", "([F)I", "aload_0 iconst_0 iaload ireturn", badOperand},
	{"aaload of ints", "([I)V", "aload_0 iconst_0 aaload return", badOperand},
	{"baload of booleans", "([Z)I", "aload_0 iconst_0 baload ireturn", ""},
	{"bytes as booleans", "([B)[Z", "aload_0 areturn", badOperand},
	{"ints as objects", "([I)[Ljava/lang/Object;", "aload_0 areturn", badOperand},
	{"arrays as objects", "([[I)[Ljava/lang/Cloneable;", "aload_0 areturn", ""},
	{"array as an interface", "([LT;)Ljava/lang/Runnable;", "aload_0 areturn", badOperand},
	{"object as an interface", "(Ljava/lang/Object;)Ljava/lang/Runnable;", "aload_0 areturn", ""},
	{"length of an object", "(Ljava/lang/Object;)I", "aload_0 arraylength ireturn", badOperand},
	{"element of null", "()Ljava/lang/String;", "aconst_null iconst_0 aaload areturn", ""},
	{"new array", "()V", "new [I return", "Illegal use of new"},
	{"newarray of nothing", "()V", "iconst_0 newarray 3 return", "Illegal primitive array type"},
	{"too many dimensions", "()V", "iconst_0 iconst_0 multianewarray [I 2 return", "Illegal dimension"},
	{"256 dimensions", "()V", "iconst_0 anewarray " + strings.Repeat("[", 255) + "I return", "too many dimensions"},

	{"downcast", "(Ljava/lang/Number;)Ljava/lang/Long;", "aload_0 areturn", badOperand},
	{"upcast", "(Ljava/lang/Long;)Ljava/lang/Number;", "aload_0 areturn", ""},
	{"missing class", "(Lno/Such;)Ljava/lang/Number;", "aload_0 areturn", "NoClassDefFoundError"},
	{"missing class that does not matter", "(Lno/Such;)Ljava/lang/Runnable;", "aload_0 areturn", ""},
	{"field of another class", "(Ljava/lang/String;)I", "aload_0 getfield T.f I ireturn", badOperand},
	{"throw a string", "()V", `ldc "x" athrow`, badOperand},
	{"catch a string", "()V", "a: return b: .frame ( ) ( java/lang/String ) return .catch a b b java/lang/String", "Throwable"},
	{"handler inside an instruction", "()V", "a: .byte 16 b: .byte 0 c: return .catch a c b any", "exception table"},
	{"special call on a stranger", "(LT;)V", "aload_0 invokespecial java/lang/String.length ()I return", "invokespecial"},
	{"special call on a superclass's instance", "(Ljava/lang/Object;)V", "aload_0 invokespecial java/lang/Object.hashCode ()I return", badOperand},
	{"virtual call of a constructor", "()V", newObject + "invokevirtual java/lang/Object.<init> ()V return", "internal method"},

	{"protected field of this class", "(LT;)V", "aload_0" + fieldIn + "return", ""},
	{"protected field of another", "(Ljava/io/FilterInputStream;)V", "aload_0" + fieldIn + "return", "protected"},
	{"protected method of another", "(Ljava/lang/String;)V", "aload_0" + clone + "return", "protected"},
	{"clone of an array", "([I)V", "aload_0" + clone + "return", ""},
	{"protected constructor", "()V", "new java/io/FilterInputStream" + strings.TrimPrefix(initSuper, " aload_0") + "return", "protected"},

	{"use before init", "()Ljava/lang/Object;", newObject + "areturn", badOperand},
	{"cast before init", "()V", newObject + "checkcast T return", badOperand},
	{"init reaches copies", "()Ljava/lang/Object;", newObject + "dup astore_0" + initObject + "aload_0 areturn", ""},
	{"init spares others", "()Ljava/lang/Object;", newObject + newObject + initObject + "areturn", badOperand},
	{"init twice", "()V", newObject + "dup" + initObject + initObject + "return", badOperand},
	{"init of another class", "()V", "new T" + initObject + "return", "wrong <init>"},
	{"constructor", "<init>()V", initSuper + "return", ""},
	{"constructor without super", "<init>()V", "return", "must call super"},
	{"constructor that drops this", "<init>()V", "aconst_null astore_0 return", "must call super"},
	{"constructor skips a level", "<init>()V", "aload_0" + initObject + "return", "Bad <init>"},
	{"own field set early", "<init>()V", "aload_0 iconst_0 putfield T.f I" + initSuper + "return", ""},
	{"own field read early", "<init>()V", "aload_0 getfield T.f I pop" + initSuper + "return", badOperand},
	{"inherited field set early", "<init>()V", "aload_0 aconst_null putfield T.in Ljava/io/InputStream;" + initSuper + "return", badOperand},
}

var stackMapCases = []codeCase{
	{"loop", "(I)V", "a: .frame ( I ) ( ) iinc 0 -1 iload_0 ifne a return", ""},
	{"no frame at a target", "(I)V", "iload_0 ifeq a a: return", "Expecting a stackmap frame"},
	{"no frame in dead code", "()V", "return return", "Expecting a stack map frame"},
	{"dead code is checked", "()V", "return .frame ( ) ( ) pop return", "underflow"},
	{"frame lies about a local", "(I)V", "goto a a: .frame ( [I ) ( ) return", "local 0 is integer"},
	{"frame lies on falling in", "(I)V", "nop .frame ( F ) ( ) return", "local 0 is integer"},
	{"frame lies about the stack", "()V", "iconst_0 goto a a: .frame ( ) ( [I ) return", "stack slot 0"},
	{"frame has another depth", "()V", "iconst_0 goto a a: .frame ( ) ( ) return", "the stack has 1"},
	{"frame lies to a switch", "(I)V", "iload_0 tableswitch 0 ( a b ) a a: .frame ( ) ( ) return b: .frame ( F ) ( ) return", "local 0"},
	{"frame is too large", "()V", "return .frame ( J J J I ) ( ) return", "exceeds"},
	{"frame inside an instruction", "()V", ".byte 16 .frame ( ) ( ) .byte 0 return", "bad offset"},
	{"pop of top", "()V", "iconst_0 .frame ( ) ( top ) pop return", badOperand},
	{"new that is not", "()V", "a: return .frame ( new@a ) ( ) return", "no new instruction"},
	{"new across a branch", "()V", "n:" + newObject + "goto a a: .frame ( ) ( new@n )" + initObject + "return", ""},
	{"new passed off as ready", "()V", newObject + ".frame ( ) ( java/lang/Object ) return", "stack slot 0"},
	{"frame forgets this", "<init>()V", "nop .frame ( ) ( ) return", "not initialized"},
	{"handler sees a store", "(I)V", "a: fconst_0 fstore_0 return b: .frame ( I ) ( java/lang/Throwable ) return .catch a b b any", "local 0 is float"},
	{"handler misses the last store", "(I)V", "a: fconst_0 fstore_0 b: return c: .frame ( I ) ( java/lang/Throwable ) return .catch a b c any", ""},
	{"handler retries a constructor", "()V", "n:" + newObject + "dup astore_0 a:" + initObject + "b: return " +
		"c: .frame ( new@n ) ( java/lang/Throwable ) return .catch a b c any", "local 0"},
	{"handler survives super", "<init>()V", "a:" + initSuper + "b: return c: .frame ( ) ( java/lang/Throwable ) return .catch a b c any", "not initialized"},
	{"jsr", "()V", "jsr a a: .frame ( ) ( top ) return", "Bad instruction"},
}

var inferenceCases = []codeCase{
	{"common superclass", "(ILjava/lang/Long;Ljava/lang/Float;)Ljava/lang/Number;", "aload_1 iload_0 ifeq a pop aload_2 a: areturn", ""},
	{"no more than the common superclass", "(ILjava/lang/Long;Ljava/lang/Float;)Ljava/lang/Long;", "aload_1 iload_0 ifeq a pop aload_2 a: areturn", badOperand},
	{"common array", "(I[[Ljava/lang/Long;[[[I)[[Ljava/lang/Object;", "aload_1 iload_0 ifeq a pop aload_2 a: areturn", ""},
	{"no common array", "(I[I[F)I", "aload_1 iload_0 ifeq a pop aload_2 a: arraylength ireturn", badOperand},
	{"local changes in a loop", "(I)V", "a: iinc 0 1 fconst_0 fstore_0 goto a", badLocal},
	{"stack grows in a loop", "()V", "a: iconst_0 goto a", "stack height"},
	{"stack types clash", "(I)V", "iconst_0 iload_0 ifeq a pop fconst_0 a: return", "Mismatched stack types"},
	{"dead code is not typed", "()V", "return pop", ""},
	{"super on one path", "<init>(I)V", "iload_1 ifeq a" + initSuper + "a: return", "must call super"},
	{"handler sees a store", "(I)I", "a: fconst_0 fstore_0 iconst_0 ireturn b: iload_0 ireturn .catch a b b any", badLocal},
	{"handler survives super", "<init>()V", "a:" + initSuper + "b: return c: return .catch a b c any", "must call super"},

	{"finally", "(I)I", "a: iload_0 istore_1 jsr s b: iload_1 ireturn h: astore_1 jsr s aload_1 athrow s: astore_2 iinc 0 1 ret 2 .catch a b h any", ""},
	{"wide subroutine", "()V", "jsr_w s return s: wide astore 5 wide ret 5", ""},
	{"subroutine changes a local", "(I)I", "jsr s iload_0 ireturn s: astore_1 fconst_0 fstore_0 ret 1", badLocal},
	{"subroutine may change a local", "(II)I", "jsr s iload_0 ireturn s: astore_2 iload_1 ifeq a fconst_0 fstore_0 a: ret 2", badLocal},
	{"subroutine's handler changes a local", "(I)I", "jsr s iload_0 ireturn s: astore_1 a: nop b: ret 1 h: astore_0 goto b .catch a b h any", badLocal},
	{"subroutine splits a long", "()J", "jsr s lconst_0 lstore_0 jsr s lload_0 lreturn s: astore_1 ret 1", badLocal},
	{"subroutine leaves a result", "()I", "jsr s ireturn s: astore_0 iconst_0 ret 0", ""},
	{"subroutine uses a mixed local", "(I)V", "jsr s fconst_0 fstore_0 jsr s return s: astore_1 iinc 0 1 ret 1", badLocal},
	{"subroutine that never returns", "()V", "a: jsr s s: pop goto a", ""},
	{"nested subroutines", "(I)I", "jsr s iload_0 ireturn s: astore_1 jsr t ret 1 t: astore_2 ret 2", ""},
	{"inner subroutine changes a local", "(I)I", "jsr s iload_0 ireturn s: astore_1 jsr t ret 1 t: astore_0 ret 0", badLocal},
	{"return past a level", "()V", "jsr s return s: astore_0 jsr t pop t: astore_1 ret 0", ""},
	{"recursion", "()V", "jsr s return s: astore_0 jsr s ret 0", "Recursive"},
	{"stale return address", "()V", "jsr s ret 0 s: astore_0 ret 0", "Illegal return"},
	{"two rets", "(I)V", "jsr s return s: astore_1 iload_0 ifeq a ret 1 a: ret 1", "Multiple returns"},
	{"ret to an int", "(I)V", "ret 0", "not a return address"},
	{"load of a return address", "()V", "jsr s return s: astore_0 aload_0 return", badLocal},
	{"return address as an object", "()Ljava/lang/Object;", "jsr s s: areturn", badOperand},
	{"jsr at the end", "()V", "goto a s: astore_0 ret 0 a: jsr s", "Falling off"},
	{"new object into a subroutine", "()V", newObject + "astore_0 jsr s return s: astore_1 aload_0" + initObject + "ret 1", badLocal},
	{"new object out of a subroutine", "()V", "jsr s aload_0" + initObject + "return s: astore_1" + newObject + "astore_0 ret 1", badLocal},
}

// fallbackCases are of version 50, whose stack maps may be missing or wrong.
var fallbackCases = []codeCase{
	{"no stack map", "(I)V", "iload_0 ifeq a a: return", ""},
	{"wrong stack map", "(I)V", "nop .frame ( F ) ( ) return", ""},
	{"jsr", "()V", "jsr s return s: astore_0 ret 0", ""},
	{"wrong either way", "(I)[I", "nop .frame ( [I ) ( ) aload_0 areturn", badLocal},
}

func (c codeCase) assemble(major uint16) []byte {
	class := classgen.New("T", major).Field(0, "f", "I")
	class.Super = "java/io/FilterInputStream"
	name, flags := "m", cf.AccStatic
	descriptor, isConstructor := strings.CutPrefix(c.method, "<init>")
	if isConstructor {
		name, flags = "<init>", 0
	}
	return class.Method(flags, name, descriptor, class.Code(4, 6, c.code)).Bytes()
}

// assembleCases returns each case with a class file for it, in each version that it is meant for.
func assembleCases() (cases []codeCase, classes [][]byte) {
	add := func(kind string, major uint16, group []codeCase) {
		for _, c := range group {
			c.name = kind + "/" + c.name
			cases, classes = append(cases, c), append(classes, c.assemble(major))
		}
	}
	add("checked", cf.Java8, straightCases)
	add("checked", cf.Java8, stackMapCases)
	add("inferred", cf.Java5, straightCases)
	add("inferred", cf.Java5, inferenceCases)
	add("fallback", cf.Java6, fallbackCases)
	return cases, classes
}

func TestCases(t *testing.T) {
	cases, classes := assembleCases()
	dir := t.TempDir()
	others := library(t, dir, "/java.base/java/(lang|io)/[^/]*")
	verdicts := javaVerdicts(t, dir, classes)
	for i, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			err := judge(classes[i], 17, others)
			if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
			if (verdicts[i] == "ok") != (c.want == "") {
				t.Errorf("java says %s, want %q", verdicts[i], c.want)
			}
		})
	}
}
