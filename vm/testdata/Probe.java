/** Calls the method run of each class that is named, and prints what came of it. */
public class Probe {
    public static void main(String[] args) {
        for (String name : args) {
            Object outcome;
            try {
                outcome = Class.forName(name).getMethod("run").invoke(null);
            } catch (java.lang.reflect.InvocationTargetException e) {
                outcome = e.getCause().getClass();
            } catch (Throwable e) {
                outcome = e.getClass();
            }
            System.out.println(name + ": " + outcome);
        }
    }
}
