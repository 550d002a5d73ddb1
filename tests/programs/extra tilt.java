// 구슬 탈출 2. It tests `count > 10` before tilting, and is kept as an IDE would keep it.
package 백준.골드;

import java.io.*;
import java.util.*;

public class 구슬탈출 {
    static String cells = "";
    static int hole;

    static int roll(int at, int step, int blocker) {
        while (at != hole && cells.charAt(at + step) != '#' && (at + step != blocker || blocker == hole)) at += step;
        return at;
    }

    public static void main(String[] args) throws IOException {
        System.setIn(new FileInputStream("src/input.txt"));
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int width = Integer.parseInt(in.readLine().split(" ")[1]);
        for (String row; (row = in.readLine()) != null; ) cells = cells.concat(row);
        hole = cells.indexOf('O');
        boolean[][] seen = new boolean[100][100];
        Queue<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {cells.indexOf('R'), cells.indexOf('B'), 0});
        while (!queue.isEmpty()) {
            int[] now = queue.poll();
            if (now[2] > 10) break;
            for (int step : new int[] {-width, width, -1, 1}) {
                int red = roll(now[0], step, now[1]), blue = roll(now[1], step, red);
                red = roll(red, step, blue);
                if (blue == hole) continue;
                if (red == hole) {
                    System.out.println(now[2] + 1);
                    return;
                }
                if (!seen[red][blue]) queue.add(new int[] {red, blue, now[2] + 1});
                seen[red][blue] = true;
            }
        }
        System.out.println(-1);
    }
}
