package vm_test

import (
	"fmt"
	"testing"

	"github.com/herago/herago/cores/machine"
	"github.com/herago/herago/vm"
	"github.com/herago/herago/vm/vmtest"
)

// BenchmarkScaling times whole VMs, in pairs that differ in one size.
func BenchmarkScaling(b *testing.B) {
	measure := func(name string, config vm.Config, method string, args ...any) {
		config = fixtures(b, config)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				v := vmtest.New(b, config)
				call[int64](b, v, "Scaling", method, args...)
				v.Close()
			}
		})
	}
	for _, times := range []int{1, 10} {
		measure(fmt.Sprint("calls=", 200_000*times), vm.Config{}, "work", 200_000*times)
		measure(fmt.Sprint("liveMB=", 50*times), vm.Config{}, "heap", 50*times)
		measure(fmt.Sprint("threads=", 1000*times), vm.Config{}, "threads", 1000*times, 20)
	}
	for _, count := range []int{7, 64} {
		d, err := machine.Load("ps3")
		if err == nil {
			err = d.Set("spe.count", fmt.Sprint(count-1))
		}
		if err != nil {
			b.Fatal(err)
		}
		measure(fmt.Sprint("cores=", count), vm.Config{Machine: d, Scheduler: policy(b, "spread")}, "threads", 64, 4000)
	}
}
