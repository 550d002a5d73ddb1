// Prints a small random input for the seed in the first argument.
#include <cstdlib>
#include <iostream>
#include <random>

int main(int, char **arguments) {
    std::mt19937 random(std::atoi(arguments[1]));
    int count = 1 + random() % 10;
    std::cout << count << "\n";
    for (int i = 1; i <= count; i++) std::cout << random() % 10 << (i < count ? " " : "\n");
}
