import java.sql.*;

/** H2 fills, updates and queries a database in memory. */
public class H2 {
    public static void main(String[] args) throws SQLException {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (32 * scale);
        long checksum = 0;
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:bench"); Statement sql = db.createStatement()) {
            sql.execute("create table customers(id int primary key, name varchar(20), region int)");
            sql.execute("create table orders(id int primary key, customer int references customers, cents bigint)");
            sql.execute("insert into customers select x, 'customer ' || x, mod(x, 7) from system_range(0, 199)");
            db.setAutoCommit(false);
            PreparedStatement insert = db.prepareStatement("insert into orders values(?, ?, ?)");
            for (int round = 0; round < rounds; round++) {
                for (int id = round * 200; id < (round + 1) * 200; id++) {
                    insert.setInt(1, id);
                    insert.setInt(2, id * 31 % 200);
                    insert.setLong(3, id * 7919L % 10_000);
                    insert.executeUpdate();
                }
                checksum += sql.executeUpdate("update orders set cents = cents + 1 where customer = " + round % 200);
                checksum += sql.executeUpdate("delete from orders where id < " + (round - 5) * 200);
                db.commit();
                try (ResultSet rows = sql.executeQuery("select region, sum(cents), max(name) from orders o"
                        + " join customers c on c.id = o.customer where cents > 2000 group by region order by region")) {
                    while (rows.next()) checksum = checksum * 31 + rows.getLong(2) + rows.getString(3).hashCode();
                }
            }
        }
        System.out.println(checksum);
    }
}
