package lang

import (
	"strings"

	"github.com/herago/herago/vm/internal/exec"
	"github.com/herago/herago/vm/internal/link"
)

// signals has the numbers of the signals that Java code may name.
var signals = map[string]int32{"HUP": 1, "INT": 2, "QUIT": 3, "PIPE": 13, "TERM": 15, "CONT": 18, "TSTP": 20, "WINCH": 28}

func registerInternals(table exec.NativeTable) {
	no := exec.Constant(exec.Bool(false))
	table.Add("jdk/internal/misc/VM", exec.Methods{
		"initialize":               exec.Nothing,
		"getRuntimeArguments":      func(t *thread, _ []value) (value, error) { return value(t.NewStrings(nil)), nil },
		"latestUserDefinedLoader0": latestUserLoader,
		"getNanoTimeAdjustment": func(t *thread, a []value) (value, error) {
			now := t.UnixNano()
			if seconds := now/1e9 - a[0].Long(); seconds > -1<<32 && seconds < 1<<32 {
				return value(seconds*1e9 + now%1e9), nil
			}
			return ^value(0), nil // the caller must pick a nearer offset
		},
	})
	// There is no class data archive.
	table.Add("jdk/internal/misc/CDS", exec.Methods{
		"isDumpingClassList0": no, "isDumpingArchive0": no, "isSharingEnabled0": no, "needsClassInitBarrier0": no,
		"getCDSConfigStatus": exec.Constant(0), "getRandomSeedForDumping": exec.Constant(0), "initializeFromArchive": exec.Nothing,
	})
	table.Add("jdk/internal/misc/PreviewFeatures", exec.Methods{"isPreviewEnabled": no})
	// Without continuations, the JDK binds each virtual thread to a thread of the VM.
	table.Add("jdk/internal/vm/ContinuationSupport", exec.Methods{"isSupported0": no})
	table.Add("java/util/concurrent/atomic/AtomicLong", exec.Methods{"VMSupportsCS8": exec.Constant(exec.Bool(true))})
	// Signal keeps the handlers itself, and the VM delivers a signal through Signal.dispatch.
	table.Add("jdk/internal/misc/Signal", exec.Methods{
		"handle0": exec.Constant(0),
		"raise0": func(t *thread, a []value) (value, error) {
			return t.CallJDK("jdk/internal/misc/Signal", "dispatch", "", a[0])
		},
		"findSignal0": func(t *thread, a []value) (value, error) {
			if number, ok := signals[t.Text(a[0].Ref())]; ok {
				return exec.Int(number), nil
			}
			return exec.Int(-1), nil
		},
	})
	// Nothing reads the JDK's performance counters, so each is a private buffer.
	table.Add("jdk/internal/perf/Perf", exec.Methods{"createLong": func(t *thread, _ []value) (value, error) {
		return t.Upcall("java/nio/ByteBuffer", "allocate", "", 8)
	}})
	table.Add("jdk/internal/reflect/Reflection", exec.Methods{
		"getClassAccessFlags": onClass(accessFlags),
		"areNestMates": func(t *thread, a []value) (value, error) {
			return exec.Bool(t.NestHost(t, t.Mirrored(a[0].Ref())) == t.NestHost(t, t.Mirrored(a[1].Ref()))), nil
		},
		"getCallerClass": func(t *thread, _ []value) (value, error) {
			// Above the caller are this native and the method that asks.
			if classes := callerClasses(t, 2, 1); len(classes) > 0 {
				return value(t.Mirror(classes[0])), nil
			}
			return 0, nil
		},
	})
	table.Add("java/lang/SecurityManager", exec.Methods{"getClassContext": func(t *thread, _ []value) (value, error) {
		return value(t.Mirrors(callerClasses(t, 1, -1))), nil
	}})
}

// callerClasses returns the classes of up to most frames below the top skip, leaving out reflection and method handles.
func callerClasses(t *thread, skip, most int) (classes []*link.Class) {
	for c := range t.Callers() {
		if skip--; skip < 0 && !isPlumbing(c.Method) {
			if classes = append(classes, c.Method.Class); len(classes) == most {
				break
			}
		}
	}
	return classes
}

func isPlumbing(m *link.Method) bool {
	switch c := m.Class; {
	case !c.Trusted:
		return false
	case strings.HasPrefix(c.Name, "jdk/internal/reflect/"):
		return strings.Contains(c.Name, "Method") && strings.Contains(c.Name, "Accessor")
	case strings.HasPrefix(c.Name, "java/lang/invoke/"):
		return m.HasJDKAnnotation("java/lang/invoke/LambdaForm$Compiled")
	}
	return m.Name == "invoke" && m.Class.Name == "java/lang/reflect/Method"
}

func latestUserLoader(t *thread, _ []value) (value, error) {
	for c := range t.Callers() {
		if l := c.Method.Class.Loader; l.ID > link.PlatformLoader && !t.IsReflectionLoader(l) {
			return value(t.LoaderObject(l)), nil
		}
	}
	return 0, nil
}
