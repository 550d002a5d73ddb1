"""Prints the length of the longest rising stretch."""

count = int(input())
numbers = list(map(int, input().split()))
best = length = 1
for i in range(1, count):
    if numbers[i] > numbers[i - 1]:
        length += 1
    else:
        length = 1
    best = max(best, length)
print(best)
