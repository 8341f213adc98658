import java.sql.*;

/** Creates and fills an H2 database in a directory, then opens it again and queries it. */
public class Database {
    public static void main(String[] args) throws SQLException {
        String url = "jdbc:h2:" + args[0] + "/shop";
        try (Connection db = DriverManager.getConnection(url); Statement sql = db.createStatement()) {
            sql.execute("create table item(id int primary key, name varchar(20) unique, price decimal(8, 2), added date)");
            db.setAutoCommit(false);
            try (PreparedStatement insert = db.prepareStatement("insert into item values(?, ?, ?, dateadd(day, ?, date '2006-11-11'))")) {
                for (int i = 0; i < 300; i++) {
                    insert.setInt(1, i);
                    insert.setString(2, "item " + i);
                    insert.setBigDecimal(3, java.math.BigDecimal.valueOf(i * 3737 % 10000, 2));
                    insert.setInt(4, i);
                    insert.addBatch();
                }
                insert.executeBatch();
            }
            db.commit();
            sql.execute("delete from item");
            db.rollback();
        }
        try (Connection db = DriverManager.getConnection(url); Statement sql = db.createStatement()) {
            ResultSet rows = sql.executeQuery("select mod(id, 3) kind, count(*), sum(price), max(added) from item where name like '%1%' group by kind order by kind");
            while (rows.next()) {
                System.out.println(rows.getInt(1) + " " + rows.getLong(2) + " " + rows.getBigDecimal(3) + " " + rows.getDate(4));
            }
            try {
                sql.execute("insert into item(id) values(7)");
            } catch (SQLException e) {
                System.out.println(e.getClass().getName() + " " + e.getSQLState());
            }
        }
    }
}
