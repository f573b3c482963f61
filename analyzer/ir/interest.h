#pragma once

#include "analyzer/source/source_file.h"
#include "analyzer/support/cancellation.h"

#include <map>
#include <set>

namespace kernlint::ir {

struct ForeignCall;

/// What is wanted of one evaluation, besides its facts.
class Interest {
public:
  /// Fill in `Kernel::parameters`.
  bool lists_parameters = false;
  /// Fill in `Kernel::locals`.
  bool lists_locals = false;
  /// Fill in `Kernel::entry`.
  bool lists_entries = false;
  /// Build `Kernel::body` even where no analysis could find a fault.
  bool lists_proofs = false;
  /// The files that get hints. May be null.
  const std::set<std::string>* watched = nullptr;
  /// The functions that are not evaluated as roots, since their results are at hand or not wanted.
  std::set<Span> reused_roots;
  /// The calls that are recorded as a `ForeignCall`, each with what is known of its callee. May be
  /// null.
  const std::map<Span, ForeignCall>* foreign_calls = nullptr;
  Cancellation cancellation;

  bool watches(Span span) {
    if (!watched || !span)
      return false;
    if (span.file != last_file_) {
      last_file_ = span.file;
      watches_last_ = watched->contains(span.file->path());
    }
    return watches_last_;
  }

private:
  const SourceFile* last_file_ = nullptr;
  bool watches_last_ = false;
};

/// The evaluation of one function of a watched file as a root, with the roots inside it.
struct RootRun {
  Span root;
  /// Where its own file defines the functions that it ran and the globals that it read.
  std::set<std::uint32_t> used;
  std::int64_t steps = 0;
  /// It launched a kernel that has parallel ids.
  bool has_grid = false;
};

} // namespace kernlint::ir
