"""Prints a small random input for the seed in the first argument."""

import random
import sys

random.seed(int(sys.argv[1]))
count = random.randint(1, 10)
print(count)
print(*(random.randrange(10) for _ in range(count)))
