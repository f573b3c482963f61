// What happens during a parse and leaves no trace in Clang's tree: errors, includes, macros and
// the branches that `#if` leaves out. It also turns Clang's locations into ranges.
#pragma once

#include "analyzer/cpp/tree/protocol.h"

#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/SourceManager.h>
#include <functional>
#include <set>
#include <span>

namespace clang {
class Preprocessor;
} // namespace clang

namespace kernlint::cpp {

class Observations final : public clang::DiagnosticConsumer {
public:
  /// The files at `users` are the user's, even where the include path makes them system headers.
  Observations(Tree& into, std::set<std::string> users) : tree(into), users_(std::move(users)) {}
  void watch(clang::Preprocessor& preprocessor);

  Origin origin_of(clang::SourceLocation location);
  /// Empty outside the user's files.
  std::string_view path_of(clang::SourceLocation location);
  /// None outside the user's files.
  Range range_of(clang::SourceRange tokens);
  /// `declaration` with what stands before it, back to the end of the one before.
  Range with_prefix(Range declaration) const;
  /// Which of the requested instantiations is named at `location`, if any is.
  std::optional<std::int64_t> instantiation_at(clang::SourceLocation location) const;

  /// Says which steps of the preamble are borrowed, once the process serves one request.
  void set_preamble(std::span<const Request::Step> steps);
  /// Whether it was read in one of those steps.
  bool is_borrowed(clang::SourceLocation location) const;

  /// Some functions were not instantiated, the first of them for this place.
  void note_dropped_instances(clang::SourceLocation location);
  /// Whether an instance may lack the body that its template has.
  bool may_lack_bodies() const { return has_errors() || has_dropped_instances_; }

  bool has_errors() const { return !error_locations_.empty(); }
  bool has_error_at(clang::SourceLocation location) const {
    return error_locations_.contains(location);
  }
  /// Errors that only an instantiation has do not count: they show in its own tree.
  std::vector<Range> errors_in(Range range) const;
  bool has_macro_in(Range range) const;

  Tree& tree;
  /// Called after each step of a preamble, if there has been an error by then and no header
  /// was missing.
  std::function<void()> on_faulty_preamble;
  std::function<void()> on_error = [] {};

private:
  class Callbacks;
  struct File {
    Origin origin;
    std::uint32_t number;
  };

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override;
  void add_note(const clang::Diagnostic& note);
  File file_of(clang::FileID id);

  std::set<std::string> users_;
  const clang::SourceManager* sources_ = nullptr;
  const clang::LangOptions* language_ = nullptr;
  llvm::DenseMap<clang::FileID, File> files_;
  /// By the number of a file.
  std::vector<llvm::StringRef> texts_{1};
  llvm::DenseSet<clang::SourceLocation> error_locations_;
  std::multiset<Range> errors_;
  std::set<Range> macros_;
  /// The error to which notes belong, while it is not known to come from an instantiation.
  std::optional<std::multiset<Range>::iterator> last_error_;
  bool wants_notes_ = false;
  bool lacks_header_ = false;
  bool has_dropped_instances_ = false;
  /// For each file of `steps_folder`: where it starts, and how many problems there were by then.
  std::vector<clang::SourceLocation> step_starts_;
  std::vector<std::size_t> problems_before_;
  std::span<const Request::Step> preamble_;
};

} // namespace kernlint::cpp
