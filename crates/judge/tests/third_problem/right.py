count = int(input())
numbers = list(map(int, input().split()))
best = current = numbers[0]
for number in numbers[1:]:
    current = max(current, 0)
    current += number
    best = max(best, current)
print(best)
