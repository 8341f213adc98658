package classgen

import (
	"slices"
	"strconv"
	"strings"

	cf "github.com/herago/herago/classfile"
)

// Code assembles a Code attribute. The source is a series of words, separated by
// any spacing: labels, instructions as javap spells them, and directives.
//
//	loop:                              a label
//	iload 4   iinc 4 -1   wide ret 300
//	ifeq loop                          a branch takes a label, or an offset such as +3
//	ldc "a\x20b"   ldc2_w 1L           see Pool.Literal
//	new a/B   newarray 10   multianewarray [[I 2
//	getfield a/B.count I
//	invokevirtual a/B.run (I)V         "interface a/B.run" makes it an interface's method
//	invokedynamic #7                   #7 can stand for any constant, by its index
//	tableswitch 0 ( a b ) default
//	lookupswitch ( 1 a 5 b ) default
//	.catch from to handler a/B         "any" catches everything
//	.frame ( I a/B ) ( J )             the locals and the stack here: I, F, J, D, top, null,
//	                                   this (not yet initialised), new@label, or a class
//	.byte 255
func (c *Class) Code(maxStack, maxLocals uint16, source string, attributes ...Attribute) Attribute {
	// The first pass finds the labels, and the second uses them.
	var a *assembler
	labels := map[string]int{}
	for _, final := range []bool{false, true} {
		a = &assembler{pool: &c.Pool, words: strings.Fields(source), labels: labels, final: final, lastFrame: -1}
		for len(a.words) > 0 {
			a.statement(a.word())
		}
	}
	if len(a.frames) > 0 {
		attributes = append(slices.Clip(attributes), Attribute{"StackMapTable", appendTable(nil, a.frames)})
	}
	content := append(appendU4(U2(maxStack, maxLocals), len(a.code)), a.code...)
	return Attribute{"Code", append(appendTable(content, a.handlers), c.attributes(attributes)...)}
}

var opcodes = func() map[string]cf.Opcode {
	byName := map[string]cf.Opcode{}
	for op := range cf.JsrW + 1 {
		byName[op.String()] = op
	}
	return byName
}()

type assembler struct {
	pool   *Pool
	words  []string
	labels map[string]int
	final  bool

	code             []byte
	handlers, frames [][]byte
	lastFrame        int
}

func (a *assembler) word() string {
	if len(a.words) == 0 {
		panic("classgen: an operand is missing at the end")
	}
	word := a.words[0]
	a.words = a.words[1:]
	return word
}

func (a *assembler) number() int { return must(strconv.Atoi(a.word())) }

// group takes the words between parentheses.
func (a *assembler) group() (words []string) {
	if open := a.word(); open != "(" {
		panic("classgen: expected ( before " + open)
	}
	for word := a.word(); word != ")"; word = a.word() {
		words = append(words, word)
	}
	return words
}

func (a *assembler) label(name string) int {
	pc, ok := a.labels[name]
	if !ok && a.final {
		panic("classgen: no label " + name)
	}
	return pc
}

func (a *assembler) offset(target string, from int) int {
	if offset, err := strconv.Atoi(target); err == nil {
		return offset
	}
	return a.label(target) - from
}

// emit appends a number of size bytes.
func (a *assembler) emit(size, value int) { a.code = append(a.code, appendU4(nil, value)[4-size:]...) }

func (a *assembler) statement(word string) {
	switch {
	case strings.HasSuffix(word, ":"):
		a.labels[word[:len(word)-1]] = len(a.code)
	case word == ".byte":
		a.emit(1, a.number())
	case word == ".catch":
		row := U2(uint16(a.label(a.word())), uint16(a.label(a.word())), uint16(a.label(a.word())))
		var class uint16
		if name := a.word(); name != "any" {
			class = a.pool.ClassRef(name)
		}
		a.handlers = append(a.handlers, append(row, U2(class)...))
	case word == ".frame":
		const fullFrame = 255
		frame := append([]byte{fullFrame}, U2(uint16(len(a.code)-a.lastFrame-1))...)
		a.frames, a.lastFrame = append(a.frames, a.types(a.types(frame))), len(a.code)
	case word == "wide":
		a.emit(1, int(cf.Wide))
		a.instruction(a.word(), 2)
	default:
		a.instruction(word, 1)
	}
}

