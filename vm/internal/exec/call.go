package exec

import (
	"github.com/herago/herago/jit"
	"github.com/herago/herago/vm/internal/heap"
	"github.com/herago/herago/vm/internal/link"
	"github.com/herago/herago/vm/internal/throw"
)

// maxNesting bounds how deep Java and Go may call each other, whatever -Xss is: Go cannot recover from an overflow of its own stack.
const maxNesting = 50_000

// Call runs exactly this method, whose class must be initialised, and returns its result.
func (t *Thread) Call(m *link.Method, args ...Value) (Value, error) {
	if t.nesting == maxNesting {
		return 0, throw.StackOverflow
	}
	f, err := t.enter(t.routine(m), args)
	if err != nil {
		return 0, err
	}
	t.nesting++
	defer func() { t.nesting-- }()
	if f.at == nil {
		return t.runNative(f)
	}
	return t.interpret(len(t.frames) - 1)
}

// CallVirtual is Call for the method that the class of the first argument selects.
func (t *Thread) CallVirtual(m *link.Method, args ...Value) (Value, error) {
	if args[0].Ref() == 0 {
		return 0, throw.NullPointer
	}
	target, err := t.selectFor(t.Heap.ClassOf(args[0].Ref()), t.routine(m))
	if err != nil {
		return 0, err
	}
	return t.Call(target.Method, args...)
}

// CallJDK calls a method or a constructor that a class of the bootstrap loader
// declares, as Java code would. The descriptor may be empty if the name is unique.
func (t *Thread) CallJDK(class, name, descriptor string, args ...Value) (Value, error) {
	c := t.BootClass(class)
	m := c.Method(name, descriptor)
	if descriptor == "" {
		m = c.MethodNamed(name)
	}
	if m == nil {
		return 0, throw.NoSuchMethod.With("%s.%s%s", c, name, descriptor)
	}
	if err := t.InitialiseFor(m, args); err != nil {
		return 0, err
	}
	if m.IsStatic() || name == "<init>" {
		return t.Call(m, args...)
	}
	return t.CallVirtual(m, args...)
}

// InitialiseFor initialises a method's class, and keeps the references among its arguments valid.
func (t *Thread) InitialiseFor(m *link.Method, args []Value) error {
	if m.Class.State == link.Initialised {
		return nil
	}
	defer t.holdArgs(paramKinds(m), args)()
	return t.Initialise(m.Class)
}

// holdArgs holds the references among some values, until the function that it returns puts them back.
func (t *Thread) holdArgs(kinds []jit.Kind, args []Value) (restore func()) {
	mark := t.Mark()
	held := make([]*heap.Ref, len(args))
	for i, kind := range kinds {
		if kind == jit.Ref {
			held[i] = t.Hold(args[i].Ref())
		}
	}
	return func() {
		for i, ref := range held {
			if ref != nil {
				args[i] = Value(*ref)
			}
		}
		t.Release(mark)
	}
}

// Upcall is CallJDK for the VM's own purposes: it is neither timed nor scored.
func (t *Thread) Upcall(class, name, descriptor string, args ...Value) (Value, error) {
	defer t.VMWork()()
	return t.CallJDK(class, name, descriptor, args...)
}

// Construct makes an instance of a class of the bootstrap loader, with the constructor that has a descriptor.
func (t *Thread) Construct(class, descriptor string, args ...Value) (heap.Ref, error) {
	c := t.BootClass(class)
	m := c.Method("<init>", descriptor)
	if m == nil {
		return 0, throw.NoSuchMethod.With("%s.<init>%s", c, descriptor)
	}
	return t.Instantiate(m, args...)
}

// Instantiate makes an instance with a constructor of a class that is not abstract.
func (t *Thread) Instantiate(constructor *link.Method, args ...Value) (heap.Ref, error) {
	args = append([]Value{0}, args...)
	if err := t.InitialiseFor(constructor, args); err != nil {
		return 0, err
	}
	defer t.Release(t.Mark())
	object := t.Hold(t.Heap.NewObject(constructor.Class.ID))
	args[0] = Value(*object)
	if _, err := t.Call(constructor, args...); err != nil {
		return 0, err
	}
	return t.Register(*object, constructor.Class)
}

// vmStack is the extra stack that the VM's own work gets, so that it does not fail in a deep recursion.
const vmStack = 256 << 10

// VMWork begins work that is the VM's and not the program's, and returns the function that ends it.
func (t *Thread) VMWork() (end func()) {
	t.EnterVM()
	if t.vmDepth++; t.vmDepth == 1 {
		t.top().left += vmStack
	}
	return t.endVMWork
}

func (t *Thread) endVMWork() {
	if t.vmDepth--; t.vmDepth == 0 {
		t.top().left -= vmStack
	}
	t.LeaveVM()
}

// Hold keeps an object alive, and the result pointing at it, until Release or the end of the running native.
func (t *Thread) Hold(object heap.Ref) *heap.Ref {
	t.held = append(t.held, &object)
	return &object
}

// Mark returns the argument with which Release undoes every later Hold.
func (t *Thread) Mark() int { return len(t.held) }

// Release drops what was held since a Mark.
func (t *Thread) Release(mark int) { t.held = t.held[:mark] }
