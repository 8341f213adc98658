package avop

import (
	"bytes"
	"fmt"
	"math"
	"unicode"
	"unicode/utf8"
)

// A cursor reads the words of one line. After its first fault it is at the end
// of the line, so callers need test for a fault only once.
type cursor struct {
	rest  []byte
	line  int32
	fault *Fault
}

func (c *cursor) failf(format string, args ...any) {
	if c.fault == nil {
		c.fault = syntaxf(c.line, format, args...)
	}
	c.rest = nil
}

func (c *cursor) expected(what string) {
	found := "the end of the line"
	if !c.done() {
		found = fmt.Sprintf("%.40q", bytes.Fields(c.rest)[0])
	}
	c.failf("expected %s, but found %s", what, found)
}

// peek skips spaces and a comment. It returns the next byte, or '\n' at the end.
func (c *cursor) peek() byte {
	for len(c.rest) > 0 && c.rest[0] != '#' {
		if b := c.rest[0]; b > ' ' && b < utf8.RuneSelf {
			return b
		}
		r, size := utf8.DecodeRune(c.rest)
		if !unicode.IsSpace(r) && r != '\uFEFF' {
			return c.rest[0]
		}
		c.rest = c.rest[size:]
	}
	return '\n'
}

func (c *cursor) done() bool { return c.peek() == '\n' }

// accept consumes a mark if it comes next.
func (c *cursor) accept(mark string) bool {
	if c.peek() != mark[0] || len(c.rest) < len(mark) || string(c.rest[:len(mark)]) != mark {
		return false
	}
	c.rest = c.rest[len(mark):]
	return true
}

func (c *cursor) require(mark string) {
	if !c.accept(mark) {
		c.expected(`"` + mark + `"`)
	}
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }
func isDigit(b byte) bool  { return '0' <= b && b <= '9' }

// word consumes letters, digits and underscores.
func (c *cursor) word() []byte {
	c.peek()
	n := 0
	for n < len(c.rest) && (isLetter(c.rest[n]) || isDigit(c.rest[n]) || c.rest[n] == '_') {
		n++
	}
	word := c.rest[:n]
	c.rest = c.rest[n:]
	return word
}

// is reports whether a word is the given one, in any letter case.
func is(word []byte, name string) bool {
	if len(word) != len(name) {
		return false
	}
	for i, b := range word {
		if b|0x20 != name[i]|0x20 {
			return false
		}
	}
	return true
}

// acceptPrefix consumes the given letters if the next word starts with them.
func (c *cursor) acceptPrefix(letters string) bool {
	if c.peek(); len(c.rest) < len(letters) || !is(c.rest[:len(letters)], letters) {
		return false
	}
	c.rest = c.rest[len(letters):]
	return true
}

// text consumes all up to the next space or comment.
func (c *cursor) text() []byte {
	c.peek()
	n := bytes.IndexFunc(c.rest, func(r rune) bool { return r == '#' || unicode.IsSpace(r) })
	if n < 0 {
		n = len(c.rest)
	}
	text := c.rest[:n]
	c.rest = c.rest[n:]
	return text
}

// literal consumes a decimal or hexadecimal number. A leading zero does not make it octal.
func (c *cursor) literal() (n int64) {
	if !isDigit(c.peek()) {
		c.expected("a whole number that is not negative, or a {formula}")
		return 0
	}
	word := c.word()
	digits, base := word, int64(10)
	if len(word) > 2 && is(word[:2], "0x") {
		digits, base = word[2:], 16
	}
	for _, b := range digits {
		digit := int64(b - '0')
		if !isDigit(b) {
			digit = int64(b|0x20-'a') + 10
		}
		switch {
		case digit >= base:
			c.failf("%.40q is not a number; write it in decimal, or in hexadecimal after 0x, with no unit", word)
		case n > math.MaxInt64>>5:
			c.failf("%.40s is too large", word)
		}
		n = n*base + digit
	}
	return n
}
