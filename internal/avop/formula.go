package avop

import (
	"errors"
	"math"
	"slices"
	"strings"
)

// A formula is a number, a variable, or an operator with its operands. The zero formula is 0.
type formula struct {
	operator operator
	value    int64 // of a number, or the slot of a variable
	operands *[2]formula
}

type operator uint8

const (
	constant operator = iota
	variable
	equal
	unequal
	atMost
	atLeast
	less
	greater
	plus
	minus
	times
	over
	modulo
)

var marks = [...]string{equal: "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%"}

// levels holds the first operator of each precedence, and then the end of the last.
var levels = [...]operator{equal, plus, times, modulo + 1}

// largest bounds every value, so that a sum cannot overflow.
const largest = 1 << 61

// number reads a literal, or a formula in braces.
func (p *parser) number() formula {
	if !p.accept("{") {
		return formula{value: p.literal()}
	}
	f := p.formula(0, 0)
	p.require("}")
	return f
}

func (p *parser) formula(level, depth int) formula {
	if level == len(levels)-1 {
		return p.operand(depth)
	}
	f := p.formula(level+1, depth)
	for op := levels[level]; op < levels[level+1]; op++ {
		if p.accept(marks[op]) {
			f = formula{operator: op, operands: &[2]formula{f, p.formula(level+1, depth)}}
			op = levels[level] - 1
		}
	}
	return f
}

func (p *parser) operand(depth int) formula {
	p.terms++
	switch b := p.peek(); {
	case depth > MaxNesting:
		p.failf("parentheses nest deeper than the limit of %d", MaxNesting)
	case p.accept("("), p.accept("{"):
		f := p.formula(0, depth+1)
		p.require(map[byte]string{'(': ")", '{': "}"}[b])
		return f
	case isDigit(b):
		return formula{value: p.literal()}
	case isLetter(b):
		name := p.word()
		if slot := slices.Index(p.variables, strings.ToLower(string(name))); slot >= 0 {
			return formula{operator: variable, value: int64(slot)}
		}
		p.failf("%.40s has no value here; give it one with let, or with repeat ... as", name)
	default:
		p.expected("a number or a variable")
	}
	return formula{}
}

// evaluate works a formula out. Division rounds down, so that (s-1)%8 goes round a ring.
func (f *formula) evaluate(values []int64) (int64, error) {
	switch f.operator {
	case constant:
		return f.value, nil
	case variable:
		return values[f.value], nil
	}
	a, err := f.operands[0].evaluate(values)
	if err != nil {
		return 0, err
	}
	b, err := f.operands[1].evaluate(values)
	if err != nil {
		return 0, err
	}
	size := math.Abs(float64(a)) + math.Abs(float64(b))
	if f.operator == times {
		size = math.Abs(float64(a) * float64(b))
	}
	switch {
	case size > largest:
		return 0, errors.New("a formula's value is too large")
	case f.operator >= over && b <= 0:
		return 0, errors.New("a formula divides by zero or less")
	}
	return f.operator.apply(a, b), nil
}

func (o operator) apply(a, b int64) int64 {
	switch o {
	case plus:
		return a + b
	case minus:
		return a - b
	case times:
		return a * b
	case over:
		return (a - modulo.apply(a, b)) / b
	case modulo:
		if a %= b; a < 0 {
			a += b
		}
		return a
	}
	if [...]bool{a == b, a != b, a <= b, a >= b, a < b, a > b}[o-equal] {
		return 1
	}
	return 0
}
