// Package fdlibm computes the functions of java.lang.StrictMath, with the same bits on every host.
//
// The Java specification defines them by the algorithms of fdlibm 5.3, so the polynomials, the
// thresholds and the order of operations here are fdlibm's. It carries this notice:
//
//	Copyright (C) 1993-2004 by Sun Microsystems, Inc. All rights reserved.
//
//	Developed at SunSoft, a Sun Microsystems, Inc. business.
//	Permission to use, copy, modify, and distribute this
//	software is freely granted, provided that this notice
//	is preserved.
//
// Go may fuse a product with a later sum, which rounds once where fdlibm rounds twice, so every
// product goes through mul. Processors disagree about the bits of a NaN, so every NaN result is
// Java's Double.NaN.
package fdlibm

import "math"

// infHigh is the high word of infinity. Those of NaNs are no smaller.
const infHigh = 0x7ff00000

// mul is x*y, rounded before anything else can use it.
func mul(x, y float64) float64 { return float64(x * y) }

// poly3 is a + x*(b + x*c), and so on. Unlike a loop over the coefficients, these inline to straight code.
func poly3(x, a, b, c float64) float64 { return a + mul(x, b+mul(x, c)) }

func poly4(x, a, b, c, d float64) float64 { return a + mul(x, poly3(x, b, c, d)) }

func poly5(x, a, b, c, d, e float64) float64 { return a + mul(x, b+mul(x, poly3(x, c, d, e))) }

func poly6(x, a, b, c, d, e, f float64) float64 { return poly4(x, a, b, c, poly3(x, d, e, f)) }

// high is the upper 32 bits of |x|. All of fdlibm's thresholds are stated on them.
func high(x float64) int { return int(math.Float64bits(x) >> 32 & 0x7fffffff) }

// fromHigh is the number whose upper 32 bits are h and whose others are zero.
func fromHigh(h int) float64 { return math.Float64frombits(uint64(h) << 32) }

// head drops the lower 32 bits of x, so that the product of two heads is exact.
func head(x float64) float64 { return math.Float64frombits(math.Float64bits(x) &^ 0xffffffff) }

// scale is x * 2^k, where both x and the result are normal.
func scale(x float64, k int) float64 {
	return math.Float64frombits(math.Float64bits(x) + uint64(k)<<52)
}

// flip negates y if x is negative, which extends a function of |x| to an odd function.
func flip(y, x float64) float64 {
	if math.Signbit(x) {
		return -y
	}
	return y
}

func nan() float64 { return math.Float64frombits(0x7ff8 << 48) }

// Remainder is StrictMath.IEEEremainder. The result is exact, so no algorithm can differ on it.
func Remainder(x, y float64) float64 {
	if r := math.Remainder(x, y); !math.IsNaN(r) {
		return r
	}
	return nan()
}
