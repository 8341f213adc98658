package classfile

// A place is a set of the things that can have attributes.
type place uint8

const (
	inClass place = 1 << iota
	inField
	inMethod
	inCode
	inComponent

	inDeclaration = inClass | inField | inMethod | inComponent
)

// knownAttributes says where, and from which version on, a JVM takes notice of an attribute.
var knownAttributes = map[string]struct {
	where   place
	since   uint16
	repeats bool
	opaque  bool // its content is not checked
}{
	"BootstrapMethods":       {where: inClass, since: Java7},
	"Code":                   {where: inMethod, opaque: true},
	"ConstantValue":          {where: inField},
	"Deprecated":             {where: inClass | inField | inMethod, repeats: true},
	"EnclosingMethod":        {where: inClass, since: Java5},
	"Exceptions":             {where: inMethod, repeats: true},
	"InnerClasses":           {where: inClass},
	"LineNumberTable":        {where: inCode, repeats: true},
	"LocalVariableTable":     {where: inCode, repeats: true},
	"LocalVariableTypeTable": {where: inCode, since: Java5, repeats: true},
	"MethodParameters":       {where: inMethod},
	"NestHost":               {where: inClass, since: Java11},
	"NestMembers":            {where: inClass, since: Java11},
	"PermittedSubclasses":    {where: inClass, since: Java17},
	"Record":                 {where: inClass, since: Java16},
	"Signature":              {where: inDeclaration, since: Java5},
	"SourceDebugExtension":   {where: inClass, opaque: true},
	"SourceFile":             {where: inClass},
	"StackMapTable":          {where: inCode, since: Java6, opaque: true},
	"Synthetic":              {where: inClass | inField | inMethod, repeats: true},

	"AnnotationDefault":                    {where: inMethod, since: Java5, opaque: true},
	"RuntimeInvisibleAnnotations":          {where: inDeclaration, since: Java5, opaque: true},
	"RuntimeInvisibleParameterAnnotations": {where: inMethod, since: Java5, opaque: true},
	"RuntimeInvisibleTypeAnnotations":      {where: inDeclaration, since: Java5, opaque: true},
	"RuntimeVisibleAnnotations":            {where: inDeclaration, since: Java5, opaque: true},
	"RuntimeVisibleParameterAnnotations":   {where: inMethod, since: Java5, opaque: true},
	"RuntimeVisibleTypeAnnotations":        {where: inDeclaration, since: Java5, opaque: true},
}

// attributes checks what all attributes have in common, and has check read the
// whole content of each known one that is particular to the place.
func (k *checker) attributes(a Attributes, where place, check func(name string, r *reader)) {
	seen := map[string]bool{}
	for index, content := range a.raw {
		name := k.utf8(index)
		if k.err != nil {
			return
		}
		rule := knownAttributes[name]
		if rule.where&where == 0 || k.Major < rule.since {
			continue
		}
		if seen[name] && !rule.repeats {
			k.fail("Multiple '%s' attributes", name)
		}
		if seen[name] = true; rule.opaque {
			continue
		}
		r := &reader{data: content}
		switch name {
		case "Deprecated", "Synthetic":
		case "Signature", "SourceFile":
			k.utf8(r.u2())
		default:
			check(name, r)
		}
		if !r.done() {
			k.fail("Wrong %s attribute length %d", name, len(content))
		}
	}
}

func (k *checker) classList(r *reader) {
	list(r, 2, func() uint16 { return k.want(r.u2(), TagClass) })
}

func (k *checker) classAttributes() {
	bootstraps, inNest := 0, false
	k.attributes(k.Attributes, inClass, func(name string, r *reader) {
		switch name {
		case "BootstrapMethods":
			bootstraps = k.bootstrapMethods(r)
		case "EnclosingMethod":
			k.want(r.u2(), TagClass)
			k.optional(r.u2(), TagNameAndType)
		case "InnerClasses":
			k.innerClasses(r)
		case "NestHost", "NestMembers":
			if inNest {
				k.fail("Conflicting NestHost and NestMembers attributes")
			}
			if inNest = true; name == "NestHost" {
				k.want(r.u2(), TagClass)
			} else {
				k.classList(r)
			}
		case "PermittedSubclasses":
			if k.Flags.Has(AccFinal) {
				k.fail("PermittedSubclasses attribute in final class")
			}
			k.classList(r)
		case "Record":
			for _, component := range k.readRecord(r) {
				k.field(component.Name, component.Descriptor)
				k.attributes(component.Attributes, inComponent, nil)
			}
		}
	})
	if bootstraps < k.bootstraps {
		k.fail("Missing bootstrap method %d", k.bootstraps-1)
	}
}

func (k *checker) bootstrapMethods(r *reader) (count int) {
	methods := readBootstrapMethods(r)
	for _, m := range methods {
		k.want(m.Handle, TagMethodHandle)
		for _, arg := range m.Args {
			if !k.Tag(arg).Loadable() {
				k.fail("Bootstrap argument %d has bad constant type", arg)
			}
		}
	}
	return len(methods)
}

func (k *checker) innerClasses(r *reader) {
	seen := map[[4]uint16]bool{}
	for n := r.u2(); n > 0 && k.err == nil; n-- {
		inner, outer := k.want(r.u2(), TagClass), k.optional(r.u2(), TagClass)
		name, flags := k.optional(r.u2(), TagUTF8), r.u2()
		k.classModifiers(k.classFlags(Flags(flags)))
		entry := [4]uint16{inner, outer, name, flags}
		switch {
		case inner == outer:
			k.fail("Class is both outer and inner class")
		case Dimensions(k.ClassName(outer)) > 0:
			k.fail("Outer class is an array class in InnerClasses attribute")
		case seen[entry] && k.Major >= Java5:
			k.fail("Duplicate entry in InnerClasses")
		}
		seen[entry] = true
	}
	if k.Major < Java5 { // old compilers left bytes over
		r.bytes(r.left())
	}
}

// constantTags gives the tag of the initial value of each type of field that can have one.
var constantTags = map[string]Tag{
	"B": TagInteger, "C": TagInteger, "I": TagInteger, "S": TagInteger, "Z": TagInteger,
	"D": TagDouble, "F": TagFloat, "J": TagLong, "Ljava/lang/String;": TagString,
}

func (k *checker) fieldAttributes(m *Member) {
	k.attributes(m.Attributes, inField, func(_ string, constantValue *reader) {
		if !m.Flags.Has(AccStatic) { // a JVM ignores it
			constantValue.bytes(constantValue.left())
		} else if tag := k.Tag(constantValue.u2()); tag == TagNone || tag != constantTags[m.Descriptor] {
			k.fail("Inconsistent constant value type of field %s", m.Name)
		}
	})
}

func (k *checker) methodAttributes(m *Member) {
	k.attributes(m.Attributes, inMethod, func(name string, r *reader) {
		if name == "Exceptions" {
			k.classList(r)
		} else { // MethodParameters, whose content reflection checks
			r.bytes(4 * int(r.u1()))
		}
	})
	switch hasCode, needsCode := m.Find("Code") != nil, !m.Flags.Has(AccNative|AccAbstract); {
	case hasCode && !needsCode:
		k.fail("Code attribute in native or abstract method %s", m.Name)
	case needsCode && !hasCode:
		k.fail("Absent Code attribute in method %s that is not native or abstract", m.Name)
	case hasCode:
		k.code(m)
	}
}
