n, limit = map(int, input().split())
weights = sorted(map(int, input().split()))
light, heavy, boats = 0, n - 1, 0
while light <= heavy:
    if weights[light] + weights[heavy] < limit:
        light += 1
    heavy -= 1
    boats += 1
print(boats)
