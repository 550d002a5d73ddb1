// Prints the length of the longest rising stretch.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int count, best = 1, length = 1;
    std::cin >> count;
    std::vector<int> numbers(count);
    for (int &number : numbers) std::cin >> number;
    for (int i = 1; i < count; i++) {
        if (numbers[i] > numbers[i - 1]) length++;
        else length = 1;
        best = std::max(best, length);
    }
    std::cout << best << "\n";
}
