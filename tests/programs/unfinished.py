# Problem 13460. Python has no compiler to run first, and this is still a compile error.
def solve(:
