input()
numbers = [int(word) for word in input().split()]
lengths = [1]
for place, number in enumerate(numbers[1:]):
    lengths.append(lengths[-1] + 1 if number > numbers[place] else 1)
print(max(lengths))
