// Which C++ is to be parsed, and what Python wants of it.
#pragma once

#include "analyzer/driver/cpp/plan.h"
#include "analyzer/driver/cpp/python/embedded.h"
#include "analyzer/driver/python/survey.h"

namespace kernlint::driver {

struct Job {
  std::string path;
  std::vector<ir::Demand> demands;
  CppPlan plan;
  bool is_pending = false;
  /// It is not checked itself, and matters only if it includes a header that is.
  bool is_bystander = false;
  /// Tells it from the other jobs of its path: see `variants.h`.
  std::string variant;
  /// The code that the variant is read for, which an `#if` left out.
  Span enabled;
  /// It has been read with others: see `bundles.h`.
  bool was_bundled = false;
  /// The calls that Python makes of its functions and kernels.
  std::vector<ir::ForeignCall> calls;
  /// If `path` is a Python file, the part that is to be checked.
  std::optional<EmbeddedProgram> program;
  Outcome outcome;

  /// Python wants it, whether or not another file includes it.
  bool is_wanted() const { return !demands.empty() || !calls.empty() || program; }
};

std::vector<Job> find_jobs(const Workspace& workspace, const Survey& surveyed, CppPlanner& planner,
                           std::vector<ir::Demand> demands);

/// Of the prepared jobs that are there only for a checked header, keeps the nearest few for each.
/// Gives the headers that have more.
std::vector<Skipped> limit_bystanders(std::vector<Job>& jobs, const std::set<std::string>& checked);

} // namespace kernlint::driver
