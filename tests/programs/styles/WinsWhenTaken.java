import java.util.*;

// 13460. 구멍에 빠진 상태도 큐에 넣고, 꺼낼 때 확인한다.
public class Main {
	static char[][] map;
	static int[] dr = {0, 0, 1, -1};
	static int[] dc = {1, -1, 0, 0};
	static boolean[][][][] check = new boolean[10][10][10][10];

	static int[] go(int r, int c, int d) {
		int len = 0;
		while (true) {
			if (map[r + dr[d]][c + dc[d]] == '#') break;
			r += dr[d];
			c += dc[d];
			len++;
			if (map[r][c] == 'O') break;
		}
		return new int[] {r, c, len};
	}

	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		int N = sc.nextInt(), M = sc.nextInt();
		int[] start = new int[5];
		map = new char[N][];
		for (int i = 0; i < N; i++) {
			map[i] = sc.next().toCharArray();
			for (int j = 0; j < M; j++) {
				if (map[i][j] == 'R') { start[0] = i; start[1] = j; }
				if (map[i][j] == 'B') { start[2] = i; start[3] = j; }
			}
		}
		int ans = -1;
		Deque<int[]> q = new ArrayDeque<>();
		q.add(start);
		while (!q.isEmpty()) {
			int[] cur = q.poll();
			int cnt = cur[4];
			if (cnt > 10) break;
			if (map[cur[0]][cur[1]] == 'O') { ans = cnt; break; }
			for (int d = 0; d < 4; d++) {
				int[] red, blue;
				red = go(cur[0], cur[1], d);
				blue = go(cur[2], cur[3], d);
				if (map[blue[0]][blue[1]] == 'O') continue;
				if (red[0] == blue[0] && red[1] == blue[1]) {
					int[] late = red[2] > blue[2] ? red : blue;
					late[0] -= dr[d];
					late[1] -= dc[d];
				}
				if (check[red[0]][red[1]][blue[0]][blue[1]]) continue;
				check[red[0]][red[1]][blue[0]][blue[1]] = true;
				q.add(new int[] {red[0], red[1], blue[0], blue[1], cnt + 1});
			}
		}
		System.out.println(ans);
	}
}
