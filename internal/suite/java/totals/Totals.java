import java.sql.*;

/** Six threads ask an H2 database in memory for totals by group. */
public class Totals {
    static final String URL = "jdbc:h2:mem:sales";

    public static void main(String[] args) throws Exception {
        int queries = Work.scaled(args, 20);
        try (Connection owner = DriverManager.getConnection(URL); Statement sql = owner.createStatement()) {
            sql.execute("create table sales(id int primary key, region int, cents int) as select x, mod(x, 17), mod(x * 7919, 1000) from system_range(1, 500)");
            System.out.println(Crew.run(6, thread -> {
                long checksum = 0;
                try (Connection db = DriverManager.getConnection(URL)) {
                    PreparedStatement totals = db.prepareStatement("select region, sum(cents) from sales where cents > ? group by region");
                    for (int i = 0; i < queries; i++) {
                        totals.setInt(1, Work.below(900, thread * queries + i));
                        for (ResultSet rows = totals.executeQuery(); rows.next(); ) checksum += rows.getInt(1) * rows.getLong(2);
                    }
                }
                return checksum;
            }));
        }
    }
}
