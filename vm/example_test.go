package vm_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/herago/herago/vm"
)

func Example() {
	v, err := vm.New(vm.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer v.Close()
	ctx := context.Background()

	text, _ := v.Call(ctx, "java.lang.Long", "toString", int64(255), 16)
	fmt.Println(text)

	_, err = v.Call(ctx, "java.lang.Math", "floorDiv", 1, 0)
	var exception *vm.Exception
	if errors.As(err, &exception) {
		fmt.Println(exception.Class)
	}
	fmt.Println(v.Stats().Seconds > 0)
	// Output:
	// ff
	// java.lang.ArithmeticException
	// true
}

func ExampleVM_NewObject() {
	v, err := vm.New(vm.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer v.Close()
	ctx := context.Background()

	set, err := v.NewObject(ctx, "java.util.TreeSet")
	if err != nil {
		log.Fatal(err)
	}
	defer set.Release()
	for _, word := range []string{"spe", "ppe", "eib"} {
		if _, err := set.Call(ctx, "add", word); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(set.Call(ctx, "toArray"))
	// Output: [eib ppe spe] <nil>
}
