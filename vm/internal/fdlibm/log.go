package fdlibm

import "math"

// The natural logarithm of 2, split so that the head's product with an exponent is exact.
const (
	ln2Head = 0x1.62e42feep-1
	ln2Tail = 0x1.a39ef35793c76p-33
)

// The coefficients of (log(1+s) - log(1-s) - 2s) / s, in powers of s squared.
const (
	lg1 = 0x1.5555555555593p-1
	lg2 = 0x1.999999997fa04p-2
	lg3 = 0x1.2492494229359p-2
	lg4 = 0x1.c71c51d8e78afp-3
	lg5 = 0x1.7466496cb03dep-3
	lg6 = 0x1.39a09d078c69fp-3
	lg7 = 0x1.2f112df3e5244p-3
)

// logOfEdge is the logarithm, in any base, of an x that is not both positive and finite.
func logOfEdge(x float64) (y float64, isEdge bool) {
	switch {
	case x == 0:
		return math.Inf(-1), true
	case !(x > 0):
		return nan(), true
	}
	return x, x > math.MaxFloat64
}

// normalise splits a positive finite x into m * 2^k, with m in [1, 2).
func normalise(x float64) (m float64, k int) {
	if high(x) < 0x00100000 {
		x, k = x*0x1p54, -54
	}
	exponent := high(x)>>20 - 1023
	return scale(x, -exponent), k + exponent
}

// Log is StrictMath.log.
func Log(x float64) float64 {
	if y, isEdge := logOfEdge(x); isEdge {
		return y
	}
	m, k := normalise(x)
	bits := high(m) & 0xfffff
	if bits >= 0x6a09c { // the square root of 2
		m, k = scale(m, -1), k+1
	}
	f := m - 1
	whole, tail := mul(float64(k), ln2Head), mul(float64(k), ln2Tail)
	if (bits+2)&0xfffff < 3 { // |f| < 2^-20
		r := mul(mul(f, f), 0.5-mul(1.0/3, f))
		return whole - ((r - tail) - f)
	}
	s := f / (2 + f)
	z := mul(s, s)
	w := mul(z, z)
	r := mul(z, poly4(w, lg1, lg3, lg5, lg7)) + mul(w, poly3(w, lg2, lg4, lg6))
	if bits >= 0x6147a && bits <= 0x6b851 {
		halfSquare := mul(mul(0.5, f), f)
		return whole - ((halfSquare - (mul(s, halfSquare+r) + tail)) - f)
	}
	return whole - ((mul(s, f-r) - tail) - f)
}

// Log10 is StrictMath.log10.
func Log10(x float64) float64 {
	if y, isEdge := logOfEdge(x); isEdge {
		return y
	}
	m, k := normalise(x)
	if k < 0 {
		m, k = scale(m, -1), k+1
	}
	z := mul(float64(k), 0x1.9fef311f12b36p-42) + mul(0x1.bcb7b1526e50ep-2, Log(m))
	return z + mul(float64(k), 0x1.34413509f6p-2)
}

// Log1p is StrictMath.log1p.
func Log1p(x float64) float64 {
	if y, isEdge := logOfEdge(1 + x); isEdge {
		return y
	}
	h := high(x)
	switch {
	case h < 0x3c900000: // 2^-54
		return x
	case h < 0x3e200000: // 2^-29
		return x - mul(mul(x, x), 0.5)
	}
	// 1+x is (1+f) * 2^k, and lost makes up for the rounding of that sum.
	f, k, lost, tiny := x, 0, 0.0, false
	if x > 0 && h >= 0x3fda827a || x < 0 && h > 0x3fd2bec3 { // outside about (-0.2929, 0.41422)
		u := x
		if h < 0x43400000 { // 2^53
			u = 1 + x
			if u >= 2 {
				lost = (1 - (u - x)) / u
			} else {
				lost = (x - (u - 1)) / u
			}
		}
		u, k = normalise(u)
		bits := high(u) & 0xfffff
		if bits >= 0x6a09e { // the square root of 2
			u, k, bits = scale(u, -1), k+1, (0x100000-bits)>>2
		}
		f, tiny = u-1, bits == 0
	}
	var whole, tail float64
	if k != 0 {
		whole, tail = mul(float64(k), ln2Head), mul(float64(k), ln2Tail)+lost
	}
	halfSquare := mul(mul(0.5, f), f)
	if tiny {
		return whole - ((mul(halfSquare, 1-mul(2.0/3, f)) - tail) - f)
	}
	s := f / (2 + f)
	z := mul(s, s)
	r := mul(z, lg1+mul(z, poly6(z, lg2, lg3, lg4, lg5, lg6, lg7)))
	return whole - ((halfSquare - (mul(s, halfSquare+r) + tail)) - f)
}