// types appends a group of stack map types to b.
func (a *assembler) types(b []byte) []byte {
	var rows [][]byte
	for _, word := range a.group() {
		if item := slices.Index([]string{"top", "I", "F", "D", "J", "null", "this"}, word); item >= 0 {
			rows = append(rows, []byte{byte(item)})
		} else if label, ok := strings.CutPrefix(word, "new@"); ok {
			rows = append(rows, append([]byte{byte(cf.ItemUninitialized)}, U2(uint16(a.label(label)))...))
		} else {
			rows = append(rows, append([]byte{byte(cf.ItemObject)}, U2(a.pool.ClassRef(word))...))
		}
	}
	return appendTable(b, rows)
}

func (a *assembler) instruction(mnemonic string, slotSize int) {
	op, ok := opcodes[mnemonic]
	if !ok {
		panic("classgen: no instruction " + mnemonic)
	}
	pc := len(a.code)
	a.emit(1, int(op))
	switch {
	case cf.Iload <= op && op <= cf.Aload, cf.Istore <= op && op <= cf.Astore, op == cf.Ret:
		a.emit(slotSize, a.number())
	case op == cf.Iinc:
		a.emit(slotSize, a.number())
		a.emit(slotSize, a.number())
	case op == cf.Bipush, op == cf.Newarray:
		a.emit(1, a.number())
	case op == cf.Sipush:
		a.emit(2, a.number())
	case op == cf.Ldc:
		a.emit(1, a.constant(a.pool.Literal))
	case op == cf.LdcW, op == cf.Ldc2W:
		a.emit(2, a.constant(a.pool.Literal))
	case op == cf.New, op == cf.Anewarray, op == cf.Checkcast, op == cf.Instanceof:
		a.emit(2, a.constant(a.pool.ClassRef))
	case op == cf.Multianewarray:
		a.emit(2, a.constant(a.pool.ClassRef))
		a.emit(1, a.number())
	case cf.Getstatic <= op && op <= cf.Invokedynamic:
		a.member(op)
	case op == cf.GotoW, op == cf.JsrW:
		a.emit(4, a.offset(a.word(), pc))
	case op.IsBranch():
		a.emit(2, a.offset(a.word(), pc))
	case op.IsSwitch():
		a.switchTable(op, pc)
	}
}

func (a *assembler) constant(add func(word string) uint16) int {
	word := a.word()
	if index, ok := strings.CutPrefix(word, "#"); ok {
		return must(strconv.Atoi(index))
	}
	return int(add(word))
}

func (a *assembler) member(op cf.Opcode) {
	descriptor := ""
	a.emit(2, a.constant(func(word string) uint16 {
		tag := cf.TagMethodref
		switch {
		case word == "interface":
			tag, word = cf.TagInterfaceMethodref, a.word()
		case op == cf.Invokeinterface:
			tag = cf.TagInterfaceMethodref
		case op <= cf.Putfield:
			tag = cf.TagFieldref
		}
		class, name, _ := strings.Cut(word, ".")
		descriptor = a.word()
		return a.pool.Ref(tag, class, name, descriptor)
	}))
	switch op {
	case cf.Invokeinterface:
		a.emit(1, cf.ParamSlots(descriptor)+1)
		a.emit(1, 0)
	case cf.Invokedynamic:
		a.emit(2, 0)
	}
}

func (a *assembler) switchTable(op cf.Opcode, pc int) {
	a.emit(-len(a.code)&3, 0)
	low := 0
	if op == cf.Tableswitch {
		low = a.number()
	}
	cases := a.group()
	a.emit(4, a.offset(a.word(), pc))
	if op == cf.Tableswitch {
		a.emit(4, low)
		a.emit(4, low+len(cases)-1)
	} else {
		a.emit(4, len(cases)/2)
	}
	for _, word := range cases {
		a.emit(4, a.offset(word, pc)) // a key is a number, and so stands for itself
	}
}
