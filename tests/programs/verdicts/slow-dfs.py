import copy

n, m = map(int, input().split())
a = [list(input().strip()) for _ in range(n)]
best = 11
def find(b, c):
    for i in range(n):
        for j in range(m):
            if b[i][j] == c: return i, j
def tilt(b, dx, dy):
    out = set()
    for _ in range(2):
        for c in 'RB':
            p = find(b, c)
            if not p: continue
            x, y = p
            while b[x+dx][y+dy] in '.O':
                b[x][y] = '.'; x += dx; y += dy
                if b[x][y] == 'O': out.add(c); break
                b[x][y] = c
    return out
def dfs(b, k):
    global best
    if k >= best: return
    for dx, dy in ((-1,0),(1,0),(0,-1),(0,1)):
        c = copy.deepcopy(b); o = tilt(c, dx, dy)
        if 'B' in o: continue
        if 'R' in o: best = min(best, k); continue
        dfs(c, k+1)
dfs(a, 1)
print(best if best < 11 else -1)
