package exec

import (
	"errors"

	"github.com/herago/herago/cores"
	"github.com/herago/herago/vm/internal/heap"
	"github.com/herago/herago/vm/internal/link"
	"github.com/herago/herago/vm/internal/throw"
)

// Throw makes an object the pending exception, and returns the error that says so.
func (t *Thread) Throw(exception heap.Ref) error {
	if exception == 0 {
		return throw.NullPointer
	}
	t.pending = exception
	return throw.ErrPending
}

// Catch returns the exception that an error stands for, which is then no longer pending.
func (t *Thread) Catch(err error) heap.Ref {
	t.Raise(err)
	exception := t.pending
	t.pending = 0
	return exception
}

// Raise makes the object for an error, unless it has one, and returns throw.ErrPending.
// An error that is no Java exception becomes an InternalError.
func (t *Thread) Raise(err error) error {
	switch e := err.(type) {
	case throw.Class:
		return t.raise(e, nil, nil)
	case *throw.Error:
		return t.raise(e.Class, &e.Message, e.Cause)
	}
	if errors.Is(err, throw.ErrPending) {
		return throw.ErrPending
	}
	message := err.Error()
	return t.raise(throw.Internal, &message, nil)
}

func (t *Thread) raise(class throw.Class, message *string, cause error) error {
	t.Charge(cores.Throw, 1)
	const room = 256 // for an exception and a short message; a loop may allocate nothing else
	if class != throw.OutOfMemory {
		if err := t.Reserve(room); err != nil {
			return t.Raise(err)
		}
	}
	defer t.VMWork()()
	defer t.Release(t.Mark())
	var because *heap.Ref
	if cause != nil {
		because = t.Hold(t.Catch(cause))
	}
	var text heap.Ref
	if message != nil {
		text = t.NewString(*message)
	}
	if class == throw.StackOverflow || class == throw.OutOfMemory {
		// There may be no room to run a constructor.
		exception := t.Heap.NewObject(t.BootClass(string(class)).ID)
		t.Set(exception, "detailMessage", Value(text))
		t.Set(exception, "cause", Value(exception))
		t.RecordStack(exception)
		return t.Throw(exception)
	}
	descriptor, args := "()V", []Value(nil)
	if message != nil {
		descriptor, args = "(Ljava/lang/String;)V", []Value{Value(text)}
	}
	exception, err := t.Construct(string(class), descriptor, args...)
	if err != nil {
		return t.Raise(err)
	}
	if because != nil {
		t.Set(exception, "cause", Value(*because))
	}
	return t.Throw(exception)
}

// unwind pops frames until one has a handler for the pending exception. It
// returns false once it has popped the frame at index floor.
func (t *Thread) unwind(floor int) (handled bool) {
	for len(t.frames) > floor {
		f := t.top()
		if f.routine == t.segment {
			if t.unwindCompiled() {
				return true
			}
			continue
		}
		if edge, ok := t.findHandler(f.routine, f.index()); ok {
			f = t.top()
			f.regs[f.routine.IR.Caught], t.pending = Value(t.pending), 0
			t.follow(f, edge)
			return true
		}
		t.Charge(cores.Unwind, 1)
		t.pop()
	}
	return false
}

// findHandler returns the edge to the handler, at an instruction, for the
// pending exception. A class that fails to resolve replaces that with its error.
func (t *Thread) findHandler(r *Routine, instr int32) (edge int32, ok bool) {
	for _, h := range r.IR.Blocks[r.IR.BlockOf(instr)].Handlers {
		if h.Class == 0 {
			return h.Edge, true
		}
		mark := t.Mark()
		exception := t.Hold(t.pending)
		class, err := t.ResolveClass(t, r.Class, h.Class)
		t.Release(mark)
		if err != nil {
			t.Raise(err)
		} else if t.pending = *exception; t.ClassOf(t.pending).Is(class) {
			return h.Edge, true
		}
	}
	return 0, false
}

// maxTrace is the most frames that a stack trace keeps, as in HotSpot.
const maxTrace = 1024

// Trace returns the frames that a stack trace shows. If exception is not nil, it
// leaves out those that are constructing an instance of that class.
func (t *Thread) Trace(exception *link.Class, trace []Caller) []Caller {
	for c := range t.Callers() {
		m := c.Method
		if len(trace) == 0 && constructs(m, exception) || t.IsHidden(m) {
			continue
		}
		if trace = append(trace, c); len(trace) == maxTrace {
			break
		}
	}
	return trace
}

func constructs(m *link.Method, exception *link.Class) bool {
	return exception != nil && (m.Name == "fillInStackTrace" || m.Name == "<init>") && exception.Is(m.Class)
}

// raisedInHidden reports whether the frame that is making an exception is one that its trace leaves out.
func (t *Thread) raisedInHidden(exception *link.Class) bool {
	for c := range t.Callers() {
		if !constructs(c.Method, exception) {
			return t.IsHidden(c.Method)
		}
	}
	return false
}

// Origin returns the frame in which an exception was made, unless its backtrace leaves that out.
func (rt *Runtime) Origin(backtrace heap.Ref) (c Caller, ok bool) {
	if trace := rt.Backtrace(backtrace); len(trace) > 0 && rt.Heap.Length(backtrace)%2 == 0 {
		return trace[0], true
	}
	return c, false
}

// RecordStack gives an exception the running thread's stack.
func (t *Thread) RecordStack(exception heap.Ref) {
	t.trace = t.Trace(t.ClassOf(exception), t.trace[:0])
	t.Charge(cores.NativeWord, int64(len(t.trace)))
	// A frame takes two words. One more says that the exception was made in a hidden frame.
	backtrace := t.Heap.NewArray(t.IntArray.ID, 2*int32(len(t.trace))+Bool(t.raisedInHidden(t.ClassOf(exception))).Int())
	words := heap.Elements[int32](t.Heap, backtrace)
	for i, c := range t.trace {
		words[2*i], words[2*i+1] = int32(c.Method.ID), int32(c.PC)
	}
	t.SetField(exception, t.ThrowableClass.Field("backtrace"), Value(backtrace))
	t.SetField(exception, t.ThrowableClass.Field("depth"), Value(len(t.trace)))
}

// Backtrace decodes what RecordStack left in an exception's field backtrace.
func (rt *Runtime) Backtrace(backtrace heap.Ref) []Caller {
	if backtrace == 0 {
		return nil
	}
	words := heap.Elements[int32](rt.Heap, backtrace)
	trace := make([]Caller, len(words)/2)
	for i := range trace {
		trace[i] = Caller{Method: rt.Method(uint32(words[2*i])), PC: int(words[2*i+1])}
	}
	return trace
}

// A Description is an exception as Go values.
type Description struct {
	Object         *heap.Ref // held
	Class, Message string
	Stack          []Caller
}

// Describe returns an exception, then its cause, and so on. It reads their fields, and runs no Java code.
func (t *Thread) Describe(exception heap.Ref) (chain []Description) {
	rt := t.Runtime
	field := func(name string) heap.Ref { return rt.GetField(exception, rt.ThrowableClass.Field(name)).Ref() }
	for seen := map[heap.Ref]bool{0: true}; !seen[exception]; exception = field("cause") {
		seen[exception] = true
		chain = append(chain, Description{t.Hold(exception), rt.ClassOf(exception).String(), rt.Text(field("detailMessage")), rt.Backtrace(field("backtrace"))})
	}
	return chain
}
