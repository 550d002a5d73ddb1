// Problem 13460. Its queue only ever grows.
import java.util.*;

public class Main {
    public static void main(String[] args) {
        Queue<int[]> queue = new ArrayDeque<>();
        while (true) queue.add(new int[100_000]);
    }
}
