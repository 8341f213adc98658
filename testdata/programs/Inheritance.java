/** How fields and methods resolve: hiding, super calls, defaults, bridges and nestmates. */
public class Inheritance {
    interface Limits {
        int MAX = 100;
        StringBuilder LOG = new StringBuilder("shared");
    }

    static class Animal implements Limits {
        static final long BIG = 1L << 40;
        static final double HALF = 0.5;
        static final String KINGDOM = "animalia";
        static final char INITIAL = 'A';
        static int population;
        String name = "animal";
        private int secret = 7;

        Animal() {
            population++;
            System.out.println("constructing, sound is " + sound());
        }

        static String kind() { return "static of Animal"; }
        String sound() { return "silence"; }
        String move() { return "moves"; }
        Animal offspring() { return this; }
        private String own() { return "private of Animal"; }
        String callOwn() { return own(); }
    }

    static class Mammal extends Animal {}

    static class Dog extends Mammal {
        String name = "dog";
        String bark = "woof";

        @Override String sound() { return bark; }
        @Override String move() { return super.move() + " on four legs"; }
        @Override Dog offspring() { return this; }
        String own() { return "unrelated of Dog"; }
        String names() { return name + "/" + super.name + "/" + ((Animal) this).name; }
    }

    interface Greeter {
        default String greet() { return decorate("hello"); }
        private String decorate(String s) { return "<" + s + ">"; }
        static String version() { return "static of Greeter"; }
    }

    interface Loud extends Greeter {
        @Override default String greet() { return Greeter.super.greet() + "!"; }
    }

    interface Quiet extends Greeter {}

    static class Diamond implements Quiet, Loud {}

    static class Plain {
        public String greet() { return "the class wins"; }
    }

    static class Both extends Plain implements Loud {}

    abstract static class Partial implements Comparable<Partial> {
        int against(Partial other) { return compareTo(other); }
    }

    static class Point implements Cloneable {
        byte b = -1;
        long x = 3;
        char c = 'c';
        int[] tags = {1};

        @Override public Point clone() throws CloneNotSupportedException { return (Point) super.clone(); }
    }

    class Inner {
        int total() { return outerField + 1; }
    }

    private int outerField = 41;

    public static void main(String[] args) throws Exception {
        Dog dog = new Dog();
        Animal animal = dog;
        System.out.println(dog.names() + " " + animal.name + " " + animal.sound() + " " + animal.move());
        Dog.population += 10;
        System.out.println(Animal.population + " " + Dog.kind() + " " + Dog.LOG + " " + Dog.MAX);
        for (String constant : new String[] {"BIG", "HALF", "KINGDOM", "INITIAL"}) {
            System.out.println(constant + " = " + Animal.class.getDeclaredField(constant).get(null));
        }
        System.out.println(animal.callOwn() + ", " + dog.own() + ", " + animal.secret + ", " + (animal.offspring() == dog));
        for (Greeter g : new Greeter[] {new Quiet() {}, new Diamond(), new Both()}) System.out.println(g.greet());
        System.out.println(Greeter.version());
        Partial partial = new Partial() {
            @Override public int compareTo(Partial other) { return 5; }
        };
        System.out.println(partial.against(partial) + " " + partial.getClass().getName() + " " + new Inheritance().new Inner().total());
        Point p = new Point(), q = p.clone();
        q.x++;
        q.tags[0]++;
        System.out.println(p.x + " " + q.x + " " + p.tags[0] + " " + q.b + " " + q.c);
        try {
            new Object() {
                Object copy() throws CloneNotSupportedException { return clone(); }
            }.copy();
        } catch (CloneNotSupportedException e) {
            System.out.println(e);
        }
    }
}
