package classfile

import (
	"unicode/utf16"
	"unicode/utf8"
)

// nextUnit decodes the first UTF-16 unit of s, which is not empty. It gives
// U+FFFD and a size of 1 for a malformed sequence.
func nextUnit(s string) (unit uint16, size int) {
	switch b := uint16(s[0]); {
	case b < 0x80:
		return b, 1
	case b&0xE0 == 0xC0 && len(s) >= 2 && s[1]&0xC0 == 0x80:
		return b&0x1F<<6 | uint16(s[1]&0x3F), 2
	case b&0xF0 == 0xE0 && len(s) >= 3 && s[1]&0xC0 == 0x80 && s[2]&0xC0 == 0x80:
		return b<<12 | uint16(s[1]&0x3F)<<6 | uint16(s[2]&0x3F), 3
	}
	return utf8.RuneError, 1
}

// unitSize returns the length of a unit's shortest encoding.
func unitSize(unit uint16) int {
	switch {
	case unit >= 0x800:
		return 3
	case unit >= 0x80 || unit == 0:
		return 2
	}
	return 1
}

// IsASCII reports whether s has only the bytes 1 to 127, which mean the same
// in modified UTF-8, UTF-8 and Latin-1.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i]-1 >= 0x7F {
			return false
		}
	}
	return true
}

// ToUTF16 decodes modified UTF-8 into Java's chars.
func ToUTF16(modified string) []uint16 {
	units := make([]uint16, 0, len(modified))
	for modified != "" {
		unit, size := nextUnit(modified)
		units, modified = append(units, unit), modified[size:]
	}
	return units
}

// FromUTF16 encodes Java's chars as modified UTF-8.
func FromUTF16(units []uint16) string {
	b := make([]byte, 0, len(units))
	for _, u := range units {
		switch unitSize(u) {
		case 1:
			b = append(b, byte(u))
		case 2:
			b = append(b, 0xC0|byte(u>>6), 0x80|byte(u)&0x3F)
		default:
			b = append(b, 0xE0|byte(u>>12), 0x80|byte(u>>6)&0x3F, 0x80|byte(u)&0x3F)
		}
	}
	return string(b)
}

// Text turns modified UTF-8 into Go text. An unpaired surrogate becomes U+FFFD.
func Text(modified string) string {
	if IsASCII(modified) {
		return modified
	}
	return string(utf16.Decode(ToUTF16(modified)))
}

// FromText turns Go text into modified UTF-8.
func FromText(text string) string {
	if IsASCII(text) {
		return text
	}
	return FromUTF16(utf16.Encode([]rune(text)))
}
