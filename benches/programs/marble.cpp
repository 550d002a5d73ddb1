// Problem 13460, as students write it.
#include <bits/stdc++.h>
using namespace std;

string board[10];
bool visited[10][10][10][10];
const int DY[4] = {-1, 1, 0, 0}, DX[4] = {0, 0, -1, 1};

int roll(int &y, int &x, int way) {
    int steps = 0;
    while (board[y][x] != 'O' && board[y + DY[way]][x + DX[way]] != '#') y += DY[way], x += DX[way], steps++;
    return steps;
}

int solve(array<int, 5> start) {
    queue<array<int, 5>> waiting({start});
    for (; !waiting.empty() && waiting.front()[4] < 10; waiting.pop()) {
        for (int way = 0; way < 4; way++) {
            auto [ry, rx, by, bx, count] = waiting.front();
            int redSteps = roll(ry, rx, way), blueSteps = roll(by, bx, way);
            if (board[by][bx] == 'O') continue;
            if (board[ry][rx] == 'O') return count + 1;
            if (ry == by && rx == bx && redSteps > blueSteps) ry -= DY[way], rx -= DX[way];
            else if (ry == by && rx == bx) by -= DY[way], bx -= DX[way];
            if (!exchange(visited[ry][rx][by][bx], true)) waiting.push({ry, rx, by, bx, count + 1});
        }
    }
    return -1;
}

int main() {
    int n, m;
    cin >> n >> m;
    array<int, 5> start{};
    for (int y = 0; y < n; y++) {
        cin >> board[y];
        for (int x = 0; x < m; x++) {
            if (board[y][x] == 'R') start[0] = y, start[1] = x;
            if (board[y][x] == 'B') start[2] = y, start[3] = x;
        }
    }
    cout << solve(start) << '\n';
}
