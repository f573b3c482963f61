// Running the selected rules on each kernel and launch.
#pragma once

#include "analyzer/driver/analyze.h"
#include "rules/rule.h"

namespace kernlint::driver {

class KernelChecks {
public:
  /// Takes the rules that are on for any of the files.
  KernelChecks(const std::set<std::string>& files, Configurations& configurations,
               const Selection& command_line);

  /// Whether the rule does not run. A rule that needs no analysis always runs.
  bool leaves_out(const rules::Rule& rule) const;
  /// Tells this selection from any other, for the cache.
  std::string key() const;

  /// Adds the findings, and notes in each kernel which budget was spent on it.
  void run(ir::Facts& facts, Cancellation cancellation, std::vector<Finding>& findings) const;

private:
  std::vector<const rules::Rule*> rules_;
};

} // namespace kernlint::driver
