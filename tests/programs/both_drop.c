/* Problem 13459. It looks at red before blue, so both dropping is a win. */
#include <stdio.h>

char board[10][11];
int dy[] = {0, 0, 1, -1}, dx[] = {1, -1, 0, 0};

int roll(int *y, int *x, int d) {
    int steps = 0;
    for (; board[*y][*x] != 'O' && board[*y + dy[d]][*x + dx[d]] != '#'; steps++) *y += dy[d], *x += dx[d];
    return steps;
}

int wins(int ry, int rx, int by, int bx, int left, int last) {
    for (int d = 0; d < 4 && left > 0; d++) {
        int a = ry, b = rx, c = by, e = bx;
        if (d == last) continue;
        int red = roll(&a, &b, d), blue = roll(&c, &e, d);
        if (board[a][b] == 'O') return 1;
        if (board[c][e] == 'O') continue;
        if (a == c && b == e && red > blue) a -= dy[d], b -= dx[d];
        if (a == c && b == e) c -= dy[d], e -= dx[d];
        if (wins(a, b, c, e, left - 1, d)) return 1;
    }
    return 0;
}

int main(void) {
    int n, m, ry, rx, by, bx;
    scanf("%d %d", &n, &m);
    for (int y = 0; y < n; y++) {
        scanf("%s", board[y]);
        for (int x = 0; x < m; x++) {
            if (board[y][x] == 'R') ry = y, rx = x;
            if (board[y][x] == 'B') by = y, bx = x;
        }
    }
    printf("%d\n", wins(ry, rx, by, bx, 10, -1));
}
