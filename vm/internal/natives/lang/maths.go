package lang

import (
	"math"

	"github.com/herago/herago/vm/internal/exec"
)

func registerMaths(table exec.NativeTable) {
	for _, f := range exec.Functions {
		table.Add(f.Class, exec.Methods{f.Name + f.Descriptor: f.Native})
	}
	table.Add("java/lang/StrictMath", exec.Methods{"sqrt(D)D": func(_ *thread, a []value) (value, error) {
		return exec.Double(math.Sqrt(a[0].Double())), nil
	}})
	bits := func(_ *thread, a []value) (value, error) { return a[0], nil }
	table.Add("java/lang/Float", exec.Methods{"floatToRawIntBits": bits, "intBitsToFloat": bits})
	table.Add("java/lang/Double", exec.Methods{"doubleToRawLongBits": bits, "longBitsToDouble": bits})
}
