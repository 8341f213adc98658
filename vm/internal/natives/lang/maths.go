package lang

import (
	"math"

	"github.com/herago/herago/vm/internal/exec"
	"github.com/herago/herago/vm/internal/fdlibm"
)

func unary(f func(float64) float64) exec.Native {
	return func(_ *thread, a []value) (value, error) { return exec.Double(f(a[0].Double())), nil }
}

func binary(f func(x, y float64) float64) exec.Native {
	return func(_ *thread, a []value) (value, error) { return exec.Double(f(a[0].Double(), a[1].Double())), nil }
}

func registerMaths(table exec.NativeTable) {
	// The JDK has some or, later, all of these in Java. That gives the same bits, but natives have one price on every JDK.
	table.Add("java/lang/StrictMath", exec.Methods{
		"sqrt(D)D": unary(math.Sqrt),
		"sin(D)D":  unary(fdlibm.Sin), "cos(D)D": unary(fdlibm.Cos), "tan(D)D": unary(fdlibm.Tan),
		"asin(D)D": unary(fdlibm.Asin), "acos(D)D": unary(fdlibm.Acos), "atan(D)D": unary(fdlibm.Atan),
		"sinh(D)D": unary(fdlibm.Sinh), "cosh(D)D": unary(fdlibm.Cosh), "tanh(D)D": unary(fdlibm.Tanh),
		"log(D)D": unary(fdlibm.Log), "log10(D)D": unary(fdlibm.Log10), "log1p(D)D": unary(fdlibm.Log1p), "expm1(D)D": unary(fdlibm.Expm1),
		"exp(D)D": unary(fdlibm.Exp), "pow(DD)D": binary(fdlibm.Pow),
		"atan2(DD)D": binary(fdlibm.Atan2), "IEEEremainder(DD)D": binary(fdlibm.Remainder),
	})
	// The JDK's own fma goes through BigDecimal.
	table.Add("java/lang/Math", exec.Methods{"fma(DDD)D": func(_ *thread, a []value) (value, error) {
		return exec.Double(math.FMA(a[0].Double(), a[1].Double(), a[2].Double())), nil
	}})
	bits := func(_ *thread, a []value) (value, error) { return a[0], nil }
	table.Add("java/lang/Float", exec.Methods{"floatToRawIntBits": bits, "intBitsToFloat": bits})
	table.Add("java/lang/Double", exec.Methods{"doubleToRawLongBits": bits, "longBitsToDouble": bits})
}
