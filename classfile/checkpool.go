package classfile

// want checks that constant i has the given tag, and returns i.
func (k *checker) want(i uint16, tag Tag) uint16 {
	if k.Tag(i) != tag {
		k.fail("Invalid constant pool index %d", i)
	}
	return i
}

// optional is like want, but allows the index 0.
func (k *checker) optional(i uint16, tag Tag) uint16 {
	if i != 0 {
		k.want(i, tag)
	}
	return i
}

func (k *checker) utf8(i uint16) string { return k.UTF8(k.want(i, TagUTF8)) }

func (k *checker) constants() {
	for i := 1; i < k.Len() && k.err == nil; i++ {
		k.checkConstant(uint16(i))
	}
}

// firstVersion holds the tags that not every version has.
var firstVersion = [TagPackage + 1]uint16{
	TagMethodHandle: Java7, TagMethodType: Java7, TagInvokeDynamic: Java7, TagDynamic: Java11,
}

func (k *checker) checkConstant(i uint16) {
	tag := k.Tag(i)
	if k.Major < firstVersion[tag] {
		k.fail("Class file version does not support constant tag %d", tag)
	}
	switch tag {
	case TagUTF8:
		if !validUTF8(k.UTF8(i), k.Major < Java1_4) {
			k.fail("Illegal UTF8 string in constant pool")
		}
	case TagClass:
		k.spelling(k.utf8(k.index(i, tag)), classSyntax)
	case TagString:
		k.utf8(k.index(i, tag))
	case TagMethodType:
		k.spelling(k.utf8(k.index(i, tag)), methodTypeSyntax)
	case TagNameAndType:
		n, d := k.indexes(i, tag)
		if name, descriptor := k.utf8(n), k.utf8(d); isMethodType(descriptor) {
			k.method(name, descriptor)
		} else {
			k.field(name, descriptor)
		}
	case TagFieldref, TagMethodref, TagInterfaceMethodref:
		class, nameAndType := k.indexes(i, tag)
		k.want(class, TagClass)
		if name := k.nameAndType(nameAndType, tag != TagFieldref); tag == TagMethodref && name == "<clinit>" {
			k.fail("Bad method name at constant pool index %d", i)
		}
	case TagDynamic, TagInvokeDynamic:
		bootstrap, nameAndType := k.indexes(i, tag)
		k.nameAndType(nameAndType, tag == TagInvokeDynamic)
		k.bootstraps = max(k.bootstraps, int(bootstrap)+1)
	case TagMethodHandle:
		k.methodHandle(i)
	case TagModule, TagPackage:
		k.fail("Unknown constant tag %d", tag)
	}
}

func isMethodType(descriptor string) bool { return descriptor != "" && descriptor[0] == '(' }

// nameAndType checks that constant i describes a method, or else a field, and returns its name.
func (k *checker) nameAndType(i uint16, method bool) string {
	name, descriptor := k.NameAndType(k.want(i, TagNameAndType))
	if isMethodType(descriptor) != method {
		k.fail(`Member "%s" has illegal signature "%s"`, name, descriptor)
	}
	return name
}

func (k *checker) methodHandle(i uint16) {
	kind, ref := k.MethodHandle(i)
	tag := TagMethodref
	switch kind {
	case RefGetField, RefGetStatic, RefPutField, RefPutStatic:
		k.want(ref, TagFieldref)
		return
	case RefInvokeVirtual, RefNewInvokeSpecial:
	case RefInvokeStatic, RefInvokeSpecial:
		if k.Major >= Java8 && k.Tag(ref) == TagInterfaceMethodref {
			tag = TagInterfaceMethodref
		}
	case RefInvokeInterface:
		tag = TagInterfaceMethodref
	default:
		k.fail("Bad method handle kind at constant pool index %d", i)
	}
	if name := k.Ref(k.want(ref, tag)).Name; (name == "<init>") != (kind == RefNewInvokeSpecial) || name == "<clinit>" {
		k.fail("Bad method name at constant pool index %d", i)
	}
}

// Loadable reports whether a constant of this kind can be an operand of ldc or a bootstrap argument.
func (t Tag) Loadable() bool {
	return TagInteger <= t && t <= TagString || TagMethodHandle <= t && t <= TagDynamic
}
