// Problem 15644, right.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    string cells, row;
    for (cin >> n >> m; cin >> row;) cells += row;
    int hole = cells.find('O'), steps[] = {m, 1, -m, -1};
    auto roll = [&](int at, int step, int blocker) {
        while (at != hole && cells[at + step] != '#' && (at + step != blocker || blocker == hole)) at += step;
        return at;
    };
    set<pair<int, int>> seen;
    queue<tuple<int, int, string>> q;
    for (q.emplace(cells.find('R'), cells.find('B'), ""); !q.empty(); q.pop()) {
        auto [red, blue, route] = q.front();
        for (int d = 0; d < 4 && route.size() < 10; d++) {
            int r = roll(red, steps[d], blue), b = roll(blue, steps[d], r);
            r = roll(r, steps[d], b);
            if (b == hole) continue;
            if (r == hole) return cout << route.size() + 1 << '\n' << route << "DRUL"[d], 0;
            if (seen.emplace(r, b).second) q.emplace(r, b, route + "DRUL"[d]);
        }
    }
    cout << -1;
}
