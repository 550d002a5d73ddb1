// Prints the length of the longest rising stretch.
import java.util.Scanner;

class Main {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int count = input.nextInt(), best = 1, length = 1;
        int[] numbers = new int[count];
        for (int i = 0; i < count; i++) numbers[i] = input.nextInt();
        for (int i = 1; i < count; i++) {
            if (numbers[i] > numbers[i - 1]) length++;
            else length = 1;
            best = Math.max(best, length);
        }
        System.out.println(best);
    }
}
