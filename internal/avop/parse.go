package avop

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/herago/herago/internal/spell"
)

// A field is one of the name=value pairs of an operation.
type field uint8

const (
	mem field = iota
	local
	remote
	size
	tag
	to
	signal
	cycles
	name // this field and those after it are not numbers, and may be left out
	reads
	writes
)

var fieldNames = [...]string{"mem", "local", "remote", "size", "tag", "to", "signal", "cycles", "name", "reads", "writes"}

var fieldsOf = [...][]field{
	LoadMemory: {mem, local, size, tag}, StoreMemory: {local, mem, size, tag}, SendData: {to, local, remote, size, tag},
	WaitDMA: {tag}, WaitData: {tag}, SendSignal: {to, signal}, WaitSignal: {signal}, RunComputation: {name, cycles, reads, writes},
}

type form uint8

const (
	operation form = iota
	let
	repeat
	when
)

// A statement is a line whose formulas have yet to be worked out.
type statement struct {
	form    form
	line    int32
	steps   int64   // a measure of the work of expanding it once
	subject formula // the SPE, the value, the count or the condition
	slot    int     // of the first variable that it, or its block, defines
	body    []statement

	kind   Kind
	fields [name]formula
	name   int32
	ranges []rangeFormula
}

type rangeFormula struct {
	start, size formula
	write       bool
}

const maxVariables = 256

type parser struct {
	cursor
	expander
	variables []string    // those in scope, by slot
	open      []statement // the blocks that have not ended
	held      int         // the lines in them
	current   statement
	terms     int64
	names     map[string]int32
}

// maxHeld limits the lines of a block, which are kept until it ends.
const maxHeld = 1 << 20

// Parse reads a program and expands its repeats. A fault in the text is a *Fault.
func Parse(r io.Reader) (*Program, error) {
	p := &parser{names: map[string]int32{"": 0}}
	p.program = &Program{names: []string{""}}
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, MaxLineBytes), MaxLineBytes)
	lines.Split(splitLines)
	for lines.Scan() {
		p.rest = lines.Bytes()
		if p.line++; p.line == 1 && bytes.IndexByte(p.rest, 0) >= 0 {
			p.failf("the file is UTF-16 or not text; save it as UTF-8")
		} else if p.line == math.MaxInt32 {
			p.failf("there are too many lines")
		} else if !p.done() {
			p.statement()
		}
		if p.fault != nil {
			return nil, p.fault
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, syntaxf(p.line+1, "the line is longer than the limit of %d bytes", MaxLineBytes)
	case err != nil:
		return nil, err
	case len(p.open) > 0:
		return nil, syntaxf(p.open[len(p.open)-1].line, `this block has no "end"`)
	case len(p.program.SPEs) == 0:
		return nil, syntaxf(max(p.line, 1), "the program has no operations")
	}
	return p.program, nil
}

// splitLines ends a line at LF, CRLF or a lone CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	advance, line, err = bufio.ScanLines(data[:min(len(data), 256)], false)
	if advance > 0 && bytes.IndexByte(line, '\r') < 0 {
		return advance, line, err
	}
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && data[i] == '\r' && i+1 < len(data) && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (p *parser) statement() {
	s := &p.current
	*s, p.terms = statement{line: p.line, slot: len(p.variables), ranges: s.ranges[:0]}, 0
	if p.acceptPrefix("spe") {
		p.operation(s)
	} else {
		p.directive(s)
	}
	if !p.done() {
		p.expected("the end of the line")
	}
	s.steps += 1 + p.terms
	switch {
	case p.fault != nil:
	case s.line == p.line && s.form >= repeat:
		if p.open = append(p.open, *s); len(p.open) > MaxNesting {
			p.failf("blocks nest deeper than the limit of %d", MaxNesting)
		}
	case len(p.open) == 0:
		p.held, p.fault = 0, p.expand(s)
	case p.held > maxHeld:
		p.failf("the block has more lines than the limit of %d", maxHeld)
	default:
		block := &p.open[len(p.open)-1]
		block.body = append(block.body, *s)
		s.ranges = nil
		p.held++
	}
}

