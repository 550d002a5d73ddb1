from collections import deque

n, limit = map(int, input().split())
waiting = deque(sorted(map(int, input().split())))
boats = 0
while waiting:
    room = limit - waiting.pop()
    if waiting and waiting[0] <= room:
        waiting.popleft()
    boats += 1
print(boats)
