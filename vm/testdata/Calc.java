package com.example;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the tests of the Go API call. */
public class Calc {
    public static int add(int a, int b) { return a + b; }
    public static long add(long a, long b) { return a + b; }
    public static double add(double a, double b) { return a + b; }
    public static String add(String a, String b) { return a + b; }
    public static int div(int a, int b) { return a / b; }
    public static String pick(int a, long b) { return "int, long"; }
    public static String pick(long a, int b) { return "long, int"; }
    public static String kind(Object o) { return o == null ? "null" : o.getClass().getSimpleName(); }
    public static Object same(Object o) { return o; }
    public static String small(byte b, short s, char c, boolean z, float f) { return b + " " + s + " " + c + " " + z + " " + f; }
    public static int sum(int[] values) { return Arrays.stream(values).sum(); }
    public static int length(byte[] data) { return data.length; }
    public static String[] split(String text) { return text.split(","); }
    public static String[] withNull() { return new String[] {"a", null}; }
    public static Object[] cyclic() { Object[] a = {null}; a[0] = a; return a; }
    public static void exit(int code) { System.exit(code); }
    public static void fail() { throw new IllegalStateException("outer", new java.io.IOException("inner")); }
    public static String env(String name) { return System.getenv(name); }
    public static int read() throws Exception { return System.in.read(); }

    static java.lang.ref.WeakReference<Object> watched;
    public static Object watch() { Object o = new Object(); watched = new java.lang.ref.WeakReference<>(o); return o; }
    public static boolean collected() { System.gc(); return watched.get() == null; }

    public static native int twice(int x);
    public native String describe(List<String> items);
    public static int viaNative(int x) { return twice(x) + 1; }
    public static String catching(int x) {
        try {
            return "got " + twice(x);
        } catch (RuntimeException e) {
            return e.toString();
        }
    }

    private final List<String> notes = new ArrayList<>();
    public Calc() {}
    public Calc(String first) { notes.add(first); }
    public int note(String text) { notes.add(text); return notes.size(); }
    public String described() { return describe(notes); }
    @Override public String toString() { return "Calc" + notes; }

    public static String poke(long address) throws Exception {
        var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        try {
            ((sun.misc.Unsafe) field.get(null)).putLong(address, 1);
            return "written";
        } catch (InternalError e) {
            return "refused";
        }
    }
}