// directive reads a line that is not an operation. An "end" leaves its whole block in s.
func (p *parser) directive(s *statement) {
	start := p.rest
	switch word := p.word(); {
	case is(word, "let"):
		name := p.word()
		p.require("=")
		s.form, s.subject = let, p.formula(0, 0)
		p.define(name)
	case is(word, "repeat"):
		s.form, s.subject = repeat, p.formula(0, 0)
		if p.acceptPrefix("as") {
			p.define(p.word())
		} else {
			p.variables = append(p.variables, "")
		}
	case is(word, "if"):
		s.form, s.subject = when, p.formula(0, 0)
	case is(word, "end") && len(p.open) == 0:
		p.failf(`this "end" has no "repeat" or "if"`)
	case is(word, "end"):
		*s, p.open = p.open[len(p.open)-1], p.open[:len(p.open)-1]
		p.variables = p.variables[:s.slot]
	default:
		p.rest = start
		p.expected(`an SPE such as "spe0:", or let, repeat, if or end`)
	}
	if len(p.variables) > maxVariables {
		p.failf("there are more variables than the limit of %d", maxVariables)
	}
}

func (p *parser) define(word []byte) {
	name := strings.ToLower(string(word))
	if name == "" || !isLetter(name[0]) {
		p.failf("expected the name of a variable, which starts with a letter")
	} else if slices.Contains(p.variables, name) {
		p.failf("%.40s has a value already", word)
	}
	p.variables = append(p.variables, name)
}

func (p *parser) operation(s *statement) {
	s.subject = p.number()
	p.require(":")
	word := p.word()
	kind := slices.IndexFunc(kindNames, func(name string) bool { return is(word, name) })
	if kind < 0 {
		p.failf("unknown operation %.40q; the nearest is %s", word, spell.Nearest(string(word), kindNames))
		return
	}
	s.kind = Kind(kind)
	fields := fieldsOf[kind]
	var given [len(fieldNames)]bool
	for !p.done() {
		start, word := p.rest, p.word()
		i := slices.IndexFunc(fields, func(f field) bool { return is(word, fieldNames[f]) })
		switch {
		case i < 0:
			p.rest = start
			p.expected("a field of " + usage(s.kind))
		case given[fields[i]] && fields[i] < reads:
			p.failf("%s is given twice", word)
		default:
			given[fields[i]] = true
			p.require("=")
			p.value(s, fields[i])
		}
	}
	for _, f := range fields {
		if f < name && !given[f] {
			p.failf("%s is missing from %s", fieldNames[f], usage(s.kind))
		}
	}
}

func usage(kind Kind) string {
	var names []string
	for _, f := range fieldsOf[kind] {
		names = append(names, fieldNames[f])
	}
	return kind.String() + " (" + strings.Join(names, ", ") + ")"
}

func (p *parser) value(s *statement, f field) {
	switch f {
	case name:
		s.name = p.intern(p.text())
	case reads, writes:
		for more := true; more; more = p.accept(",") {
			start := p.number()
			if !p.accept("+") {
				p.expected("+ and a size, as in " + fieldNames[f] + "=0+16384")
			}
			s.ranges = append(s.ranges, rangeFormula{start, p.number(), f == writes})
		}
	case to:
		p.acceptPrefix("spe")
		fallthrough
	default:
		s.fields[f] = p.number()
	}
}

func (p *parser) intern(text []byte) int32 {
	number, ok := p.names[string(text)]
	switch {
	case len(text) == 0 || bytes.IndexByte(text, '=') >= 0:
		p.failf("name has no value")
	case ok:
	case !utf8.Valid(text) || bytes.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }):
		p.failf("the name %.40q is not printable UTF-8", text)
	default:
		number = int32(len(p.program.names))
		p.program.names = append(p.program.names, string(text))
		p.names[p.program.names[number]] = number
	}
	return number
}
