package fdlibm

import "math"

// arcRatio approximates (asin(s) - s) / s, where z is s squared and at most 1/4.
func arcRatio(z float64) float64 {
	p := mul(z, poly6(z, 0x1.5555555555555p-3, -0x1.4d61203eb6f7dp-2, 0x1.9c1550e884455p-3,
		-0x1.48228b5688f3bp-5, 0x1.9efe07501b288p-11, 0x1.23de10dfdf709p-15))
	return p / poly5(z, 1, -0x1.33a271c8a2d4bp1, 0x1.02ae59c598ac8p1, -0x1.6066c1b8d0159p-1, 0x1.3b8c5b12e9282p-4)
}

// splitRoot is the square root of z as a head and a correction.
func splitRoot(z, root float64) (top, rest float64) {
	top = head(root)
	return top, (z - mul(top, top)) / (root + top)
}

// Asin is StrictMath.asin.
func Asin(x float64) float64 {
	h, size := high(x), math.Abs(x)
	switch {
	case !(size <= 1):
		return nan()
	case size == 1:
		return flip(math.Pi/2, x)
	case h < 0x3e400000: // 2^-27
		return x
	case size < 0.5:
		return x + mul(x, arcRatio(mul(x, x)))
	}
	z := mul(1-size, 0.5)
	s, r := math.Sqrt(z), arcRatio(z)
	if h >= 0x3fef3333 { // 0.975
		return flip(math.Pi/2-(mul(2, s+mul(s, r))-halfPiTail), x)
	}
	top, rest := splitRoot(z, s)
	p := mul(mul(2, s), r) - (halfPiTail - mul(2, rest))
	return flip(math.Pi/4-(p-(math.Pi/4-mul(2, top))), x)
}

// Acos is StrictMath.acos.
func Acos(x float64) float64 {
	size := math.Abs(x)
	switch {
	case !(size <= 1):
		return nan()
	case x == 1:
		return 0
	case x == -1:
		return math.Pi
	case high(x) <= 0x3c600000: // 2^-57
		return math.Pi / 2
	case size < 0.5:
		return math.Pi/2 - (x - (halfPiTail - mul(x, arcRatio(mul(x, x)))))
	}
	z := mul(1-size, 0.5)
	s, r := math.Sqrt(z), arcRatio(z)
	if x < 0 {
		return math.Pi - mul(2, s+(mul(r, s)-halfPiTail))
	}
	top, rest := splitRoot(z, s)
	return mul(2, top+(mul(r, s)+rest))
}

// Atan is StrictMath.atan.
func Atan(x float64) float64 {
	h, t := high(x), math.Abs(x)
	// The result is a known angle, in two parts, plus the arc tangent of a small t.
	var angle, tail float64
	switch {
	case math.IsNaN(x):
		return nan()
	case h >= 0x44100000: // 2^66
		return flip(math.Pi/2, x)
	case h < 0x3e200000: // 2^-29
		return x
	case t < 7.0/16:
		return x - atanExcess(x)
	case t < 11.0/16:
		t, angle, tail = (mul(2, t)-1)/(2+t), 0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56
	case t < 19.0/16:
		t, angle, tail = (t-1)/(t+1), math.Pi/4, halfPiTail/2
	case t < 39.0/16:
		t, angle, tail = (t-1.5)/(1+mul(1.5, t)), 0x1.f730bd281f69bp-1, 0x1.007887af0cbbdp-56
	default:
		t, angle, tail = -1/t, math.Pi/2, halfPiTail
	}
	return flip(angle-((atanExcess(t)-tail)-t), x)
}

// atanExcess approximates t - atan(t) for |t| up to 7/16.
func atanExcess(t float64) float64 {
	z := mul(t, t)
	w := mul(z, z)
	odd := mul(z, poly6(w, 0x1.555555555550dp-2, 0x1.24924920083ffp-3, 0x1.745cdc54c206ep-4,
		0x1.10d66a0d03d51p-4, 0x1.97b4b24760debp-5, 0x1.0ad3ae322da11p-6))
	even := mul(w, poly5(w, -0x1.999999998ebc4p-3, -0x1.c71c6fe231671p-4, -0x1.3b0f2af749a6dp-4,
		-0x1.dde2d52defd9ap-5, -0x1.2b4442c6a6c2fp-5))
	return mul(t, odd+even)
}

// Atan2 is StrictMath.atan2.
func Atan2(y, x float64) float64 {
	left := math.Signbit(x)
	var angle float64 // from the nearer half of the x axis
	switch gap := (high(y) - high(x)) >> 20; {
	case math.IsNaN(x) || math.IsNaN(y):
		return nan()
	case x == 1:
		return Atan(y)
	case y == 0:
	case math.IsInf(x, 0) && math.IsInf(y, 0):
		if left {
			return flip(3*math.Pi/4, y)
		}
		angle = math.Pi / 4
	case math.IsInf(x, 0):
	case x == 0 || math.IsInf(y, 0):
		return flip(math.Pi/2, y)
	case gap > 60:
		angle = math.Pi / 2
	case !left || gap >= -60:
		angle = Atan(math.Abs(y / x))
	}
	if left {
		angle = math.Pi - (angle - 2*halfPiTail)
	}
	return flip(angle, y)
}
