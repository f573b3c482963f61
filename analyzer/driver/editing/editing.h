// What an editor asks of the analysis beyond `check`: one file again and again, as it is typed.
#pragma once

#include "analyzer/diagnostics/hint.h"
#include "analyzer/ir/interest.h"
#include "analyzer/python/names/project.h"

namespace kernlint::driver {

struct Report;

/// What the analyses of one editor share. It takes the place of the cache on disk.
struct Memory {
  python::ParseCache parsed;
  LatestByPath<std::string> outcomes;
};

struct Editing {
  enum class Depth : std::uint8_t {
    /// Of a Python file, only the functions that the edit bears on most. For the rest, and for
    /// other files, the earlier report is believed.
    Draft,
    /// All but the C++ that Python loads, for which the earlier report is believed.
    WithoutCpp,
    /// What `check` does.
    Whole,
  };
  Depth depth = Depth::Whole;
  std::shared_ptr<Memory> memory;
  /// The files that are open. They may launch each other's kernels, even if they are in no project.
  std::set<std::string> open;
  /// The editor's folders. Each is the project of those files in it that have no other.
  std::vector<std::string> folders;
  /// Of the same file, before the edit. May be null.
  std::shared_ptr<const Report> earlier;
};

/// Findings from before they are merged and triaged, and hints, that concern the edited file.
struct Results {
  std::vector<Finding> findings;
  std::vector<Hint> hints;
};

/// What a report tells an editor, and the next analysis of its file.
struct Edited {
  /// What a syntax error hid. It is shown until the file is back to that many errors.
  struct Hidden {
    Results results;
    std::size_t syntax_errors = 0;
  };

  /// Null if the file is not checked.
  const SourceFile* file = nullptr;
  /// Its hints are sorted.
  Results results;
  std::vector<Hidden> hidden;
  /// In Python, each is a whole statement.
  std::vector<Span> syntax_errors;
  /// How many there were when the oldest of the results was found. A draft's may be older than it.
  std::size_t fewest_errors = 0;
  std::set<ProjectFact> project_facts;
  std::vector<ir::RootRun> root_runs;
  /// It is Python that was evaluated, and not just scanned.
  bool is_evaluated = false;
  /// Python loads C++, which was left out.
  bool lacks_cpp = false;
  /// The files whose text the findings rest on.
  std::set<std::string> inputs;
};

} // namespace kernlint::driver
