// Problem 5213. It searches over halves, so crossing a tile costs a step. It reads a fixed file.
#include <bits/stdc++.h>
using namespace std;

const int W = 1002;
int pips[502 * W], tile[502 * W], parent[502 * W];

int main() {
    freopen("C:\\Users\\me\\input.txt", "r", stdin);
    int n, count = 0, goal = W + 1;
    scanf("%d", &n);
    for (int y = 0; y < n; y++)
        for (int x = y % 2; x < 2 * n - 1; x += 2) {
            int at = (y + 1) * W + x + 1;
            scanf("%d %d", &pips[at], &pips[at + 1]);
            tile[at] = tile[at + 1] = ++count;
        }
    queue<int> q;
    q.push(goal);
    parent[goal] = -1;
    for (; !q.empty(); q.pop()) {
        int at = q.front();
        if (tile[at] > tile[goal]) goal = at;
        for (int to : {at - W, at + W, at - 1, at + 1})
            if (!parent[to] && (pips[to] == pips[at] || tile[to] == tile[at])) parent[to] = at, q.push(to);
    }
    vector<int> path;
    for (int at = goal; at > 0; at = parent[at])
        if (path.empty() || path.back() != tile[at]) path.push_back(tile[at]);
    printf("%d\n", (int)path.size());
    for (int i = path.size(); i--;) printf("%d ", path[i]);
}
