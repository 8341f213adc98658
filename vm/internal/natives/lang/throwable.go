package lang

import (
	"github.com/herago/herago/classfile"
	"github.com/herago/herago/vm/internal/exec"
	"github.com/herago/herago/vm/internal/heap"
	"github.com/herago/herago/vm/internal/link"
)

func registerThrowables(table exec.NativeTable) {
	table.Add("java/lang/Throwable", exec.Methods{"fillInStackTrace": func(t *thread, a []value) (value, error) {
		t.RecordStack(a[0].Ref())
		return a[0], nil
	}})
	table.Add("java/lang/StackTraceElement", exec.Methods{"initStackTraceElements": func(t *thread, a []value) (value, error) {
		backtrace := a[1].Ref()
		if backtrace != 0 && t.ClassOf(backtrace).Is(t.ThrowableClass) {
			backtrace = t.GetField(backtrace, t.ThrowableClass.Field("backtrace")).Ref()
		}
		elements := heap.Elements[heap.Ref](t.Heap, a[0].Ref())
		for i, c := range t.Backtrace(backtrace) {
			FillElement(t, elements[i], c)
		}
		return 0, nil
	}})
}

// FillElement makes a StackTraceElement describe a caller.
func FillElement(t *exec.Thread, element heap.Ref, c exec.Caller) {
	class := c.Method.Class
	t.Set(element, "declaringClassObject", value(t.Mirror(class)))
	t.Set(element, "declaringClass", className(t, class))
	t.Set(element, "methodName", value(t.Symbol(c.Method.Name)))
	t.Set(element, "fileName", value(t.SymbolOrNull(class.File.SourceFile())))
	t.Set(element, "lineNumber", exec.Int(int32(c.Line())))
	if class.Loader.ID != link.BootLoader {
		t.Set(element, "classLoaderName", t.Get(t.LoaderObject(class.Loader), "name"))
	}
	if m := class.Module; m != nil {
		t.Set(element, "moduleName", value(t.Symbol(classfile.FromText(m.Name))))
		t.Set(element, "moduleVersion", value(t.SymbolOrNull(classfile.FromText(m.Version))))
	}
}

// StackOf returns a thread's stack as a StackTraceElement[], or null if other is nil.
func StackOf(t, other *exec.Thread) heap.Ref {
	if other == nil {
		return 0
	}
	array := t.BootClass("[Ljava/lang/StackTraceElement;")
	var elements []heap.Ref
	for _, c := range other.Trace(nil, nil) {
		element := t.Heap.NewObject(array.Component.ID)
		FillElement(t, element, c)
		elements = append(elements, element)
	}
	return t.NewArrayOf(array, elements)
}
