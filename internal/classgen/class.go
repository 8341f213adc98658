// Package classgen assembles class files, including ones for tests that no
// compiler would make. It checks nothing, and panics on source that it cannot read.
package classgen

import (
	"encoding/binary"

	"github.com/herago/herago/classfile"
)

// A Class is a class file under construction.
type Class struct {
	Pool
	Minor, Major uint16
	Flags        classfile.Flags
	Name, Super  string
	Interfaces   []string
	Attributes   []Attribute

	fields, methods [][]byte
}

// An Attribute is a name and its raw content.
type Attribute struct {
	Name    string
	Content []byte
}

// New returns a public class that extends Object. With a version below 50 its
// code needs no stack map frames, and may use jsr.
func New(name string, major uint16) *Class {
	return &Class{Major: major, Flags: classfile.AccPublic | classfile.AccSuper, Name: name, Super: "java/lang/Object"}
}

// Field adds a field.
func (c *Class) Field(flags classfile.Flags, name, descriptor string, attributes ...Attribute) *Class {
	c.fields = append(c.fields, c.member(flags, name, descriptor, attributes))
	return c
}

// Method adds a method. Unless it is abstract or native, pass it the result of [Class.Code].
func (c *Class) Method(flags classfile.Flags, name, descriptor string, attributes ...Attribute) *Class {
	c.methods = append(c.methods, c.member(flags, name, descriptor, attributes))
	return c
}

func (c *Class) member(flags classfile.Flags, name, descriptor string, attributes []Attribute) []byte {
	return append(U2(uint16(flags), c.UTF8(name), c.UTF8(descriptor)), c.attributes(attributes)...)
}

func (c *Class) attributes(all []Attribute) []byte {
	b := U2(uint16(len(all)))
	for _, a := range all {
		b = append(b, U2(c.UTF8(a.Name))...)
		b = append(appendU4(b, len(a.Content)), a.Content...)
	}
	return b
}

// Bytes returns the class file.
func (c *Class) Bytes() []byte {
	var super uint16
	if c.Super != "" {
		super = c.ClassRef(c.Super)
	}
	body := U2(uint16(c.Flags), c.ClassRef(c.Name), super, uint16(len(c.Interfaces)))
	for _, name := range c.Interfaces {
		body = append(body, U2(c.ClassRef(name))...)
	}
	body = append(appendTable(appendTable(body, c.fields), c.methods), c.attributes(c.Attributes)...)
	return append(append(U2(0xCAFE, 0xBABE, c.Minor, c.Major, c.last+1), c.data...), body...)
}

// U2 encodes 16-bit numbers, of which most attributes consist.
func U2(values ...uint16) []byte {
	var b []byte
	for _, v := range values {
		b = binary.BigEndian.AppendUint16(b, v)
	}
	return b
}

func appendU4(b []byte, v int) []byte { return binary.BigEndian.AppendUint32(b, uint32(v)) }

func appendTable(b []byte, rows [][]byte) []byte {
	b = append(b, U2(uint16(len(rows)))...)
	for _, row := range rows {
		b = append(b, row...)
	}
	return b
}
