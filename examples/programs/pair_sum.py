# For examples/problems/pair-sum. It passes both samples, and has one bug.
count, target = map(int, input().split())
numbers = list(map(int, input().split()))
answer = "-1"
for i in range(count):
    for j in range(i, count):
        if numbers[i] + numbers[j] == target:
            answer = f"{i + 1} {j + 1}"
print(answer)
