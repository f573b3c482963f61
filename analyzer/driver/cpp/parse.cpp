#include "analyzer/driver/cpp/parse.h"

#include "analyzer/cpp/project/preamble.h"
#include "analyzer/driver/threads.h"
#include "analyzer/support/sorting.h"
#include "analyzer/support/stopwatch.h"

namespace kernlint::driver {
namespace {

/// Two source files may each have a `static` helper of one name. This renames those of the files in
/// the appendix.
bool rename_clashes(const cpp::Tree& tree, cpp::Request& request) {
  bool has_new = false;
  for (const cpp::Problem& problem : tree.problems) {
    const std::string renaming = concat("#define ", problem.name, ' ', problem.name, "$\n");
    if (problem.kind != cpp::Problem::Kind::Redefinition || problem.name.empty() ||
        request.appendix.find(renaming) != std::string::npos)
      continue;
    request.appendix.insert(request.appendix.find("#include"), renaming);
    has_new = true;
  }
  return has_new;
}

/// Where no flag names the standard, a name that `std` lacks may be one of C++20.
bool try_newer_standard(const cpp::Tree& tree, const CppPlan& plan, cpp::Request& request) {
  const auto is_lacked = [](const cpp::Problem& problem) { return problem.scope == "std"; };
  return plan.flags.standard == 0 && std::ranges::any_of(tree.problems, is_lacked) &&
         std::exchange(request.standard, "gnu++20") != "gnu++20";
}

/// Whether a header lacks a name that only a later file introduces, as it does if it was moved
/// ahead of one that it needs.
bool needs_later_file(const cpp::Tree& tree, const cpp::Request& request, cpp::OpaqueTexts& texts) {
  if (tree.problems.empty())
    return false;
  std::map<std::string_view, std::string_view> sources;
  for (const cpp::Request::File& source : request.sources)
    sources[source.path] = source.text;
  // The tree has its files in the order in which they were entered.
  std::vector<const cpp::OpaqueTexts::Names*> files;
  files.reserve(tree.files.size());
  for (const std::string& path : tree.files)
    files.push_back(sources.contains(path) ? &texts.names_in(sources[path]) : nullptr);
  return std::ranges::any_of(tree.problems, [&](const cpp::Problem& problem) {
    if (!problem.is_unknown_name() || !problem.range)
      return false;
    const auto first = std::ranges::find_if(files, [&](const cpp::OpaqueTexts::Names* names) {
      return names && names->introduced.contains(problem.name);
    });
    return first != files.end() && first - files.begin() > problem.range.file &&
           tree.files[first - files.begin()] != request.path;
  });
}

/// One task on its way through the tries.
struct Attempt : ParseTask {
  std::size_t number;
  cpp::OpaqueNames names;
  /// An unknown name can hide others in the code that Clang drops for it.
  int retries_left = 3;
  /// The last request that gave a tree.
  std::optional<cpp::Request> earlier;
  double seconds = 0;
  bool is_done = false;

  std::string_view first_step() const {
    return request.preamble.empty() ? std::string_view() : request.preamble.front().directive;
  }

