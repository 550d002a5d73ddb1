"""Tries every pair."""

count, target = map(int, input().split())
numbers = list(map(int, input().split()))
pairs = ((i, j) for i in range(count) for j in range(i + 1, count))
right = (f"{i + 1} {j + 1}" for i, j in pairs if numbers[i] + numbers[j] == target)
print(next(right, "-1"))
