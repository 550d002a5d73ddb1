// Problem 13460, by trying every sequence of tilts.
#include <cstdio>

char board[10][11];
int best = 11, dy[] = {0, 0, 1, -1}, dx[] = {1, -1, 0, 0};

int roll(int &y, int &x, int way) {
    int steps = 0;
    while (board[y][x] != 'O' && board[y + dy[way]][x + dx[way]] != '#') y += dy[way], x += dx[way], steps++;
    return steps;
}

void search(int ry, int rx, int by, int bx, int count) {
    if (count > 10 || count >= best) return;
    for (int way = 0; way < 4; way++) {
        int nry = ry, nrx = rx, nby = by, nbx = bx;
        int red = roll(nry, nrx, way), blue = roll(nby, nbx, way);
        if (board[nby][nbx] == 'O') continue;
        if (board[nry][nrx] == 'O') {
            best = count;
            return;
        }
        if (nry == nby && nrx == nbx) {
            if (red > blue) nry -= dy[way], nrx -= dx[way];
            else nby -= dy[way], nbx -= dx[way];
        }
        search(nry, nrx, nby, nbx, count + 1);
    }
}

int main() {
    int n, m, ry = 0, rx = 0, by = 0, bx = 0;
    scanf("%d %d", &n, &m);
    for (int y = 0; y < n; y++) {
        scanf("%s", board[y]);
        for (int x = 0; x < m; x++) {
            if (board[y][x] == 'R') ry = y, rx = x;
            if (board[y][x] == 'B') by = y, bx = x;
        }
    }
    search(ry, rx, by, bx, 1);
    printf("%d\n", best == 11 ? -1 : best);
}
