package fdlibm

import (
	"math"
	"slices"
)

const (
	quarterPiHigh = 0x3fe921fb
	halfPiTail    = 0x1.1a62633145c07p-54 // pi/2 less its nearest float64
)

// halfPiParts holds pi/2 as three pieces of 33 bits, each with all that follows it, rounded.
var halfPiParts = [3]struct{ piece, rest float64 }{
	{0x1.921fb544p0, 0x1.0b4611a626331p-34},
	{0x1.0b4611a6p-34, 0x1.3198a2e037073p-69},
	{0x1.3198a2ep-69, 0x1.b839a252049c1p-104},
}

// reduce splits a finite x into n*pi/2 + y + tail, with |y| up to about pi/4. Only the lowest two
// bits of n are meaningful.
func reduce(x float64) (n int, y, tail float64) {
	switch h := high(x); {
	case h <= quarterPiHigh:
		return 0, x, 0
	case h < 0x4002d97c: // 3*pi/4
		part := halfPiParts[0]
		z := math.Abs(x) - part.piece
		if h == 0x3ff921fb { // so near pi/2 that the first piece cancels
			part = halfPiParts[1]
			z -= part.piece
		}
		n, y = 1, z-part.rest
		tail = (z - y) - part.rest
	case h <= 0x413921fb: // 2^19 * pi/2
		n, y, tail = reduceMedium(math.Abs(x))
	default:
		n, y, tail = reduceLarge(math.Abs(x))
	}
	if x < 0 {
		return -n, -y, -tail
	}
	return n, y, tail
}

// reduceMedium subtracts further pieces of pi/2 for as long as too many bits cancel.
func reduceMedium(x float64) (n int, y, tail float64) {
	turns := math.Trunc(mul(x, 2/math.Pi) + 0.5)
	n = int(turns)
	r := x - mul(turns, halfPiParts[0].piece)
	w := mul(turns, halfPiParts[0].rest)
	y = r - w
	if n >= 32 || high(x) == high(mul(turns, math.Pi/2)) {
		for i, spare := range [...]int{16, 49} {
			if high(x)>>20-high(y)>>20 <= spare {
				break
			}
			part, before := halfPiParts[i+1], r
			w = mul(turns, part.piece)
			r = before - w
			w = mul(turns, part.rest) - ((before - r) - w)
			y = r - w
		}
	}
	return n, y, (r - y) - w
}

// twoOverPi holds the fraction 2/pi in base 2^24.
var twoOverPi = [...]int32{
	0xA2F983, 0x6E4E44, 0x1529FC, 0x2757D1, 0xF534DD, 0xC0DB62, 0x95993C, 0x439041, 0xFE5163,
	0xABDEBB, 0xC561B7, 0x246E3A, 0x424DD2, 0xE00649, 0x2EEA09, 0xD1921C, 0xFE1DEB, 0x1CB129,
	0xA73EE8, 0x8235F5, 0x2EBB44, 0x84E99C, 0x7026B4, 0x5F7E41, 0x3991D6, 0x398353, 0x39F49C,
	0x845F8B, 0xBDF928, 0x3B1FF8, 0x97FFDE, 0x05980F, 0xEF2F11, 0x8B5A0A, 0x6D1F6D, 0x367ECF,
	0x27CB09, 0xB74F46, 0x3F669E, 0x5FEA2D, 0x7527BA, 0xC7EBE5, 0xF17B3D, 0x0739F7, 0x8A5292,
	0xEA6BFB, 0x5FB11F, 0x8D5D08, 0x560330, 0x46FC7B, 0x6BABF0, 0xCFBC20, 0x9AF436, 0x1DA9E3,
	0x91615E, 0xE61B08, 0x659985, 0x5F14A0, 0x68408D, 0xFFD880, 0x4D7327, 0x310606, 0x1556CA,
	0x73A8C9, 0x60E27B, 0xC08C6B,
}

// halfPiDigits holds pi/2 as pieces of 24 bits.
var halfPiDigits = [...]float64{0x1.921fb4p0, 0x1.4442dp-24, 0x1.846988p-48, 0x1.8cc516p-72, 0x1.01b838p-96}

