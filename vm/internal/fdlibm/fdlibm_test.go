package fdlibm

import (
	"bytes"
	"encoding/binary"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"testing"
)

var rounds = flag.Int("rounds", 10000, "random inputs of each kind to compare with StrictMath")

func unary(f func(float64) float64) func(x, y float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

// functions is in the order of testdata/Oracle.java.
var functions = []struct {
	name string
	f    func(x, y float64) float64
}{
	{"Sin", unary(Sin)}, {"Cos", unary(Cos)}, {"Tan", unary(Tan)}, {"Asin", unary(Asin)},
	{"Acos", unary(Acos)}, {"Atan", unary(Atan)}, {"Log", unary(Log)}, {"Log10", unary(Log10)},
	{"Log1p", unary(Log1p)}, {"Expm1", unary(Expm1)}, {"Sinh", unary(Sinh)}, {"Cosh", unary(Cosh)},
	{"Tanh", unary(Tanh)}, {"Exp", unary(Exp)}, {"Atan2", Atan2}, {"Remainder", Remainder}, {"Pow", Pow},
	// Random pairs seldom give a finite power, so these aim at any exponent of the result.
	{"PowInRange", func(x, y float64) float64 { return Pow(math.Abs(x), mul(1100, Sin(y))/Log(math.Abs(x))) }},
	{"PowOfInteger", func(x, y float64) float64 { return Pow(x, math.RoundToEven(mul(9, Sin(y)))) }},
	{"PowNearOne", func(x, y float64) float64 { return Pow(1+mul(0x1p-24, Sin(x)), mul(0x1p34, Sin(y))) }},
}

// edges are the special values, and the points at which an algorithm changes its formula.
var edges = []float64{
	0, math.Inf(1), math.NaN(), math.MaxFloat64, math.SmallestNonzeroFloat64, 0x1p-1022, 0x1p-1021, 0x1p1023,
	0x1p-57, 0x1p-55, 0x1p-54, 0x1p-29, 0x1p-28, 0x1p-27, 0x1p-20, 0x1p53, 0x1p60, 0x1p61, 0x1p66,
	0.25, 0.3, 0.5, 0.78125, 0.975, 1, 2, 3, 10, 22, 1e22, 7.0 / 16, 11.0 / 16, 19.0 / 16, 39.0 / 16,
	0x1.59428p-1, 0x1.6147ap0, 0x1.6b851p0, math.Sqrt2, math.Sqrt2 - 1, 1 - 1/math.Sqrt2, 1 / math.Sqrt2,
	math.Ln2 / 2, 1.5 * math.Ln2, 19.5 * math.Ln2, 56 * math.Ln2, 56.5 * math.Ln2, maxExp, maxExp + math.Ln2,
	math.Pi / 4, math.Pi / 2, 3 * math.Pi / 4, math.Pi, 0x1p19 * math.Pi,
	6381956970095103 * 0x1p797, // the float64 nearest to a multiple of pi/2
}

func inputs() (pairs [][2]float64) {
	r := rand.New(rand.NewPCG(1, 2))
	signed := func(x float64) float64 { return math.Copysign(x, r.Float64()-0.5) }
	near := func(x float64) float64 {
		return math.Float64frombits(math.Float64bits(x) + uint64(r.NormFloat64()*math.Ldexp(1, r.IntN(38))+0x1p50) - 1<<50)
	}
	kinds := []func() float64{
		func() float64 { return math.Float64frombits(r.Uint64()) },
		func() float64 { return r.Float64() },
		func() float64 { return r.Float64() * 50 },
		func() float64 { return r.Float64() * 720 },
		func() float64 { return math.Ldexp(r.Float64(), r.IntN(140)-70) },
		func() float64 { return float64(r.IntN(64)) / 4 },
		func() float64 { return near(edges[r.IntN(len(edges))]) },
		func() float64 { return near(math.Ldexp(1, r.IntN(12)-6)) - float64(r.IntN(2)) },
		func() float64 { return near(float64(1+r.Int64N(1<<r.IntN(40))) * (math.Pi / 2)) },
		func() float64 { return float64(1+r.Int64N(1<<r.IntN(40))) * (math.Pi / 2) },
	}
	for _, x := range edges {
		for _, y := range edges {
			pairs = append(pairs, [2]float64{x, y}, [2]float64{-x, y}, [2]float64{x, -y}, [2]float64{-x, -y})
		}
	}
	for _, kind := range kinds {
		for range *rounds {
			pairs = append(pairs, [2]float64{signed(kind()), signed(kinds[r.IntN(len(kinds))]())})
		}
	}
	return pairs
}

func TestSameBitsAsStrictMath(t *testing.T) {
	pairs := inputs()
	var in bytes.Buffer
	for _, p := range pairs {
		in.Write(binary.BigEndian.AppendUint64(nil, math.Float64bits(p[0])))
		in.Write(binary.BigEndian.AppendUint64(nil, math.Float64bits(p[1])))
	}
	cmd := exec.CommandContext(t.Context(), "java", "testdata/Oracle.java")
	cmd.Stdin, cmd.Stderr = &in, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	for i, fn := range functions {
		wrong := 0
		for j, p := range pairs {
			want := binary.BigEndian.Uint64(out[8*(j*len(functions)+i):])
			if got := fn.f(p[0], p[1]); math.Float64bits(got) != want {
				t.Errorf("%s(%x, %x) = %x, want %x", fn.name, p[0], p[1], got, math.Float64frombits(want))
				if wrong++; wrong == 5 {
					break
				}
			}
		}
	}
}

// The compiler fuses on arm64 wherever it may, so that listing shows any unguarded product.
func TestNothingIsFused(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-S", ".")
	cmd.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64")
	listing, err := cmd.CombinedOutput()
	if err != nil || !bytes.Contains(listing, []byte("FMULD")) {
		t.Fatalf("no listing: %v\n%s", err, listing)
	}
	for _, line := range regexp.MustCompile(`.*\bFN?M(ADD|SUB)D\b.*`).FindAll(listing, -1) {
		t.Errorf("fused: %s", line)
	}
}
