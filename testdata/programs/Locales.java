import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;

/** Numbers, dates, case and collation in named locales. */
public class Locales {
    static void show(String s) {
        s.chars().forEach(c -> System.out.print(c < 127 ? Character.toString(c) : "{" + Integer.toHexString(c) + "}"));
        System.out.println();
    }

    public static void main(String[] args) throws ParseException {
        LocalDate day = LocalDate.of(2021, 3, 14);
        for (Locale locale : List.of(Locale.US, Locale.GERMANY)) {
            show(String.format(locale, "%,.2f", 1234567.891) + " " + NumberFormat.getCurrencyInstance(locale).format(-9.5) + " "
                + day.format(DateTimeFormatter.ofPattern("EEEE d MMMM yyyy", locale)));
        }
        show(NumberFormat.getInstance(Locale.GERMANY).parse("1.234,5") + " " + new DecimalFormat("00.0#E0", DecimalFormatSymbols.getInstance(Locale.US)).format(12345));
        show("TITLE".toLowerCase(Locale.forLanguageTag("tr")) + " " + Locale.forLanguageTag("zh-Hant-TW") + " " + Currency.getInstance(Locale.JAPAN));
        show(new MessageFormat("{0} has {1,choice,0#no files|1#one file|1<{1,number,integer} files}", Locale.US).format(new Object[] {"disk", 1273}));
        List<String> words = new ArrayList<>(List.of("Zebra", "\u00c4pfel", "apfel", "Birne"));
        words.sort(Collator.getInstance(Locale.GERMANY));
        show(words.toString());
    }
}
