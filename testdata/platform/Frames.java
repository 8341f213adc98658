import java.lang.StackWalker.*;
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.locks.*;
import java.util.function.*;

/** StackWalker, the messages of NullPointerException, and what the beans say of other threads. */
public class Frames extends Check {
    Frames next;
    long[][] grid = new long[2][];
    static Frames none;

    static Object recurse(int depth, Query query) throws Throwable { return depth == 0 ? query.call() : recurse(depth - 1, query); }

    public static Class<?> caller() { return StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE).getCallerClass(); }

    static String parameter(long wide, String text, int[] numbers) { return text.trim() + numbers[0]; }

    static int reassigned(String text, boolean change) {
        if (change) text = null;
        return text.length();
    }

    static int looped(Frames list) {
        for (int n = 0; ; n++) list = list.next;
    }

    static int afterCatch(Frames frames) {
        try {
            frames = null;
            throw new Error();
        } catch (Error e) {
            return frames.hashCode();
        }
    }

    Frames with(StringBuilder a, Object[] b, List<String> c, double d) { return null; }

    static void nulls() {
        Frames f = new Frames();
        int one = 1;
        show("parameter", () -> parameter(0, null, null));
        show("array parameter", () -> parameter(0, "", null));
        show("reassigned", () -> reassigned("", true));
        show("perhaps reassigned", () -> reassigned(null, false));
        show("looped", () -> looped(f));
        show("after catch", () -> afterCatch(f));
        show("either", () -> (f.grid == null ? f : none).next);
        show("cast", () -> ((Frames) (Object) none).next);
        show("wide store", () -> f.grid[one][0] += 2);
        show("computed index", () -> f.grid[f.grid.length - 1].length);
        show("called index", () -> f.grid["".length()][0]);
        show("called", () -> f.with(null, null, null, 0).next = f);
        show("unboxed", () -> new HashMap<String, Integer>().get("") + 1);
        show("explicit", () -> { throw new NullPointerException(); });
        show("native", () -> java.lang.reflect.Array.getLength(null));
        show("hidden", () -> ((Function<String, Integer>) String::length).apply(null));
        show("switched", () -> { switch ((String) null) { default: return 0; } });
        Frames deep = new Frames(), end = deep;
        for (int i = 0; i < 6; i++) end = end.next = new Frames();
        show("deep", () -> deep.next.next.next.next.next.next.next.next);
    }

    static void walks() {
        for (int depth : new int[] {0, 3, 4, 5, 11, 100}) {
            show("count", () -> recurse(depth, () -> StackWalker.getInstance().walk(s -> s.count())));
        }
        show("frames", () -> StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE).walk(s -> s.map(f ->
            List.of(f, f.getDeclaringClass(), f.getMethodName(), f.getMethodType(), f.getByteCodeIndex(), f.getLineNumber(), f.isNativeMethod())).toList()));
        show("nested", () -> StackWalker.getInstance().walk(outer -> outer.map(f -> f.getMethodName() + caller()).toList()));
        show("reflected", () -> Frames.class.getMethod("caller").invoke(null));
        show("hidden", () -> StackWalker.getInstance(Option.SHOW_HIDDEN_FRAMES).walk(s -> s.anyMatch(f -> f.getClassName().contains("$$Lambda"))));
        show("escaped", () -> StackWalker.getInstance().walk(s -> s).count());
    }

    static Thread start(String name, Runnable job) {
        Thread thread = new Thread(job, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void threads() throws InterruptedException {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        long started = bean.getTotalStartedThreadCount();
        int live = bean.getThreadCount();
        bean.resetPeakThreadCount();
        start("brief", () -> { }).join();
        show("counts", () -> List.of(bean.getTotalStartedThreadCount() - started, bean.getPeakThreadCount() - live));
        Object monitor = new Object();
        Lock lock = new ReentrantLock();
        var both = new java.util.concurrent.Phaser(2);
        start("first", () -> { synchronized (monitor) { both.arriveAndAwaitAdvance(); lock.lock(); } });
        start("second", () -> { lock.lock(); both.arriveAndAwaitAdvance(); synchronized (monitor) { lock.unlock(); } });
        while (bean.findDeadlockedThreads() == null) Thread.sleep(10);
        show("monitors alone", bean::findMonitorDeadlockedThreads);
        show("deadlocked", () -> Arrays.stream(bean.getThreadInfo(bean.findDeadlockedThreads(), 1)).map(i ->
            i.getThreadName() + " " + i.getThreadState() + " " + i.getLockInfo().getClassName() + " " + i.getLockOwnerName() + " " + i.getStackTrace().length).sorted().toList());
        show("dump", () -> Arrays.stream(bean.dumpAllThreads(false, false)).anyMatch(i -> i.getThreadName().equals("main")));
        show("compiler", () -> ManagementFactory.getCompilationMXBean().getTotalCompilationTime() >= 0);
        show("collectors", () -> ManagementFactory.getGarbageCollectorMXBeans().get(0) instanceof com.sun.management.GarbageCollectorMXBean);
        show("process time", () -> ((com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime() > 0);
    }

    public static void main(String[] args) throws InterruptedException {
        nulls();
        walks();
        threads();
    }
}
