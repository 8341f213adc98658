import java.time.*;
import java.time.temporal.*;
import java.util.*;

/** java.time and Calendar, across changes of the clocks. */
public class TimeZones {
    public static void main(String[] args) {
        Instant landing = Instant.parse("1999-12-31T23:30:00Z");
        for (String zone : List.of("UTC", "America/New_York", "Asia/Kolkata", "Australia/Sydney")) System.out.println(landing.atZone(ZoneId.of(zone)));
        ZoneId london = ZoneId.of("Europe/London");
        ZonedDateTime gap = LocalDateTime.of(2021, 3, 28, 1, 30).atZone(london), overlap = LocalDateTime.of(2021, 10, 31, 1, 30).atZone(london);
        System.out.println(gap + " " + overlap + " " + overlap.withLaterOffsetAtOverlap() + " " + Duration.between(gap, overlap));
        System.out.println(london.getRules().nextTransition(landing));
        LocalDate leap = LocalDate.of(2020, 2, 29);
        System.out.println(leap.plusYears(1) + " " + leap.getDayOfWeek() + " " + Period.between(LocalDate.EPOCH, leap) + " "
            + leap.with(TemporalAdjusters.firstInMonth(DayOfWeek.MONDAY)) + " " + leap.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone("America/Los_Angeles"), Locale.US);
        calendar.setTime(Date.from(landing));
        calendar.add(Calendar.MONTH, 6);
        System.out.println(calendar.toInstant() + " " + calendar.get(Calendar.DAY_OF_YEAR) + " " + calendar.get(Calendar.DST_OFFSET));
        try {
            LocalDate.parse("2021-02-29");
        } catch (DateTimeException e) {
            System.out.println(e.getMessage());
        }
        System.out.println("the clock is set: " + ZonedDateTime.now().toInstant().isAfter(landing));
    }
}
