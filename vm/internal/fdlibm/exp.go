package fdlibm

import "math"

// maxExp is the largest number whose exponential is finite.
const maxExp = 0x1.62e42fefa39efp9

// reduceByLn2 splits x into k*ln(2) + (hi - lo), with the last term at most about ln(2)/2 in size.
func reduceByLn2(x float64) (k int, hi, lo float64) {
	var n float64
	switch h := high(x); {
	case h <= 0x3fd62e42: // ln(2)/2
		return 0, x, 0
	case h < 0x3ff0a2b2: // 3*ln(2)/2
		n = flip(1, x)
	default:
		n = math.Trunc(mul(math.Log2E, x) + flip(0.5, x))
	}
	return int(n), x - mul(n, ln2Head), mul(n, ln2Tail)
}

// Exp is StrictMath.exp.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return nan()
	case x > maxExp:
		return math.Inf(1)
	case x < -0x1.74910d52d3051p9:
		return 0
	case high(x) < 0x3e300000: // 2^-28
		return 1 + x
	}
	k, hi, lo := reduceByLn2(x)
	r := hi - lo
	c := expCorrection(r)
	if k == 0 {
		return 1 - (mul(r, c)/(c-2) - r)
	}
	return scaleDown(1-((lo-mul(r, c)/(2-c))-hi), k)
}

// expCorrection returns the c for which e^r = 1 + r + r*c/(2-c), for small r.
func expCorrection(r float64) float64 {
	z := float64(r * r) // mul, spelt out so that this function is small enough to inline
	return r - mul(z, poly5(z, 0x1.555555555553ep-3, -0x1.6c16c16bebd93p-9, 0x1.1566aaf25de2cp-14,
		-0x1.bbd41c5d26bf1p-20, 0x1.6376972bea4d0p-25))
}

// scaleDown is scale for an x near 1, where the result may be subnormal.
func scaleDown(x float64, k int) float64 {
	if k < -1021 {
		return mul(scale(x, k+1000), 0x1p-1000)
	}
	return scale(x, k)
}

// Expm1 is StrictMath.expm1.
func Expm1(x float64) float64 {
	switch h := high(x); {
	case math.IsNaN(x):
		return nan()
	case x > maxExp:
		return math.Inf(1)
	case x < 0 && h >= 0x4043687a: // 56*ln(2)
		return -1
	case h < 0x3c900000: // 2^-54
		return x
	}
	k, hi, lo := reduceByLn2(x)
	r := hi - lo
	lost := (hi - r) - lo
	half := mul(0.5, r)
	halfSquare := mul(r, half)
	q := poly6(halfSquare, 1, -0x1.11111111110f4p-5, 0x1.a01a019fe5585p-10, -0x1.4ce199eaadbb7p-14,
		0x1.0cfca86e65239p-18, -0x1.afdb76e09c32dp-23)
	t := 3 - mul(q, half)
	e := mul(halfSquare, (q-t)/(6-mul(r, t)))
	if k == 0 {
		return r - (mul(r, e) - halfSquare)
	}
	e = (mul(r, e-lost) - lost) - halfSquare
	// The result is 2^k * (1 + r - e) - 1, summed in the order that loses least for this k.
	switch {
	case k == -1:
		return mul(0.5, r-e) - 0.5
	case k == 1 && r < -0.25:
		return mul(-2, e-(r+0.5))
	case k == 1:
		return 1 + mul(2, r-e)
	case k < 0 || k > 56:
		return scale(1-(e-r), k) - 1
	case k < 20:
		return scale((1-scale(1, -k))-(e-r), k)
	}
	return scale((r-(e+scale(1, -k)))+1, k)
}

// halfExp is e^x / 2 for an x of at least 22, where e^-x no longer counts.
func halfExp(x float64) float64 {
	switch {
	case high(x) < 0x40862e42: // about maxExp
		return mul(0.5, Exp(x))
	case x <= 0x1.633ce8fb9f87dp9: // maxExp + ln(2)
		root := Exp(mul(0.5, x))
		return mul(mul(0.5, root), root)
	}
	return math.Inf(1)
}

// Sinh is StrictMath.sinh.
func Sinh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return nan()
	case size < 0x1p-28:
		return x
	case size >= 22:
		return flip(halfExp(size), x)
	}
	t := Expm1(size)
	if size < 1 {
		return flip(mul(0.5, mul(2, t)-mul(t, t)/(t+1)), x)
	}
	return flip(mul(0.5, t+t/(t+1)), x)
}

// Cosh is StrictMath.cosh.
func Cosh(x float64) float64 {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return nan()
	case high(x) < 0x3fd62e43: // ln(2)/2
		t := Expm1(size)
		w := 1 + t
		return 1 + mul(t, t)/(w+w)
	case size < 22:
		t := Exp(size)
		return mul(0.5, t) + 0.5/t
	default:
		return halfExp(size)
	}
}

// Tanh is StrictMath.tanh.
func Tanh(x float64) float64 {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return nan()
	case size < 0x1p-55:
		return x
	case size < 1:
		t := Expm1(mul(-2, size))
		return flip(-t/(t+2), x)
	case size < 22:
		return flip(1-2/(Expm1(mul(2, size))+2), x)
	}
	return flip(1, x)
}
