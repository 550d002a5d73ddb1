"""Takes the files of the input, the output and a right answer. Exits with 1 for a wrong output."""

import sys
from pathlib import Path

given, output, answer = (Path(name).read_text().split() for name in sys.argv[1:4])
count, target, *numbers = map(int, given)
if output == ["-1"]:
    sys.exit(0 if answer == ["-1"] else "there is such a pair")
if len(output) != 2 or not all(word.isdecimal() and 1 <= int(word) <= count for word in output):
    sys.exit("the output must be two positions, or -1")
i, j = map(int, output)
if i == j:
    sys.exit("the two positions are the same")
if numbers[i - 1] + numbers[j - 1] != target:
    sys.exit("those two numbers do not add up to the target")
