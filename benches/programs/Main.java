// Problem 13460, as students write it.
import java.util.*;

public class Main {
    static char[][] board;
    static final int[] DY = {-1, 1, 0, 0}, DX = {0, 0, -1, 1};

    static class Marble {
        int y, x, steps;

        Marble(int y, int x) {
            this.y = y;
            this.x = x;
        }

        Marble roll(int way) {
            Marble next = new Marble(y, x);
            while (!next.hasDropped() && board[next.y + DY[way]][next.x + DX[way]] != '#') next.step(way, 1);
            return next;
        }

        void step(int way, int cells) {
            y += DY[way] * cells;
            x += DX[way] * cells;
            steps++;
        }

        boolean hasDropped() {
            return board[y][x] == 'O';
        }
    }

    static int solve(Marble firstRed, Marble firstBlue) {
        boolean[][][][] visited = new boolean[10][10][10][10];
        Queue<Marble[]> queue = new LinkedList<>();
        queue.add(new Marble[] {firstRed, firstBlue});
        for (int count = 1; count <= 10; count++) {
            for (int left = queue.size(); left > 0; left--) {
                Marble[] now = queue.poll();
                for (int way = 0; way < 4; way++) {
                    Marble red = now[0].roll(way), blue = now[1].roll(way);
                    if (blue.hasDropped()) continue;
                    if (red.hasDropped()) return count;
                    if (red.y == blue.y && red.x == blue.x) (red.steps > blue.steps ? red : blue).step(way, -1);
                    if (visited[red.y][red.x][blue.y][blue.x]) continue;
                    visited[red.y][red.x][blue.y][blue.x] = true;
                    queue.add(new Marble[] {red, blue});
                }
            }
        }
        return -1;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt();
        board = new char[n][];
        Marble red = null, blue = null;
        for (int y = 0; y < n; y++) {
            board[y] = in.next().toCharArray();
            for (int x = 0; x < m; x++) {
                if (board[y][x] == 'R') red = new Marble(y, x);
                if (board[y][x] == 'B') blue = new Marble(y, x);
            }
        }
        System.out.print(solve(red, blue) + "\n");
    }
}
