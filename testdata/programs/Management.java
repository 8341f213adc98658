import java.lang.management.*;
import java.util.*;

/** What benchmark harnesses ask about the VM. Only relations are printed, as the figures vary. */
public class Management {
    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }

    public static void main(String[] args) {
        Runtime runtime = Runtime.getRuntime();
        System.out.println("runtime " + (runtime.availableProcessors() > 0) + " " + (runtime.freeMemory() <= runtime.maxMemory()) + " " + (runtime.totalMemory() > 0));
        for (String key : List.of("java.home", "java.class.path", "java.vm.name", "java.io.tmpdir", "os.name", "os.arch", "user.dir", "user.home")) {
            System.out.println(key + " " + !System.getProperty(key).isEmpty());
        }
        System.out.println(Runtime.version().feature() == Integer.getInteger("java.specification.version"));

        RuntimeMXBean vm = ManagementFactory.getRuntimeMXBean();
        System.out.println("vm " + (vm.getUptime() >= 0) + " " + (vm.getStartTime() > 0) + " " + (vm.getInputArguments() != null) + " "
            + vm.getVmName().equals(System.getProperty("java.vm.name")));
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        System.out.println("heap " + (heap.getUsed() <= heap.getCommitted()) + " " + (heap.getCommitted() > 0) + " " + !ManagementFactory.getMemoryPoolMXBeans().isEmpty());
        long before = collections();
        System.gc();
        System.out.println("collected " + (collections() > before) + " " + (ManagementFactory.getGarbageCollectorMXBeans().get(0).getCollectionTime() >= 0));

        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long start = threads.getCurrentThreadCpuTime(), sum = 0;
        for (int i = 0; i < 100_000; i++) sum += i % 7;
        System.out.println("threads " + (threads.getThreadCount() > 0) + " " + (threads.getCurrentThreadCpuTime() > start) + " " + sum);
        System.out.println("classes " + (ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 100));
        OperatingSystemMXBean os = ManagementFactory.getOperatingSystemMXBean();
        System.out.println("system " + (os.getAvailableProcessors() == runtime.availableProcessors()) + " " + os.getName().equals(System.getProperty("os.name")));
    }
}
