package classgen

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/herago/herago/classfile"
)

// A Pool is a constant pool under construction. Its methods return the index of
// a constant, which they add unless it is there.
type Pool struct {
	data    []byte
	last    uint16
	indexes map[string]uint16
}

// Constant takes any constant, as its tag and the bytes after that.
func (p *Pool) Constant(tag classfile.Tag, body []byte) uint16 {
	entry := append([]byte{byte(tag)}, body...)
	if index, ok := p.indexes[string(entry)]; ok {
		return index
	}
	if p.indexes == nil {
		p.indexes = map[string]uint16{}
	}
	index := p.last + 1
	p.data, p.last, p.indexes[string(entry)] = append(p.data, entry...), index, index
	if tag == classfile.TagLong || tag == classfile.TagDouble {
		p.last++
	}
	return index
}

// UTF8 takes text that is in modified UTF-8 already.
func (p *Pool) UTF8(s string) uint16 {
	return p.Constant(classfile.TagUTF8, append(U2(uint16(len(s))), s...))
}

// ClassRef takes an internal name or an array descriptor.
func (p *Pool) ClassRef(name string) uint16 { return p.Constant(classfile.TagClass, U2(p.UTF8(name))) }

// NameAndType takes a member's name and descriptor.
func (p *Pool) NameAndType(name, descriptor string) uint16 {
	return p.Constant(classfile.TagNameAndType, U2(p.UTF8(name), p.UTF8(descriptor)))
}

// Ref takes a reference to a field or a method.
func (p *Pool) Ref(tag classfile.Tag, class, name, descriptor string) uint16 {
	return p.Constant(tag, U2(p.ClassRef(class), p.NameAndType(name, descriptor)))
}

// Literal takes 1, 1L, 1.5F, 1.5D, "text" with Go's escapes, or a/B.class.
func (p *Pool) Literal(s string) uint16 {
	if class, ok := strings.CutSuffix(s, ".class"); ok {
		return p.ClassRef(class)
	}
	switch number, be := s[:len(s)-1], binary.BigEndian; s[len(s)-1] {
	case '"':
		return p.Constant(classfile.TagString, U2(p.UTF8(classfile.FromText(must(strconv.Unquote(s))))))
	case 'L':
		return p.Constant(classfile.TagLong, be.AppendUint64(nil, uint64(must(strconv.ParseInt(number, 10, 64)))))
	case 'F':
		return p.Constant(classfile.TagFloat, be.AppendUint32(nil, math.Float32bits(float32(must(strconv.ParseFloat(number, 32))))))
	case 'D':
		return p.Constant(classfile.TagDouble, be.AppendUint64(nil, math.Float64bits(must(strconv.ParseFloat(number, 64)))))
	}
	return p.Constant(classfile.TagInteger, appendU4(nil, must(strconv.Atoi(s))))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic("classgen: " + err.Error())
	}
	return value
}