  /// Changes the request if a second parse may do better, and says whether it did.
  bool revise(const Result<cpp::Tree>& tree, bool was_alone, cpp::OpaqueTexts& texts) {
    if (request.needs_clean_preamble && (!tree || needs_later_file(*tree, request, texts))) {
      request.needs_clean_preamble = false;
      request.preamble = as_written;
      return true;
    }
    // An error outside the user's files may lie in the stand-ins that another request needs.
    const auto is_outside = [](const cpp::Problem& problem) { return !problem.range; };
    if (tree && !request.preamble.empty() && std::ranges::any_of(tree->problems, is_outside)) {
      request.preamble.clear();
      request.needs_clean_preamble = false;
      return true;
    }
    if (tree) {
      cpp::Request before = request;
      const bool is_changed =
          retries_left-- > 0 && (names.replace_unknown(*tree, request) ||
                                 (!plan->definers.empty() && rename_clashes(*tree, request)) ||
                                 try_newer_standard(*tree, *plan, request));
      earlier = std::move(before);
      return is_changed;
    }
    if (!was_alone) {
      request.preamble.clear();
    } else if (earlier) {
      request = *std::exchange(earlier, std::nullopt);
      retries_left = 0;
    } else {
      return false;
    }
    return true;
  }
};

Attempt start(ParseTask task, std::size_t number, cpp::OpaqueTexts& texts) {
  std::string open;
  std::string closed = "std";
  for (const CppFramework* framework : frameworks_of(*task.plan)) {
    open += concat(' ', framework->open_namespaces);
    closed += concat(' ', framework->closed_namespaces);
  }
  return {std::move(task), number, cpp::OpaqueNames(texts, open, closed)};
}

using Family = std::span<Attempt* const>;

/// The runs of attempts whose preambles can start in one process. This sorts `attempts`.
std::vector<Family> find_families(std::vector<Attempt*>& attempts) {
  stable_sort_by(attempts, [](const Attempt* attempt) {
    return std::pair(attempt->request.settings(),
                     join(attempt->request.preamble, "",
                          [](const cpp::Request::Step& step) { return step.directive; }));
  });
  std::vector<Family> families;
  for (Family rest = attempts; !rest.empty(); rest = rest.subspan(families.back().size())) {
    const Attempt& first = *rest.front();
    const auto end = std::ranges::find_if(rest.subspan(1), [&](const Attempt* other) {
      return first.first_step().empty() || other->first_step() != first.first_step() ||
             other->request.settings() != first.request.settings();
    });
    families.emplace_back(rest.begin(), end);
  }
  return families;
}

void declare_stand_ins(Family family) {
  std::vector<std::pair<const cpp::OpaqueNames*, cpp::Request*>> requests;
  for (Attempt* attempt : family)
    requests.emplace_back(&attempt->names, &attempt->request);
  cpp::OpaqueNames::declare(requests);
}

/// Each batch reads the common headers anew, but each thread needs a few to stay busy.
std::vector<Family> split_into_batches(std::span<const Family> families, std::size_t attempts,
                                       unsigned jobs) {
  const std::size_t limit = std::clamp<std::size_t>(attempts / (3 * thread_count(jobs)), 6, 64);
  std::vector<Family> batches;
  for (Family rest : families) {
    for (std::size_t parts = llvm::divideCeil(rest.size(), limit); parts > 0; --parts) {
      batches.push_back(rest.first(rest.size() / parts));
      rest = rest.subspan(batches.back().size());
    }
  }
  stable_sort_by(batches, [](Family batch) { return ~batch.size(); });
  return batches;
}

using Take = llvm::function_ref<void(std::size_t, Result<cpp::Tree>, double)>;

void parse_batch(Family batch, cpp::OpaqueTexts& texts, const Request& run, Take take) {
  std::vector<cpp::Request> requests;
  for (const Attempt* attempt : batch)
    requests.push_back(attempt->request);
  Stopwatch watch;
  const auto receive = [&](std::size_t i, Result<cpp::Tree> tree) {
    Attempt& attempt = *batch[i];
    attempt.seconds += watch.seconds();
    attempt.is_done =
        run.cancellation.is_requested() || !attempt.revise(tree, batch.size() == 1, texts);
    if (attempt.is_done && tree)
      cpp::hide_stand_ins(tree->problems);
    if (attempt.is_done && !run.cancellation.is_requested())
      take(attempt.number, std::move(tree), attempt.seconds);
    watch = {};
  };
  cpp::run_worker(run.cpp.worker, std::move(requests), run.cancellation, receive);
}

} // namespace

bool has_clash(const cpp::Tree& tree) {
  return std::ranges::count(tree.problems, cpp::Problem::Kind::Redefinition, &cpp::Problem::kind) >
         0;
}

void share_preambles(std::span<ParseTask* const> tasks, bool may_borrow) {
  std::map<decltype(cpp::Request().settings()), std::vector<ParseTask*>> groups;
  for (ParseTask* task : tasks) {
    if (task->request.instantiations.empty() && !task->request.with_listing)
      groups[task->request.settings()].push_back(task);
  }
  for (const std::vector<ParseTask*>& group : llvm::make_second_range(groups)) {
    if (group.size() == 1)
      continue;
    std::vector<const cpp::Closure*> closures;
    closures.reserve(group.size());
    for (const ParseTask* task : group)
      closures.push_back(&task->plan->closure);
    for (auto&& [task, preamble] : llvm::zip(group, cpp::plan_preambles(closures, is_in_prelude))) {
      for (auto& step : llvm::concat<cpp::Request::Step>(preamble.steps, preamble.as_written))
        step.is_borrowed &= may_borrow;
      task->request.preamble = std::move(preamble.steps);
      task->request.needs_clean_preamble = preamble.is_moved;
      task->as_written = std::move(preamble.as_written);
    }
  }
}

void parse_all(std::vector<ParseTask> tasks, cpp::OpaqueTexts& texts, const Request& run,
               llvm::function_ref<void(std::size_t, Result<cpp::Tree>, double)> take) {
  std::vector<Attempt> attempts;
  attempts.reserve(tasks.size());
  for (ParseTask& task : tasks)
    attempts.push_back(start(std::move(task), attempts.size(), texts));
  for_each_index(attempts.size(), run.jobs, [&](std::size_t i) {
    attempts[i].names.replace_libraries(attempts[i].plan->closure.missing_libraries,
                                        attempts[i].request);
  });
  std::vector<Attempt*> pending;
  llvm::append_range(pending, llvm::make_pointer_range(attempts));
  while (!pending.empty() && !run.cancellation.is_requested()) {
    const std::vector<Family> families = find_families(pending);
    for_each_index(families.size(), run.jobs,
                   [&](std::size_t i) { declare_stand_ins(families[i]); });
    const std::vector<Family> batches = split_into_batches(families, pending.size(), run.jobs);
    for_each_index(batches.size(), run.jobs, [&](std::size_t i) {
      if (!run.cancellation.is_requested())
        parse_batch(batches[i], texts, run, take);
    });
    std::erase_if(pending, std::mem_fn(&Attempt::is_done));
  }
}

} // namespace kernlint::driver