// maxDigits bounds the digits of x*2/pi that any float64 needs.
const maxDigits = 20

// A fraction is what is left of x*2/pi after taking the nearest integer. It is
// ±(lead + the sum of digits[i] * 2^(exp - 24*(i+1))), over the first count digits.
type fraction struct {
	whole    int
	negative bool
	lead     float64
	digits   [maxDigits]int32
	count    int
}

// reduceLarge is Payne and Hanek's reduction: it multiplies x by just those digits of 2/pi that
// bear on the fraction, and takes more of them for as long as the fraction's leading digits cancel.
func reduceLarge(x float64) (n int, y, tail float64) {
	const minDigits = 4
	top := high(x)>>20 - 1046
	var pieces [3]float64
	for i, z := 0, scale(x, -top); i < len(pieces); i++ {
		pieces[i] = math.Trunc(z)
		z = mul(z-pieces[i], 0x1p24)
	}
	skip := max(0, (top-3)/24)
	exp := top - 24*(skip+1)

	f := multiply(pieces, skip, exp, minDigits)
	for f.lead == 0 {
		zeros := slices.IndexFunc(f.digits[:], func(d int32) bool { return d != 0 })
		if zeros+minDigits < f.count {
			break
		}
		f = multiply(pieces, skip, exp, zeros+minDigits+1)
	}
	y, tail = f.radians(exp)
	if f.negative {
		return f.whole, -y, -tail
	}
	return f.whole, y, tail
}

// multiply forms count digits of the product of x's pieces and the digits of 2/pi from skip on.
func multiply(pieces [3]float64, skip, exp, count int) fraction {
	column := func(i int) (sum float64) {
		for j, piece := range pieces {
			if k := skip + i - j; k >= 0 {
				sum += mul(piece, float64(twoOverPi[k]))
			}
		}
		return sum
	}
	f := fraction{count: count}
	z := column(count)
	for i := count - 1; i >= 0; i-- {
		carry := math.Trunc(mul(z, 0x1p-24))
		f.digits[i] = int32(z - mul(carry, 0x1p24))
		z = column(i) + carry
	}
	z = math.Ldexp(z, exp)
	z -= mul(8, math.Floor(mul(z, 0.125)))
	f.whole = int(z)
	f.lead = z - float64(f.whole)

	// A positive exponent leaves some bits of the integer in the first digit.
	mask := int32(1)<<(24-max(exp, 0)) - 1
	f.whole += int(f.digits[0] >> (24 - max(exp, 0)))
	f.digits[0] &= mask
	if f.negative = f.lead >= 0.5 || exp >= 0 && f.digits[0] > mask/2; !f.negative {
		return f
	}
	f.whole++
	var borrow int32
	for i := count - 1; i >= 0; i-- {
		d := -f.digits[i] - borrow
		f.digits[i], borrow = d&0xffffff, d>>31&1
	}
	f.digits[0] &= mask
	if exp < 0 {
		f.lead = 1 - f.lead - math.Ldexp(float64(borrow), exp)
	}
	return f
}

// radians multiplies the size of f by pi/2.
func (f *fraction) radians(exp int) (y, tail float64) {
	terms := make([]float64, 0, maxDigits+2)
	if f.lead != 0 {
		upper := math.Ldexp(math.Trunc(math.Ldexp(f.lead, -exp-24)), exp+24)
		if upper != 0 {
			terms = append(terms, upper)
		}
		terms = append(terms, f.lead-upper)
	}
	for i, d := range f.digits[:f.count] {
		terms = append(terms, math.Ldexp(float64(d), exp-24*(i+1)))
	}
	for f.lead == 0 && terms[len(terms)-1] == 0 {
		terms = terms[:len(terms)-1]
	}
	var sums [maxDigits + 2]float64
	for i := range terms {
		for k, digit := range halfPiDigits[:min(i+1, len(halfPiDigits))] {
			sums[i] += mul(digit, terms[i-k])
		}
	}
	for i := len(terms) - 1; i >= 0; i-- {
		y += sums[i]
	}
	tail = sums[0] - y
	for _, s := range sums[1:len(terms)] {
		tail += s
	}
	return y, tail
}
