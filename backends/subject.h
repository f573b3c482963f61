// All that the analysis knows of one kernel.
#pragma once

#include "analyzer/driver/analyze.h"
#include "backends/line.h"
#include "backends/options.h"

namespace kernlint::backends {

/// The kernel as analysed for one launch, or for any.
struct Trace {
  const ir::Kernel* kernel;
  driver::Evaluation* unit;
};

struct Subject {
  const driver::Kernel* kernel;
  std::vector<Trace> traces;
  std::vector<const Finding*> findings;
  std::vector<Witness> witnesses;

  /// Absent for a framework that has none.
  std::optional<Backend> backend() const;
  bool is_launched_at(const Line& line) const;
  /// Such as a `while`.
  bool has_open_loop() const;
  /// With `name`, only an atomic whose name holds that.
  bool has_atomics(std::string_view name = {}) const;
};

/// In the report's order.
std::vector<Subject> subjects_of(const driver::Report& report);

} // namespace kernlint::backends
