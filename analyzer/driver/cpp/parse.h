// Parsing files, side by side where they share headers, and again if that shows how to do better.
#pragma once

#include "analyzer/cpp/project/opaque.h"
#include "analyzer/driver/cpp/plan.h"

namespace kernlint::driver {

struct ParseTask {
  const CppPlan* plan = nullptr;
  cpp::Request request;
  /// The preamble for a second try, if that of `request` has the headers in another order.
  std::vector<cpp::Request::Step> as_written;
};

/// Gives a preamble to each task that starts with the same headers as another. Only with
/// `may_borrow` does it leave those headers to be checked by the first that has them.
void share_preambles(std::span<ParseTask* const> tasks, bool may_borrow);

/// Calls `take` once for each task, on any thread, with its position, its tree, and the seconds
/// that it took. A cancellation leaves tasks out.
void parse_all(std::vector<ParseTask> tasks, cpp::OpaqueTexts& texts, const Request& run,
               llvm::function_ref<void(std::size_t, Result<cpp::Tree>, double)> take);

/// Whether it defines some name twice.
bool has_clash(const cpp::Tree& tree);

} // namespace kernlint::driver
