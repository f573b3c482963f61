#include "analyzer/driver/fixes/fixer.h"

#include "analyzer/driver/fixes/splice.h"
#include "analyzer/driver/fixes/suppress.h"

namespace kernlint::driver {
namespace {

constexpr int max_rounds = 100;

std::set<std::string> skip_reasons_in(const Report& report, const std::string& path) {
  std::set<std::string> reasons;
  for (const Skipped& skipped : report.skipped) {
    if (skipped.path == path && skipped.kind == Skipped::Kind::Whole)
      reasons.insert(skipped.reason);
  }
  return reasons;
}

class Fixer {
public:
  Fixer(OverlayFileSystem& files, const Request& request, bool allows_unsafe,
        llvm::function_ref<void(Finding&)> set_fix = {})
      : files_(files), request_(request), allows_unsafe_(allows_unsafe), set_fix_(set_fix) {}

  Repair run() && {
    for (int round = 1;; ++round) {
      Report report = analyze(files_, request_);
      if (!keep_attempts(report))
        continue;
      if (set_fix_)
        std::ranges::for_each(report.findings, set_fix_);
      if (round < max_rounds)
        make_attempts(report);
      if (!attempts_.empty())
        continue;
      // These fixes were allowed but could not be applied, so the report must not offer them.
      for (Finding& finding : report.findings) {
        if (is_allowed(finding))
          finding.fix.reset();
      }
      return {std::move(report), std::move(rewrites_)};
    }
  }

private:
  /// What one round did to one file.
  struct Attempt {
    std::string before;
    std::string after;
    std::set<std::string> skip_reasons;
    std::vector<std::string> fingerprints;
    std::vector<Edit> edits;
  };

  bool is_allowed(const Finding& finding) const {
    return finding.fix && (finding.fix->is_safe || allows_unsafe_);
  }

  /// Null if the file must not be changed, as when it has been saved again since it was analysed.
  Attempt* attempt_on(const std::string& path, const Report& report) {
    if (const auto known = attempts_.find(path); known != attempts_.end())
      return &known->second;
    const Result<std::string> bytes = report.file_system->read(path);
    // The configuration fails if its baseline cannot be read, and then hides no finding.
    const std::string& configuration = report.configurations->of_file(path).path;
    if (!bytes || !report.file_system->is_steady() || !report.files.contains(path) ||
        std::ranges::any_of(report.skipped, [&](const Skipped& skipped) {
          return skipped.is_failure && (skipped.path == path || skipped.path == configuration);
        }))
      return nullptr;
    return &(attempts_[path] = {*bytes, *bytes, skip_reasons_in(report, path)});
  }

  void make_attempts(const Report& report) {
    for (const Finding& finding : report.findings) {
      if (!is_allowed(finding) || refused_.contains(finding.fingerprint))
        continue;
      const std::string& path = finding.fix->edits.front().span.file->path();
      Attempt* attempt = attempt_on(path, report);
      if (!attempt || (one_at_a_time_.contains(path) && !attempt->edits.empty()) ||
          std::ranges::find_first_of(attempt->edits, finding.fix->edits, touches) !=
              attempt->edits.end())
        continue;
      std::vector<Edit> edits = attempt->edits;
      edits.insert(edits.end(), finding.fix->edits.begin(), finding.fix->edits.end());
      std::ranges::sort(edits);
      if (std::optional<std::string> after = splice(attempt->before, edits)) {
        attempt->after = std::move(*after);
        attempt->edits = std::move(edits);
        attempt->fingerprints.push_back(finding.fingerprint);
      }
    }
    std::erase_if(attempts_, [](const auto& entry) { return entry.second.edits.empty(); });
    for (const auto& [path, attempt] : attempts_)
      files_.add(path, attempt.after);
  }

  /// False if one was taken back, which outdates the report.
  bool keep_attempts(const Report& report) {
    bool keeps_all = true;
    for (const auto& [path, attempt] : std::exchange(attempts_, {})) {
      const auto was_attempted = [&own = attempt.fingerprints](const Finding& finding) {
        return llvm::is_contained(own, finding.fingerprint);
      };
      // A rule's fix may repair a part of its finding, but a comment must end it.
      const bool is_still_reported =
          set_fix_ && std::ranges::any_of(report.findings, was_attempted);
      if (!is_still_reported &&
          std::ranges::includes(attempt.skip_reasons, skip_reasons_in(report, path))) {
        Rewrite& rewrite = rewrites_.try_emplace(path, Rewrite{attempt.before}).first->second;
        rewrite.after = attempt.after;
        rewrite.fixes += attempt.fingerprints.size();
        continue;
      }
      keeps_all = false;
      files_.add(path, attempt.before);
      one_at_a_time_.insert(path);
      if (attempt.fingerprints.size() == 1)
        refused_.insert(attempt.fingerprints.front());
    }
    return keeps_all;
  }

  OverlayFileSystem& files_;
  const Request& request_;
  bool allows_unsafe_;
  /// Replaces the fix that a rule offers. May be null.
  llvm::function_ref<void(Finding&)> set_fix_;
  std::map<std::string, Attempt> attempts_;
  std::map<std::string, Rewrite> rewrites_;
  /// Files in which one of several fixes was bad, and the findings whose fix was.
  std::set<std::string> one_at_a_time_;
  std::set<std::string> refused_;
};

} // namespace

Repair repair(OverlayFileSystem& files, const Request& request, bool allows_unsafe) {
  return Fixer(files, request, allows_unsafe).run();
}

Repair suppress_all(OverlayFileSystem& files, const Request& request, std::string_view reason) {
  const auto set_fix = [&](Finding& finding) {
    // A comment that is itself at fault should be corrected, not hidden by another.
    const std::optional<Edit> edit =
        finding.rule.starts_with("kernlint-") ? std::nullopt : suppression_for(finding, reason);
    finding.fix = edit ? std::optional(Fix{"suppress it", true, {*edit}}) : std::nullopt;
  };
  return Fixer(files, request, false, set_fix).run();
}

} // namespace kernlint::driver
