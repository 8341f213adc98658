package management

import (
	"slices"

	"github.com/herago/herago/cores"
	"github.com/herago/herago/vm/internal/exec"
	"github.com/herago/herago/vm/internal/heap"
	"github.com/herago/herago/vm/internal/natives/lang"
)

func registerThreads(table exec.NativeTable) {
	timing := exec.Bool(true)
	table.Add("sun/management/VMManagementImpl", exec.Methods{
		"getLiveThreadCount":  figure(func(t *exec.Thread) int64 { return int64(len(platformThreads(t))) }),
		"getPeakThreadCount":  figure(func(t *exec.Thread) int64 { return int64(max(t.Census.PeakThreads, len(platformThreads(t)))) }),
		"getTotalThreadCount": figure(func(t *exec.Thread) int64 { return t.Census.EndedThreads + int64(len(platformThreads(t))) }),
		"getDaemonThreadCount": figure(func(t *exec.Thread) int64 {
			return int64(len(slices.DeleteFunc(platformThreads(t), func(other *exec.Thread) bool { return !other.IsDaemon() })))
		}),
		"isThreadCpuTimeEnabled":              func(*exec.Thread, []exec.Value) (exec.Value, error) { return timing, nil },
		"isThreadAllocatedMemoryEnabled":      exec.Constant(exec.Bool(false)),
		"isThreadContentionMonitoringEnabled": exec.Constant(exec.Bool(false)),
	})
	table.Add("sun/management/ThreadImpl", exec.Methods{
		"getThreads": threadArray,
		"setThreadCpuTimeEnabled0": func(_ *exec.Thread, args []exec.Value) (exec.Value, error) {
			timing = args[0]
			return 0, nil
		},
		"resetPeakThreadCount0": func(t *exec.Thread, _ []exec.Value) (exec.Value, error) {
			t.Census.PeakThreads = len(platformThreads(t))
			return 0, nil
		},
		"getThreadTotalCpuTime0": cpuTime, "getThreadUserCpuTime0": cpuTime,
		"getThreadTotalCpuTime1": cpuTimes, "getThreadUserCpuTime1": cpuTimes,
		"getThreadInfo1": func(t *exec.Thread, args []exec.Value) (exec.Value, error) {
			return describeAll(t, idsIn(t, args[0]), args[1].Int(), args[2].Ref())
		},
		"dumpThreads0": dumpThreads,
		// The JDK's own findDeadlockedThreads wants a VM that can list the locks that a thread holds.
		"findDeadlockedThreads()[J": findDeadlocked(true), "findMonitorDeadlockedThreads()[J": findDeadlocked(false),
	})
}

func platformThreads(t *exec.Thread) []*exec.Thread {
	return slices.DeleteFunc(t.Threads(), (*exec.Thread).IsVirtual)
}

func threadArray(t *exec.Thread, _ []exec.Value) (exec.Value, error) {
	var objects []heap.Ref
	for _, other := range platformThreads(t) {
		objects = append(objects, other.Object)
	}
	return exec.Value(t.NewArrayOf(t.BootClass("[Ljava/lang/Thread;"), objects)), nil
}

func idsIn(t *exec.Thread, array exec.Value) []exec.Value {
	return slices.Clone(heap.Elements[exec.Value](t.Heap, array.Ref()))
}

// withID returns a live thread, or nil. The ID zero stands for the caller.
func withID(t *exec.Thread, id exec.Value) *exec.Thread {
	if id == 0 {
		return t
	}
	for _, other := range platformThreads(t) {
		if t.Get(other.Object, "tid") == id {
			return other
		}
	}
	return nil
}

func cpuTime(t *exec.Thread, args []exec.Value) (exec.Value, error) {
	if other := withID(t, args[0]); other != nil {
		return exec.Value(other.CPUTime() / cores.Nanosecond), nil
	}
	return unknown, nil
}

func cpuTimes(t *exec.Thread, args []exec.Value) (exec.Value, error) {
	for i, id := range idsIn(t, args[0]) {
		heap.Elements[exec.Value](t.Heap, args[1].Ref())[i], _ = cpuTime(t, []exec.Value{id})
	}
	return 0, nil
}

func dumpThreads(t *exec.Thread, args []exec.Value) (exec.Value, error) {
	var ids []exec.Value
	if args[0].Ref() != 0 {
		ids = idsIn(t, args[0])
	} else {
		for _, other := range platformThreads(t) {
			ids = append(ids, t.Get(other.Object, "tid"))
		}
	}
	return describeAll(t, ids, args[3].Int(), t.Heap.NewArray(t.BootClass("[Ljava/lang/management/ThreadInfo;").ID, int32(len(ids))))
}

// describeAll fills an array with a ThreadInfo for each ID. A negative depth asks for whole stacks.
func describeAll(t *exec.Thread, ids []exec.Value, depth int32, array heap.Ref) (exec.Value, error) {
	const constructor = "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;)V"
	held := t.Hold(array)
	for i, id := range ids {
		other := withID(t, id)
		if other == nil {
			continue
		}
		stack := lang.StackOf(t, other)
		if depth >= 0 && depth < t.Heap.Length(stack) {
			stack = t.NewArrayOf(t.ClassOf(stack), heap.Elements[heap.Ref](t.Heap, stack)[:depth])
		}
		lock, owner := other.Awaited()
		info, err := t.Construct("java/lang/management/ThreadInfo", constructor,
			exec.Value(other.Object), exec.Value(other.Status), exec.Value(lock), exec.Value(owner),
			exec.Value(other.TimesBlocked), unknown, exec.Value(other.TimesWaited), unknown, exec.Value(stack))
		if err != nil {
			return 0, err
		}
		t.Heap.SetRef(held.Element(int32(i), 2), info)
	}
	return exec.Value(*held), nil
}

// findDeadlocked finds the threads in cycles of monitors and, if asked, of java.util.concurrent's locks.
func findDeadlocked(withParked bool) exec.Native {
	return func(t *exec.Thread, _ []exec.Value) (exec.Value, error) {
		threads, waitsFor := platformThreads(t), map[*exec.Thread]*exec.Thread{}
		for _, other := range threads {
			if _, owner := other.Awaited(); owner != 0 && (other.Status == exec.Blocked || withParked && other.IsParked()) {
				waitsFor[other] = t.ThreadOf(owner)
			}
		}
		threads = slices.DeleteFunc(threads, func(first *exec.Thread) bool {
			next := waitsFor[first]
			for steps := len(waitsFor); next != nil && next != first && steps > 0; steps-- {
				next = waitsFor[next]
			}
			return next != first
		})
		if len(threads) == 0 {
			return 0, nil
		}
		ids := t.Heap.NewArray(t.BootClass("[J").ID, int32(len(threads)))
		for i, other := range threads {
			heap.Elements[exec.Value](t.Heap, ids)[i] = t.Get(other.Object, "tid")
		}
		return exec.Value(ids), nil
	}
}
