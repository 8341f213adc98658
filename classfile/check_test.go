package classfile_test

import (
	"strings"
	"testing"

	cf "github.com/herago/herago/classfile"
	g "github.com/herago/herago/internal/classgen"
)

type checkCase struct {
	want   string // part of the message, or "" if the class is legal
	change func(c *g.Class)
}

func (c checkCase) assemble() []byte {
	class := g.New("T", cf.Java17)
	c.change(class)
	return class.Bytes()
}

func attribute(name string, content ...uint16) g.Attribute {
	return g.Attribute{Name: name, Content: g.U2(content...)}
}

func with(c *g.Class, attributes ...g.Attribute) { c.Attributes = attributes }

func withCode(c *g.Class, source string, attributes ...g.Attribute) {
	c.Method(cf.AccStatic, "m", "(I)V", c.Code(1, 1, source, attributes...))
}

var checkCases = []checkCase{
	{"", func(c *g.Class) { with(c, attribute("Unknown", 1, 2, 3), attribute("Unknown")) }},
	{"Preview features", func(c *g.Class) { c.Minor = 65535 }},
	{"non-zero minor", func(c *g.Class) { c.Minor = 1 }},
	{"", func(c *g.Class) { c.Major, c.Minor = 45, 3 }},
	{"NoClassDefFoundError", func(c *g.Class) { c.Flags = cf.AccModule }},
	{"Illegal class modifiers", func(c *g.Class) { c.Flags = cf.AccAbstract | cf.AccFinal }},
	{"Invalid superclass", func(c *g.Class) { c.Super = "" }},
	{"Bad superclass", func(c *g.Class) { c.Super = "[I" }},
	{"Duplicate interface", func(c *g.Class) { c.Interfaces = []string{"I", "I"} }},

	{"Illegal UTF8", func(c *g.Class) { c.UTF8("a\x00") }},
	{"Illegal UTF8", func(c *g.Class) { c.UTF8("😀") }},
	{"Illegal UTF8", func(c *g.Class) { c.UTF8("\xC1\x81") }},
	{"", func(c *g.Class) { c.Major = 47; c.UTF8("\xC1\x81") }},
	{"Illegal class name", func(c *g.Class) { c.ClassRef("../T") }},
	{"Illegal class name", func(c *g.Class) { c.ClassRef("/T") }},
	{"Illegal class name", func(c *g.Class) { c.ClassRef(strings.Repeat("[", 256) + "I") }},
	{"Invalid constant pool index 999", func(c *g.Class) { c.Constant(cf.TagString, g.U2(999)) }},
	{"illegal signature", func(c *g.Class) { c.Ref(cf.TagFieldref, "T", "f", "()V") }},
	{"illegal signature", func(c *g.Class) { c.Ref(cf.TagMethodref, "T", "<init>", "()I") }},
	{"Bad method name", func(c *g.Class) { c.Ref(cf.TagMethodref, "T", "<clinit>", "()V") }},
	{"Bad method name", func(c *g.Class) {
		c.Constant(cf.TagMethodHandle, append([]byte{byte(cf.RefInvokeVirtual)}, g.U2(c.Ref(cf.TagMethodref, "T", "<init>", "()V"))...))
	}},
	{"does not support constant tag", func(c *g.Class) { c.Major = 50; c.Constant(cf.TagMethodType, g.U2(c.UTF8("()V"))) }},
	{"Missing bootstrap method", func(c *g.Class) { c.Constant(cf.TagDynamic, g.U2(0, c.NameAndType("x", "I"))) }},

	{"Duplicate field", func(c *g.Class) { c.Field(0, "f", "I").Field(0, "f", "I") }},
	{"", func(c *g.Class) { c.Field(0, "f", "I").Field(0, "f", "J") }},
	{"Illegal field signature", func(c *g.Class) { c.Field(0, "f", "V") }},
	{"Illegal field signature", func(c *g.Class) { c.Field(0, "f", "L;") }},
	{"illegal modifiers", func(c *g.Class) { c.Field(cf.AccFinal|cf.AccVolatile, "f", "I") }},
	{"Inconsistent constant value", func(c *g.Class) { c.Field(cf.AccStatic, "f", "J", attribute("ConstantValue", c.Literal("1"))) }},
	{"", func(c *g.Class) { c.Field(0, "f", "J", attribute("ConstantValue", c.Literal("1"))) }},

	{"Illegal method name", func(c *g.Class) { c.Method(cf.AccNative, "<m>", "()V") }},
	{"illegal modifiers", func(c *g.Class) { c.Method(cf.AccNative, "<init>", "()V") }},
	{"is not static", func(c *g.Class) { c.Method(0, "<clinit>", "()V", c.Code(0, 1, "return")) }},
	{"Too many arguments", func(c *g.Class) { c.Method(cf.AccNative, "m", "("+strings.Repeat("I", 255)+")V") }},
	{"", func(c *g.Class) { c.Method(cf.AccNative|cf.AccStatic, "m", "("+strings.Repeat("I", 255)+")V") }},
	{"Absent Code", func(c *g.Class) { c.Method(0, "m", "()V") }},
	{"native or abstract", func(c *g.Class) { c.Method(cf.AccNative, "m", "()V", c.Code(0, 1, "return")) }},
	{"can't fit into locals", func(c *g.Class) { c.Method(0, "m", "()V", c.Code(0, 0, "return")) }},
	{"Invalid method Code length", func(c *g.Class) { withCode(c, "") }},
	{"Illegal exception table range", func(c *g.Class) { withCode(c, "a: return .catch a a a any") }},
	{"Invalid pc in LineNumberTable", func(c *g.Class) { withCode(c, "return", attribute("LineNumberTable", 1, 1, 1)) }},
	{"Invalid index 0", func(c *g.Class) {
		withCode(c, "return", attribute("LocalVariableTable", 1, 0, 1, c.UTF8("v"), c.UTF8("J"), 0))
	}},

	{"Wrong SourceFile attribute length", func(c *g.Class) { with(c, attribute("SourceFile", c.UTF8("a"), 0)) }},
	{"Multiple 'NestMembers'", func(c *g.Class) { with(c, attribute("NestMembers", 0), attribute("NestMembers", 0)) }},
	{"Conflicting", func(c *g.Class) { with(c, attribute("NestMembers", 0), attribute("NestHost", c.ClassRef("H"))) }},
	{"", func(c *g.Class) { c.Major = 52; with(c, attribute("NestHost")) }},
}

func TestCheck(t *testing.T) {
	for i, c := range checkCases {
		if _, err := load(c.assemble()); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("case %d: got %v, want %q", i, err, c.want)
		}
	}
}
