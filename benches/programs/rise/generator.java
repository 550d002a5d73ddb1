// Prints a small random input for the seed in the first argument.
import java.util.SplittableRandom;

class Generator {
    public static void main(String[] arguments) {
        SplittableRandom random = new SplittableRandom(Long.parseLong(arguments[0]));
        int count = 1 + random.nextInt(10);
        StringBuilder text = new StringBuilder().append(count).append('\n');
        for (int i = 1; i <= count; i++) text.append(random.nextInt(10)).append(i < count ? ' ' : '\n');
        System.out.print(text);
    }
}
