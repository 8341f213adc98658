package fdlibm

import "math"

// Sin is StrictMath.sin.
func Sin(x float64) float64 { return sinFrom(x, 0) }

// Cos is StrictMath.cos.
func Cos(x float64) float64 { return sinFrom(x, 1) }

// sinFrom is the sine of x plus a number of quarter turns.
func sinFrom(x float64, quarters int) float64 {
	if high(x) >= infHigh {
		return nan()
	}
	n, y, tail := reduce(x)
	switch (n + quarters) & 3 {
	case 0:
		return sinKernel(y, tail, high(x) > quarterPiHigh)
	case 1:
		return cosKernel(y, tail)
	case 2:
		return -sinKernel(y, tail, true)
	}
	return -cosKernel(y, tail)
}

// Tan is StrictMath.tan.
func Tan(x float64) float64 {
	if high(x) >= infHigh {
		return nan()
	}
	n, y, tail := reduce(x)
	return tanKernel(y, tail, n&1 == 1)
}

// sinKernel is sin(x+tail) for |x| up to about pi/4. An argument that was not reduced has no tail,
// and its sum is rounded in another order.
func sinKernel(x, tail float64, reduced bool) float64 {
	const s1 = -0x1.5555555555549p-3
	if high(x) < 0x3e400000 { // 2^-27
		return x
	}
	z := mul(x, x)
	cube := mul(z, x)
	r := poly5(z, 0x1.111111110f8a6p-7, -0x1.a01a019c161d5p-13, 0x1.71de357b1fe7dp-19,
		-0x1.ae5e68a2b9cebp-26, 0x1.5d93a5acfd57cp-33)
	if !reduced {
		return x + mul(cube, s1+mul(z, r))
	}
	return x - ((mul(z, mul(0.5, tail)-mul(cube, r)) - tail) - mul(cube, s1))
}

// cosKernel is cos(x+tail) for |x| up to about pi/4.
func cosKernel(x, tail float64) float64 {
	h := high(x)
	if h < 0x3e400000 { // 2^-27
		return 1
	}
	z := mul(x, x)
	r := mul(z, poly6(z, 0x1.555555555554cp-5, -0x1.6c16c16c15177p-10, 0x1.a01a019cb159p-16,
		-0x1.27e4f809c52adp-22, 0x1.1ee9ebdb4b1c4p-29, -0x1.8fae9be8838d4p-37))
	// Taking q from both 1 and z/2 is exact, and keeps the final subtraction small.
	var q float64
	switch {
	case h > 0x3fe90000: // 0.78125
		q = 0.28125
	case h >= 0x3fd33333: // 0.3
		q = fromHigh(h - 0x00200000)
	}
	return (1 - q) - ((mul(0.5, z) - q) - (mul(z, r) - mul(x, tail)))
}

// tanKernel is tan(x+tail), or -1 over it if inverted, for |x| up to about pi/4.
func tanKernel(x, tail float64, inverted bool) float64 {
	h, original := high(x), x
	if h < 0x3e300000 { // 2^-28
		if !inverted {
			return x
		}
		return negativeReciprocal(x, tail)
	}
	mirrored := h >= 0x3fe59428 // 0.6744: the polynomial is taken at pi/4 - |x|
	if mirrored {
		x, tail = (math.Pi/4-math.Abs(x))+(halfPiTail/2-flip(tail, x)), 0
	}
	z := mul(x, x)
	w := mul(z, z)
	odd := poly6(w, 0x1.111111110fe7ap-3, 0x1.664f48406d637p-6, 0x1.d6d22c9560328p-9,
		0x1.344d8f2f26501p-11, 0x1.47e88a03792a6p-14, -0x1.375cbdb605373p-16)
	even := mul(z, poly6(w, 0x1.ba1ba1bb341fep-5, 0x1.226e3e96e8493p-7, 0x1.7dbc8fee08315p-10,
		0x1.026f71a8d1068p-12, 0x1.2b80f32f0a7e9p-14, 0x1.b2a7074bf7ad4p-16))
	cube := mul(z, x)
	r := tail + mul(z, mul(cube, odd+even)+tail)
	r += mul(0x1.5555555555563p-2, cube)
	w = x + r
	switch {
	case mirrored:
		v := 1.0
		if inverted {
			v = -1
		}
		return flip(v-mul(2, x-(mul(w, w)/(w+v)-r)), original)
	case inverted:
		return negativeReciprocal(x, r)
	}
	return w
}

// negativeReciprocal is -1/(x+tail), corrected for the rounding of the sum.
func negativeReciprocal(x, tail float64) float64 {
	w := x + tail
	z := head(w)
	rest := tail - (z - x)
	a := -1 / w
	t := head(a)
	return t + mul(a, (1+mul(t, z))+mul(t, rest))
}
