/** Option pricing and a Fourier series: little but Math's elementary functions. */
public class Options {
    static double normal(double x) {
        double t = 1 / (1 + 0.2316419 * Math.abs(x));
        double tail = Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI) * t * (0.31938153 + t * (-0.356563782 + t * 1.781477937));
        return x < 0 ? tail : 1 - tail;
    }

    static double price(double spot, double strike, double years) {
        double d = (Math.log(spot / strike) + 0.07 * years) / (0.2 * Math.sqrt(years));
        return spot * normal(d) - strike * Math.pow(1.05, -years) * normal(d - 0.2 * Math.sqrt(years));
    }

    public static void main(String[] args) {
        int n = (int) (10_000_000 * (args.length > 0 ? Double.parseDouble(args[0]) : 1));
        double sum = 0;
        for (int i = 1; i <= n; i++) sum += price(80 + i % 41, 100, 0.1 + i % 7) + Math.sin(i * 0.001) * Math.cos(i * 0.003);
        System.out.println(Math.round(sum / 1000));
    }
}
