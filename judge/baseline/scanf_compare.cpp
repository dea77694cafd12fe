// A benchmark baseline: compares two files of numbers with scanf, as a simple checker would.
// Usage: scanf_compare TOLERANCE ANSWER OUTPUT
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const double tolerance = std::atof(argv[1]);
  std::FILE* const answer = std::fopen(argv[2], "r");
  std::FILE* const output = std::fopen(argv[3], "r");
  if (answer == nullptr || output == nullptr) return 2;
  double expected = 0;
  double actual = 0;
  while (std::fscanf(answer, "%lf", &expected) == 1) {
    if (std::fscanf(output, "%lf", &actual) != 1) return 1;
    if (std::abs(actual - expected) > tolerance * std::max(1.0, std::abs(expected))) return 1;
  }
  return std::fscanf(output, "%lf", &actual) == EOF ? 0 : 1;
}
