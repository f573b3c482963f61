// Prints the Python files that a check of one folder parses, for `benchmarks/speed.py`.
#include "analyzer/driver/analyze.h"

#include <iostream>

int main(int count, char** arguments) { // NOLINT(bugprone-exception-escape)
  using namespace kernlint;
  if (count != 2 || arguments[1][0] != '/') {
    std::cerr << "Usage: parsed-files ABSOLUTE_FOLDER\n";
    return 2;
  }
  const driver::Report report =
      driver::analyze(real_file_system(), {.paths = {arguments[1]}, .directory = arguments[1]});
  for (const std::string& path : report.project->sources().paths()) {
    if (path.ends_with(".py"))
      std::cout << path << '\n';
  }
}
