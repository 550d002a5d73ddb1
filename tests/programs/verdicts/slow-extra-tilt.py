import sys
import time
from collections import deque

time.sleep(1.5)
input = sys.stdin.readline
n, m = map(int, input().split())
a = [list(input().strip()) for _ in range(n)]
for i in range(n):
    for j in range(m):
        if a[i][j] == 'R': rx, ry = i, j
        if a[i][j] == 'B': bx, by = i, j
def roll(x, y, dx, dy):
    k = 0
    while a[x+dx][y+dy] != '#' and a[x][y] != 'O':
        x += dx; y += dy; k += 1
    return x, y, k
def bfs():
    q = deque([(rx, ry, bx, by, 0)]); seen = {(rx, ry, bx, by)}
    while q:
        p, r, s, t, c = q.popleft()
        if c > 10: break
        for dx, dy in ((-1,0),(1,0),(0,-1),(0,1)):
            x, y, k = roll(p, r, dx, dy); u, w, l = roll(s, t, dx, dy)
            if a[u][w] == 'O': continue
            if a[x][y] == 'O': return c + 1
            if (x, y) == (u, w):
                if k > l: x -= dx; y -= dy
                else: u -= dx; w -= dy
            if (x, y, u, w) not in seen:
                seen.add((x, y, u, w)); q.append((x, y, u, w, c + 1))
    return -1
print(bfs())
