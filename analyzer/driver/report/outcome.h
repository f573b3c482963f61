// From the facts of one file to what a report can hold.
#pragma once

#include "analyzer/driver/analyze.h"

namespace kernlint::driver {

/// What one translation unit showed of the files that it read.
struct Coverage {
  std::vector<const SourceFile*> files;
  /// Kernels that were met, and code that never runs.
  std::set<Span> covered;
  std::set<Span> inactive;
  /// The launches that evaluation came to.
  std::set<Span> launches;
  /// At most one for each file: why it is only partly understood.
  std::vector<Skipped> partial;
  /// Where Clang met an error.
  std::set<Span> errors;
  /// How many files have one that no finding explains, whichever unit tells of them.
  std::size_t faulty_files = 0;
};

struct Outcome {
  std::vector<Finding> findings;
  std::vector<Skipped> skipped;
  std::vector<Kernel> kernels;
  std::vector<Gap> gaps;
  /// The launches whose values were checked, and their kernels.
  std::set<Span> bound;
  std::vector<ir::Demand> demands;
  std::set<ProjectFact> project_facts;
  std::set<AppliedAssumption> assumptions;
  Coverage coverage;
  /// The faults of configuration files and compilation databases.
  std::vector<Skipped> misconfigured;
  /// Null unless it was asked for.
  std::shared_ptr<Evaluation> evaluation;
  /// The file that was evaluated. The next three members are for editors.
  const SourceFile* file = nullptr;
  std::vector<Hint> hints;
  std::vector<ir::RootRun> root_runs;
  std::vector<Span> syntax_errors;
  /// How long it took, unless it came from the cache.
  double seconds = 0;
};

struct Workspace;

/// Runs the rules that judge recorded facts. All do, whichever are selected, since one may hide the
/// finding of another with the same cause.
void apply_rules(const ir::Facts& facts, std::vector<Finding>& findings);

/// Runs the rules on what was learned from `file`.
Outcome judge(ir::Facts facts, const SourceFile& file, const Workspace& workspace);

} // namespace kernlint::driver
