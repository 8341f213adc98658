import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** Annotations on classes, members, parameters, types and record components. */
public class Annotations {
    @Retention(RetentionPolicy.RUNTIME) @Inherited
    @interface Entity {
        String table();
        int version() default 1;
        long size() default 1L << 40;
        double load() default 0.75;
        float share() default 0.5f;
        char code() default 'e';
        Class<?>[] keys() default {int[].class, void.class};
        Thread.State state() default Thread.State.NEW;
        Tag tag() default @Tag("nested");
    }

    @Retention(RetentionPolicy.RUNTIME) @Repeatable(Tags.class)
    @interface Tag { String value(); }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Tags { Tag[] value(); }

    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE)
    @interface Sized { int value(); }

    @interface Invisible {}

    @Entity(table = "people", version = 3) @Invisible @Tag("a") @Tag("b")
    static class Person extends @Sized(1) Object {
        @Tag("field") List<@Sized(20) String> names;

        @Tag("constructor") Person() {}
        @Deprecated(since = "2") @Sized(5) String rename(int index, @Tag("parameter") String name) { return name; }
    }

    static class Student extends Person {}

    record Point(@Tag("component") int x) {}

    public static void main(String[] args) throws Exception {
        Entity e = Student.class.getAnnotation(Entity.class);
        System.out.println(List.of(e.table(), e.version(), e.size(), e.load(), e.share(), e.code(), List.of(e.keys()), e.state(), e.tag().value()));
        System.out.println(Person.class.getAnnotations().length + " " + Student.class.getDeclaredAnnotations().length + " "
            + Person.class.isAnnotationPresent(Invisible.class) + " " + Entity.class.isAnnotation() + " " + e.annotationType());
        for (Tag tag : Person.class.getAnnotationsByType(Tag.class)) System.out.println(tag.value() + " " + tag.hashCode() + " " + tag.equals(e.tag()));
        Field names = Person.class.getDeclaredField("names");
        Method rename = Person.class.getDeclaredMethod("rename", int.class, String.class);
        for (AnnotatedElement element : List.of(names, Person.class.getDeclaredConstructor(), rename.getParameters()[1], Point.class.getRecordComponents()[0])) {
            System.out.println(element.getAnnotation(Tag.class).value());
        }
        for (AnnotatedType type : List.of(Person.class.getAnnotatedSuperclass(), rename.getAnnotatedReturnType(),
                ((AnnotatedParameterizedType) names.getAnnotatedType()).getAnnotatedActualTypeArguments()[0])) {
            System.out.println(type.getType() + " " + type.getAnnotation(Sized.class).value());
        }
        System.out.println(rename.getAnnotation(Deprecated.class).since() + " " + Entity.class.getMethod("load").getDefaultValue()
            + " " + Runnable.class.isAnnotationPresent(FunctionalInterface.class));
    }
}
