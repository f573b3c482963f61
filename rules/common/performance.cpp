#include "rules/common/performance.h"

namespace kernlint::rules {
namespace {

using namespace analyses;

/// "threads 0 and 1 read `a[0]` and `a[64]`".
std::string neighbours(const Vocabulary& words, const WarpRequest& request) {
  return concat(both(words, request.first.by, request.second.by), ' ', verb(request.first), ' ',
                element(words, request.first), " and ", element(words, request.second));
}

std::string guesses(const Vocabulary& words, const WarpRequest& request) {
  const bool has_guess = request.has_guessed_index || request.sizing.block.size() > 1;
  return has_guess ? with(words, request.sizing) : "";
}

} // namespace

Finding describe_uncoalesced(const Vocabulary& words, const ir::Kernel& kernel,
                             const Uncoalesced& access) {
  const WarpRequest& request = access.request;
  return {.message = concat(
              guesses(words, request), request.has_guessed_extent ? "if the array is large, " : "",
              "a warp fetches ", access.sectors, " sectors of `", request.first.buffer.name,
              "` for each request, where ", access.least_sectors, " would do"),
          .primary = {request.first.span, neighbours(words, request)},
          .topic = concat(topic_of(kernel), request.first.buffer.name)};
}

void report_uncoalesced(const Vocabulary& words, KernelAnalysis& analysis,
                        std::string_view thread_id, Findings& findings) {
  for (const Uncoalesced& access : analysis.results<find_uncoalesced>()) {
    findings.push_back(describe_uncoalesced(words, analysis.kernel, access));
    findings.back().help =
        concat("let `", thread_id,
               "` step through neighbouring elements, or copy the data through shared memory");
  }
}

void report_bank_conflicts(const Vocabulary& words, KernelAnalysis& analysis, Findings& findings) {
  for (const auto& [request, degree, padding] : analysis.results<find_bank_conflicts>()) {
    const ir::Buffer& array = request.first.buffer;
    findings.push_back({.message = concat(guesses(words, request), "this access of `", array.name,
                                          "` has a ", degree, "-way bank conflict, so it takes ",
                                          degree, " passes where 1 would do"),
                        .primary = {request.first.span, neighbours(words, request)},
                        .labels = {{array.origin, "declared here"}},
                        .help = padding > 0 ? concat("pad each row of `", array.name, "` from ",
                                                     request.extents.back(), " to ",
                                                     request.extents.back() + padding, " elements")
                                            : "let neighbouring threads use neighbouring elements",
                        .topic = concat(topic_of(analysis.kernel), array.name)});
  }
}

} // namespace kernlint::rules
