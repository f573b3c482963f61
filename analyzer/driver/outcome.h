// From the facts of one file to what a report can hold.
#pragma once

#include "analyzer/driver/analyze.h"

namespace kernlint::driver {

struct Outcome {
  std::vector<Finding> findings;
  std::vector<Skipped> skipped;
  std::vector<Kernel> kernels;
  std::vector<ir::Demand> demands;
  std::set<std::string> excuses;
};

/// Runs the engine and the rules on what was learned from the file at `path`.
Outcome judge(ir::Facts facts, const std::string& path, const Request& request);

} // namespace kernlint::driver
