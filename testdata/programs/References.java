import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;

/** Weak, soft and phantom references, their queues, and cleaners. */
public class References {
    static Object held = new Object();

    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> strong = new WeakReference<>(held, queue), weak = new WeakReference<>(new int[100], queue);
        Reference<Object> phantom = new PhantomReference<>(new Object(), queue), soft = new SoftReference<>(held);
        Map<Object, String> cache = new WeakHashMap<>();
        cache.put(held, "kept");
        cache.put(new Object(), "dropped");
        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner cleaner = Cleaner.create();
        cleaner.register(new Object(), cleaned::countDown);
        Cleaner.Cleanable byHand = cleaner.register(held, () -> System.out.println("cleaned by hand, once"));
        System.out.println(phantom.get() + " " + strong.refersTo(held) + " " + strong.refersTo(null));

        System.gc();
        Set<Object> queued = new HashSet<>(List.of(queue.remove(), queue.remove()));
        System.out.println("queued " + queued.equals(Set.of(weak, phantom)) + ", more " + queue.poll());
        System.out.println(weak.get() + " " + phantom.refersTo(null) + " " + (strong.get() == held) + " " + (soft.get() == held));
        cleaned.await();
        while (cache.size() > 1) Thread.sleep(1);
        System.out.println(cache.values());
        byHand.clean();
        byHand.clean();

        soft.clear();
        held = null;
        System.gc();
        System.out.println((queue.remove() == strong) + " " + strong.get() + " " + strong.enqueue() + " " + queue.remove(2));
        Reference<Object> manual = new WeakReference<>("interned", queue);
        System.out.println(manual.enqueue() + " " + manual.get() + " " + (queue.poll() == manual));
    }
}
