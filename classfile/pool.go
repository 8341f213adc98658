package classfile

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// A Tag is the kind of a constant.
type Tag uint8

// The tags of constants. TagNone is that of an index at which no constant starts.
const (
	TagNone               Tag = 0
	TagUTF8               Tag = 1
	TagInteger            Tag = 3
	TagFloat              Tag = 4
	TagLong               Tag = 5
	TagDouble             Tag = 6
	TagClass              Tag = 7
	TagString             Tag = 8
	TagFieldref           Tag = 9
	TagMethodref          Tag = 10
	TagInterfaceMethodref Tag = 11
	TagNameAndType        Tag = 12
	TagMethodHandle       Tag = 15
	TagMethodType         Tag = 16
	TagDynamic            Tag = 17
	TagInvokeDynamic      Tag = 18
	TagModule             Tag = 19
	TagPackage            Tag = 20
)

// constantSize includes the tag, and leaves out the text of a TagUTF8.
var constantSize = [256]uint8{
	TagUTF8: 3, TagInteger: 5, TagFloat: 5, TagLong: 9, TagDouble: 9, TagClass: 3, TagString: 3,
	TagFieldref: 5, TagMethodref: 5, TagInterfaceMethodref: 5, TagNameAndType: 5, TagMethodHandle: 4,
	TagMethodType: 3, TagDynamic: 5, TagInvokeDynamic: 5, TagModule: 3, TagPackage: 3,
}

// A Pool is a constant pool. Its accessors give zero values for an index that
// is out of range or holds another kind of constant.
type Pool struct {
	data    []byte
	offsets []uint32 // of each constant's tag in data; 0 where there is none
}

func (p *Pool) read(r *reader) error {
	count := int(r.u2())
	if r.short || (count-1)*3 > r.left() {
		return truncated()
	}
	if count == 0 {
		return formatError("Illegal constant pool size 0 in class file")
	}
	data, pos, offsets := r.data, r.pos, make([]uint32, count)
	for i := 1; i < count; i++ {
		if pos+3 > len(data) {
			return truncated()
		}
		offsets[i] = uint32(pos)
		tag := Tag(data[pos])
		switch {
		case tag == TagUTF8:
			pos += int(data[pos+1])<<8 | int(data[pos+2])
		case tag == TagLong || tag == TagDouble:
			if i++; i == count {
				return formatError("Invalid constant pool entry %d in class file", i-1)
			}
		case constantSize[tag] == 0:
			return formatError("Unknown constant tag %d in class file", tag)
		}
		pos += int(constantSize[tag])
	}
	if pos > len(data) {
		return truncated()
	}
	r.pos, p.data, p.offsets = pos, data, offsets
	return nil
}

// Len returns one more than the highest index.
func (p *Pool) Len() int { return len(p.offsets) }

// Tag returns the kind of constant i.
func (p *Pool) Tag(i uint16) Tag {
	if int(i) >= len(p.offsets) || p.offsets[i] == 0 {
		return TagNone
	}
	return Tag(p.data[p.offsets[i]])
}

// noConstant stands in for a missing constant: its numbers are 0, and so are its indexes.
var noConstant [8]byte

// body returns the bytes after the tag of constant i.
func (p *Pool) body(i uint16, tag Tag) []byte {
	if p.Tag(i) != tag {
		return noConstant[:]
	}
	return p.data[p.offsets[i]+1:]
}

func (p *Pool) index(i uint16, tag Tag) uint16 { return binary.BigEndian.Uint16(p.body(i, tag)) }

func (p *Pool) indexes(i uint16, tag Tag) (first, second uint16) {
	both := binary.BigEndian.Uint32(p.body(i, tag))
	return uint16(both >> 16), uint16(both)
}

// UTF8 returns a TagUTF8 constant, in modified UTF-8.
func (p *Pool) UTF8(i uint16) string {
	b := p.body(i, TagUTF8)
	b = b[2 : 2+int(binary.BigEndian.Uint16(b))]
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// ClassName returns a TagClass constant: an internal name, or an array's descriptor.
func (p *Pool) ClassName(i uint16) string { return p.UTF8(p.index(i, TagClass)) }

func (p *Pool) classNames(r *reader) []string {
	return list(r, 2, func() string { return p.ClassName(r.u2()) })
}

// String returns a TagString constant, in modified UTF-8.
func (p *Pool) String(i uint16) string { return p.UTF8(p.index(i, TagString)) }

// Int returns a TagInteger constant.
func (p *Pool) Int(i uint16) int32 { return int32(binary.BigEndian.Uint32(p.body(i, TagInteger))) }

// Long returns a TagLong constant.
func (p *Pool) Long(i uint16) int64 { return int64(binary.BigEndian.Uint64(p.body(i, TagLong))) }

// Float returns a TagFloat constant.
func (p *Pool) Float(i uint16) float32 {
	return math.Float32frombits(binary.BigEndian.Uint32(p.body(i, TagFloat)))
}

// Double returns a TagDouble constant.
func (p *Pool) Double(i uint16) float64 {
	return math.Float64frombits(binary.BigEndian.Uint64(p.body(i, TagDouble)))
}

// NameAndType returns a TagNameAndType constant.
func (p *Pool) NameAndType(i uint16) (name, descriptor string) {
	n, d := p.indexes(i, TagNameAndType)
	return p.UTF8(n), p.UTF8(d)
}

// A Ref is a symbolic reference to a field or a method.
type Ref struct {
	ClassIndex       uint16 // of the TagClass constant that names Class
	Class            string
	Name, Descriptor string
	IsInterface      bool // it is a TagInterfaceMethodref
}

// Ref returns a TagFieldref, TagMethodref or TagInterfaceMethodref constant.
func (p *Pool) Ref(i uint16) Ref {
	tag := p.Tag(i)
	if tag < TagFieldref || tag > TagInterfaceMethodref {
		return Ref{}
	}
	class, nameAndType := p.indexes(i, tag)
	name, descriptor := p.NameAndType(nameAndType)
	return Ref{class, p.ClassName(class), name, descriptor, tag == TagInterfaceMethodref}
}

// A RefKind says what a method handle does with its member.
type RefKind uint8

// The kinds of method handle.
const (
	RefGetField RefKind = iota + 1
	RefGetStatic
	RefPutField
	RefPutStatic
	RefInvokeVirtual
	RefInvokeStatic
	RefInvokeSpecial
	RefNewInvokeSpecial
	RefInvokeInterface
)

// MethodHandle returns a TagMethodHandle constant: its kind, and the index of its [Ref].
func (p *Pool) MethodHandle(i uint16) (kind RefKind, ref uint16) {
	b := p.body(i, TagMethodHandle)
	return RefKind(b[0]), binary.BigEndian.Uint16(b[1:])
}

// MethodType returns the descriptor of a TagMethodType constant.
func (p *Pool) MethodType(i uint16) string { return p.UTF8(p.index(i, TagMethodType)) }

// A Dynamic is a constant or a call site that a bootstrap method computes.
type Dynamic struct {
	Bootstrap        uint16 // index into the class's BootstrapMethods
	Name, Descriptor string
}

// Dynamic returns a TagDynamic or TagInvokeDynamic constant.
func (p *Pool) Dynamic(i uint16) Dynamic {
	tag := p.Tag(i)
	if tag != TagDynamic && tag != TagInvokeDynamic {
		return Dynamic{}
	}
	bootstrap, nameAndType := p.indexes(i, tag)
	name, descriptor := p.NameAndType(nameAndType)
	return Dynamic{bootstrap, name, descriptor}
}
