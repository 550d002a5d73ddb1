"""Prints a random input for the seed in the first argument."""

import random
import sys

random.seed(int(sys.argv[1]))
count, most = random.randint(2, 12), random.choice([5, 20, 100])
print(count, random.randint(2, 2 * most))
print(*(random.randint(1, most) for _ in range(count)))
