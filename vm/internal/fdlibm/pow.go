package fdlibm

import "math"

// Pow is StrictMath.pow. It takes log2|x| in two parts, multiplies by y, and raises 2 to that.
func Pow(x, y float64) float64 {
	size := math.Abs(x)
	switch {
	case y == 0:
		return 1
	case math.IsNaN(x) || math.IsNaN(y) || size == 1 && math.IsInf(y, 0):
		return nan()
	case y == 1:
		return x
	case y == -1:
		return 1 / x
	case y == 2:
		return x * x
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	}
	sign := 1.0
	if math.Signbit(x) {
		if y != math.Trunc(y) && size != 0 && size <= math.MaxFloat64 {
			return nan()
		} else if math.Abs(y) < 1<<53 && y == math.Trunc(y) && int64(y)&1 != 0 {
			sign = -1
		}
	}
	hugePower := high(y) > 0x41e00000 // 2^31
	switch {
	case size == 1:
		return sign
	case size == 0 || size > math.MaxFloat64 || math.IsInf(y, 0) || hugePower && (high(x) < 0x3fefffff || high(x) > 0x3ff00000):
		if size > 1 == (y > 0) {
			return sign * math.Inf(1)
		}
		return sign * 0
	}
	var hi, lo float64
	if hugePower {
		hi, lo = log2NearOne(size - 1)
	} else {
		hi, lo = log2Split(size)
	}
	return sign * exp2Split(mul(head(y), hi), mul(y-head(y), hi)+mul(y, lo))
}

// log2NearOne is log2Split of 1+t, for t below 2^-20 in size.
func log2NearOne(t float64) (hi, lo float64) {
	w := mul(mul(t, t), 0.5-mul(t, 1.0/3-mul(t, 0.25)))
	u, v := mul(0x1.715476p0, t), mul(t, 0x1.4ae0bf85ddf44p-26)-mul(w, math.Log2E)
	hi = head(u + v)
	return hi, v - (hi - u)
}

// log2Split returns log2(x) as a sum whose first term has only 21 bits, for finite x above zero.
func log2Split(x float64) (hi, lo float64) {
	x, exponent := normalise(x)
	// Expand about 1 or 1.5, whichever is nearer; above sqrt(3), halve x and take 1.
	centre, centreHi, centreLo, bias := 1.0, 0.0, 0.0, 0
	if fraction := high(x) & 0xfffff; fraction >= 0xbb67a {
		x, exponent = mul(x, 0.5), exponent+1
	} else if fraction > 0x3988e {
		centre, centreHi, centreLo, bias = 1.5, 0x1.2b8034p-1, 0x1.cfdeb43cfd006p-27, 1<<18
	}
	// s = (x-centre)/(x+centre) = sHi + sLo
	difference, inverse := x-centre, 1/(x+centre)
	s := mul(difference, inverse)
	sHi, sumHi := head(s), fromHigh(high(x)>>1|0x20000000+0x00080000+bias)
	sLo := mul(inverse, (difference-mul(sHi, sumHi))-mul(sHi, x-(sumHi-centre)))
	// ln(x/centre) = 2/3 * s * (3 + s^2 + r)
	z := mul(s, s)
	r := mul(mul(z, z), poly6(z, 0x1.3333333333303p-1, 0x1.b6db6db6fabffp-2, 0x1.55555518f264dp-2,
		0x1.17460a91d4101p-2, 0x1.d864a93c9db65p-3, 0x1.a7e284a454eefp-3))
	r += mul(sLo, sHi+s)
	z = mul(sHi, sHi)
	seriesHi := head(3 + z + r)
	u, v := mul(sHi, seriesHi), mul(sLo, seriesHi)+mul(r-((seriesHi-3)-z), s)
	productHi := head(u + v)
	// Times 2/(3 ln 2), in two parts.
	logHi := mul(0x1.ec709ep-1, productHi)
	logLo := mul(-0x1.e2fe0145b01f5p-28, productHi) + mul(v-(productHi-u), 0x1.ec709dc3a03fdp-1) + centreLo
	n := float64(exponent)
	hi = head(((logHi + logLo) + centreHi) + n)
	return hi, logLo - (((hi - n) - centreHi) - logHi)
}

// exp2Split returns 2 to the power hi+lo.
func exp2Split(hi, lo float64) float64 {
	var n float64
	switch sum := lo + hi; {
	case sum > 1024 || sum == 1024 && lo+8.0085662595372944372e-17 > sum-hi:
		return math.Inf(1)
	case sum < -1075 || sum == -1075 && lo <= sum-hi:
		return 0
	case high(sum) > 0x3fe00000: // 1/2
		n = math.Trunc(head(sum) + flip(0.5, sum))
		hi -= n
	}
	t := head(lo + hi)
	u, v := mul(t, 0x1.62e43p-1), mul(lo-(t-hi), math.Ln2)+mul(t, -0x1.05c610ca86c39p-29)
	z := u + v
	lost := v - (z - u)
	c := expCorrection(z)
	return scaleDown(1-((mul(z, c)/(c-2)-(lost+mul(z, lost)))-z), int(n))
}
