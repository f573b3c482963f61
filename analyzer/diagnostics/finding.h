#pragma once

#include "analyzer/diagnostics/project_fact.h"
#include "analyzer/source/source_file.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernlint {

/// In rising order.
enum class Severity : std::uint8_t { Note, Warning, Error };

constexpr std::string_view to_string(Severity severity) {
  switch (severity) {
  case Severity::Note: return "note";
  case Severity::Warning: return "warning";
  case Severity::Error: break;
  }
  return "error";
}

constexpr std::optional<Severity> severity_named(std::string_view name) {
  for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error}) {
    if (to_string(severity) == name)
      return severity;
  }
  return std::nullopt;
}

struct Label {
  Span span;
  std::string message;
  auto operator<=>(const Label&) const = default;
};

/// An empty span inserts.
struct Edit {
  Span span;
  std::string text;
  auto operator<=>(const Edit&) const = default;
};

struct Fix {
  /// Such as "write `x_ref[...]`".
  std::string message;
  /// It cannot change what working code does, and it guesses nothing.
  bool is_safe = false;
  /// In one file, in order, and apart.
  std::vector<Edit> edits;
};

/// The launch and the sizes at which a fault was seen, for `kernlint verify --confirm`.
struct Witness {
  enum class Kind : std::uint8_t { Overrun, Race, Barrier, Unwritten };
  Kind kind;
  /// The kernel's name in its definition.
  Span kernel;
  Span launch;
  std::vector<std::pair<std::string, std::int64_t>> sizes;
  /// The accesses or the barrier that are at fault.
  std::vector<Span> accesses;
  /// The extents of a block, as far as they are known.
  std::vector<std::int64_t> block;
};

struct Finding {
  /// What is wrong, in the user's terms.
  std::string message;
  Label primary;
  /// The other side, and where the values were made. Labels with no place are dropped.
  std::vector<Label> labels;
  /// What to write instead.
  std::string help;
  /// The rule's own severity unless the rule says otherwise.
  std::optional<Severity> severity;
  /// Of the findings that name one cause, only that of the earliest rule is shown.
  Span cause;
  /// A test expects the failure, so it is not shown.
  bool is_intended = false;
  std::string_view rule;
  /// Of the findings of one rule that have one topic, only the first is shown.
  std::string topic;
  /// It is not shown if any file of the project states one of these.
  std::vector<ProjectFact> unless;
  std::optional<Fix> fix;
  /// A hash of its file, its rule and the code of its line, which survives a move to another line.
  /// The driver sets it.
  std::string fingerprint;
  /// The outermost function whose evaluation as a root showed it. For a file's top level, and for
  /// all of a C++ file, an empty span at the start of that file.
  Span root;
  /// The cache does not keep it.
  std::optional<Witness> witness;
};

/// Code that was not analysed, and why.
struct Skipped {
  enum class Kind : std::uint8_t {
    /// A file, a function or a kernel.
    Whole,
    /// A launch that is in sight, and whose values its kernel was not checked with.
    Launch,
    /// A part of a kernel's analysis, lost to a budget or to code that cannot be read.
    Part,
  };
  std::string path;
  /// 0 for a whole file.
  std::uint32_t line = 0;
  std::string reason;
  /// Bad input or a failure of ours, which makes the exit status 2.
  bool is_failure = false;
  /// As in `Position`.
  std::uint32_t cell = 0;
  Kind kind = Kind::Whole;
  auto operator<=>(const Skipped&) const = default;

  /// The reason, after words that say what was lost.
  std::string describe() const {
    return (kind == Kind::Whole    ? "not analysed: "
            : kind == Kind::Launch ? "launch not understood: "
                                   : "partly analysed: ") +
           reason;
  }
};

/// A loss that makes a kernel partial, as the analysis of one file sees it.
struct Gap {
  Skipped::Kind kind = Skipped::Kind::Part;
  Span place;
  std::string reason;
  /// The kernel's name in its definition, or in a declaration if another file defines it. None if
  /// the kernel is not known.
  Span kernel;
  /// It is no loss if any caller, in any file, gives the launch or the kernel at `place` values
  /// that are checked.
  bool is_tentative = false;
  auto operator<=>(const Gap&) const = default;
};

inline Skipped skipped_at(Span span, std::string reason, bool is_failure = false) {
  const Position start = span.start();
  return {span.file->path(), start.line, std::move(reason), is_failure, start.cell};
}

} // namespace kernlint
