// The verdicts, in each format.
#pragma once

#include "analyzer/driver/output/output.h"
#include "backends/verify.h"

namespace kernlint::backends {

struct Results {
  const driver::Report& report;
  std::vector<Verified> kernels;
  /// For the command that repeats a run.
  std::vector<std::string> paths;
  std::vector<std::string> options;
};

void print_text(const driver::Output& out, const Results& results);
void print_json(const driver::Output& out, const Results& results);
void print_junit(const driver::Output& out, const Results& results);

} // namespace kernlint::backends
