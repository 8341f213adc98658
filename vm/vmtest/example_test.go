package vmtest_test

import (
	"context"
	"fmt"
	"log"

	"github.com/herago/herago/vm"
	"github.com/herago/herago/vm/vmtest"
)

// A seed fixes every choice of the chaos scheduler, so a run can be replayed.
func ExampleWithChaos() {
	seconds := func(seed uint64) float64 {
		v, err := vm.New(vmtest.WithChaos(vm.Config{}, seed))
		if err != nil {
			log.Fatal(err)
		}
		defer v.Close()
		if _, err := v.Call(context.Background(), "java.lang.String", "format", "%08.3f", []any{3.14159}); err != nil {
			log.Fatal(err)
		}
		return v.Stats().Seconds
	}
	fmt.Println(seconds(7) == seconds(7), seconds(7) == seconds(8))
	// Output: true false
}
