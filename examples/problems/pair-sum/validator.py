"""Exits with 0 if standard input is a legal input."""

import sys

first, second = sys.stdin.read().splitlines()
count, target = map(int, first.split(" "))
numbers = [int(word) for word in second.split(" ")]
if not (2 <= count <= 1000 and 2 <= target <= 200):
    sys.exit("N or the target is out of range")
if len(numbers) != count or not all(1 <= number <= 100 for number in numbers):
    sys.exit("the second line must have N numbers from 1 to 100")
