// Package absent has the natives of what herago leaves out: sockets, other
// processes and the like. Each refuses with a message that names what is missing,
// and the classes that programs merely touch on the way still initialise.
package absent

import (
	"strings"

	"github.com/herago/herago/vm/internal/exec"
	"github.com/herago/herago/vm/internal/heap"
	"github.com/herago/herago/vm/internal/natives/management"
	"github.com/herago/herago/vm/internal/throw"
)

// Register adds the natives.
func Register(table exec.NativeTable) {
	registerNetwork(table)
	registerProcesses(table)
	table.Add("sun/nio/fs/LinuxWatchService", exec.Methods{
		"eventSize": exec.Constant(0),
		"eventOffsets": func(t *exec.Thread, _ []exec.Value) (exec.Value, error) {
			return exec.Value(t.Heap.NewArray(t.IntArray.ID, 5)), nil
		},
		exec.Others: refuse(throw.UnsupportedOperation, "watching files"),
	})
}

func refuse(class throw.Class, what string) exec.Native {
	return func(*exec.Thread, []exec.Value) (exec.Value, error) {
		return 0, class.With("herago does not support %s", what)
	}
}

// registerNetwork gives the guest a host named localhost, with no interfaces.
func registerNetwork(table exec.NativeTable) {
	no, sockets := exec.Constant(exec.Bool(false)), refuse(throw.UnsatisfiedLink, "sockets")
	for _, class := range []string{
		"sun/nio/ch/Net", "sun/nio/ch/UnixDomainSockets", "sun/nio/ch/DatagramChannelImpl", "jdk/net/LinuxSocketOptions",
		"java/net/InetAddress", "java/net/InetAddressImplFactory", "java/net/Inet4Address", "java/net/Inet6Address",
		"java/net/DatagramPacket", "java/net/NetworkInterface", "sun/net/spi/DefaultProxySelector",
	} {
		table.Add(class, exec.Methods{
			"init": exec.Nothing, "isIPv4Available": exec.Constant(exec.Bool(true)), "isIPv6Supported": no, "isIPv6Available0": no,
			"isReusePortAvailable0": no, "isExclusiveBindAvailable": no, "shouldShutdownWriteBeforeClose0": no,
			"quickAckSupported0": no, "keepAliveOptionsSupported0": no, "incomingNapiIdSupported0": no,
			exec.Others: sockets,
		})
	}
	for _, event := range []string{"in", "out", "err", "hup", "nval", "conn"} {
		table.Add("sun/nio/ch/Net", exec.Methods{"poll" + event + "Value": exec.Constant(0)})
	}
	for _, class := range []string{"sun/nio/ch/EPoll", "sun/nio/ch/KQueue"} {
		table.Add(class, exec.Methods{exec.Others: refuse(throw.UnsatisfiedLink, "sockets or their selectors")})
	}
	table.Add("sun/nio/ch/IOUtil", exec.Methods{"makePipe": refuse(throw.UnsatisfiedLink, "the pipes of java.nio.channels")})
	none := exec.Constant(0)
	table.Add("java/net/NetworkInterface", exec.Methods{
		"getAll": none, "getByName0": none, "getByIndex0": none, "getByInetAddress0": none, "boundInetAddress0": no,
	})
	table.Add("java/net/Inet4AddressImpl", exec.Methods{
		"getLocalHostName": func(t *exec.Thread, _ []exec.Value) (exec.Value, error) {
			return exec.Value(t.NewString("localhost")), nil
		},
		"lookupAllHostAddr": lookUpHost,
		"getHostByAddr":     refuse(unknownHost, "looking up hosts"),
		exec.Others:         sockets,
	})
}

const unknownHost throw.Class = "java/net/UnknownHostException"

func lookUpHost(t *exec.Thread, args []exec.Value) (exec.Value, error) {
	if name := t.Text(args[1].Ref()); !strings.EqualFold(name, "localhost") {
		return 0, unknownHost.With("%s: herago does not support sockets or looking up hosts", name)
	}
	const loopback = 127<<24 | 1
	address, err := t.Construct("java/net/Inet4Address", "(Ljava/lang/String;I)V", args[1], loopback)
	if err != nil {
		return 0, err
	}
	return exec.Value(t.NewArrayOf(t.BootClass("[Ljava/net/InetAddress;"), []heap.Ref{address})), nil
}

// registerProcesses makes the guest the only process that there is.
func registerProcesses(table exec.NativeTable) {
	const missing = ^exec.Value(0)
	table.Add("java/lang/ProcessImpl", exec.Methods{"init": exec.Nothing, "forkAndExec": refuse(throw.IO, "starting processes")})
	table.Add("java/lang/ProcessHandleImpl$Info", exec.Methods{"info0": exec.Nothing}) // every part of it is optional
	table.Add("java/lang/ProcessHandleImpl", exec.Methods{
		"initNative":     exec.Nothing,
		"getCurrentPid0": exec.Constant(management.ProcessID),
		"parent0":        exec.Constant(missing),
		"isAlive0": func(_ *exec.Thread, args []exec.Value) (exec.Value, error) {
			if args[0] != management.ProcessID {
				return missing, nil
			}
			return 0, nil // alive, since a time that is not known
		},
		"getProcessPids0": func(t *exec.Thread, args []exec.Value) (exec.Value, error) {
			if args[0] != 0 {
				return 0, nil // no children
			}
			copy(heap.Elements[int64](t.Heap, args[1].Ref()), []int64{management.ProcessID})
			return 1, nil
		},
		exec.Others: refuse(throw.UnsupportedOperation, "other processes"),
	})
}
