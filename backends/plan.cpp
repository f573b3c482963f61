#include "backends/plan.h"

#include "analyzer/ir/walk.h"
#include "analyzer/support/sorting.h"
#include "backends/python/translate.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::backends {
namespace {

constexpr std::size_t max_attempts = 8;

std::string why_not(const Subject& subject, const Options& options) {
  const std::string_view framework = subject.kernel->framework;
  if (!subject.backend())
    return concat(llvm::toUpper(framework.front()), framework.substr(1),
                  " kernels have no backend");
  if (subject.traces.empty())
    return "it was not analysed: " + subject.kernel->skipped;
  const auto is_callee = [](const Trace& trace) { return !trace.kernel->entry.obstacle.empty(); };
  if (is_one_of(framework, "numba pykokkos") && std::ranges::all_of(subject.traces, is_callee))
    return subject.traces.front().kernel->entry.obstacle;
  if (subject.backend() != options.backend)
    return concat("it is for `--backend ", to_string(*subject.backend()), '`');
  const auto error = std::ranges::find_if(subject.findings, [](const Finding* finding) {
    return finding->severity == Severity::Error;
  });
  if (options.confirm || error == subject.findings.end())
    return {};
  return concat("`kernlint check` reports `", (*error)->rule, "` on line ",
                (*error)->primary.span.start().line,
                subject.witnesses.empty() ? "" : "; `--confirm` replays it");
}

/// Whether the kernel calls a function with one of these words in its name.
bool calls(const ir::Kernel& kernel, std::string_view words) {
  bool found = false;
  for (const ir::Operation& operation : kernel.body.operations) {
    const auto* opaque = operation.as<ir::Opaque>();
    for_each_word(opaque ? words : "", [&](std::string_view word) {
      found |= opaque->what.find(word) != std::string::npos;
    });
  }
  return found;
}

void add_lines(Span span, std::vector<Line>& lines) {
  for (Line line = line_of(span); touches(span, line); ++line.number) {
    if (!llvm::is_contained(lines, line))
      lines.push_back(line);
  }
}

/// Sorts greedily: next comes the trace with the most accesses and barriers that the earlier ones
/// lack. The instances of a template often differ in the branches that they keep. Gives the number
/// of traces that add any.
std::size_t order_by_coverage(std::span<Trace> traces) {
  std::set<Span> covered;
  const auto gain = [&](const Trace& trace) {
    std::set<Span> added;
    for (const ir::Operation& operation : trace.kernel->body.operations) {
      if ((ir::access_of(operation) || operation.as<ir::Barrier>()) &&
          !covered.contains(operation.span))
        added.insert(operation.span);
    }
    return added;
  };
  for (std::size_t count = 0; count < std::min(traces.size(), max_attempts); ++count) {
    const auto rest = traces.subspan(count);
    const auto best =
        std::ranges::max_element(rest, {}, [&](const Trace& trace) { return gain(trace).size(); });
    if (gain(*best).empty())
      return count;
    covered.merge(gain(*best));
    std::rotate(rest.begin(), best, best + 1);
  }
  return std::min(traces.size(), max_attempts);
}

bool has_loop(const ir::Kernel& kernel) {
  return std::ranges::any_of(kernel.body.operations, [](const ir::Operation& operation) {
    return operation.as<ir::Loop>() && operation.as<ir::Loop>()->sharing != ir::Loop::Sharing::None;
  });
}

bool can_be_launched(const ir::Kernel& kernel) {
  return kernel.entry.is_for_gpu && kernel.skipped.empty() && kernel.entry.obstacle.empty() &&
         !kernel.entry.is_template && !kernel.entry.function.empty();
}

class Planner {
public:
  Planner(const Subject& subject, const driver::Verification& settings, Target target,
          const Options& options)
      : subject_(subject), settings_(settings), target_(target), options_(options),
        traces_(subject.traces) {
    const auto gaps = [](const Trace& trace) {
      const ir::Kernel& kernel = *trace.kernel;
      return std::tuple(kernel.is_doubtful, !kernel.launch,
                        std::ranges::count_if(kernel.entry.inputs, [](const ir::Input& input) {
                          return !input.dtype.is_known();
                        }));
    };
    stable_sort_by(traces_, gaps);
    const auto is_best = [&](const Trace& trace) { return gaps(trace) == gaps(traces_.front()); };
    if (subject.kernel->framework == "cuda")
      covering_ =
          order_by_coverage({traces_.begin(), std::ranges::partition_point(traces_, is_best)});
  }

  Result<Plan> plan() && {
    const std::string_view framework = subject_.kernel->framework;
    for (const Trace& trace : traces_) {
      if (framework == "kokkos")
        add_program(trace);
      if (auto mistake = is_wanted(*trace.kernel) ? add_scenario(trace) : std::nullopt)
        return *mistake;
    }
    if (framework == "cuda" && target_ == Target::Gpu)
      add_object();
    if (plan_.attempts.empty())
      std::swap(plan_.attempts, plan_.fallbacks);
    if (!plan_.attempts.empty())
      plan_.skipped.clear();
    else if (plan_.skipped.empty() || framework == "kokkos")
      plan_.skipped = concat("no `main` in sight leads to it",
                             plan_.skipped.empty() ? "" : ", and ", plan_.skipped);
    return std::move(plan_);
  }

private:
  /// A launch in sight says how a kernel is meant to run. But a function of Numba's also makes
  /// sense for other sizes, and the function around a Kokkos kernel has no launch of its own.
  bool is_wanted(const ir::Kernel& kernel) const {
    if (kernel.framework == "kokkos")
      return !kernel.entry.function.empty();
    const bool is_replayed = std::ranges::any_of(subject_.witnesses, [&](const Witness& witness) {
      return witness.launch == (kernel.launch ? kernel.launch->span : Span());
    });
    if (options_.confirm)
      return is_replayed && plan_.attempts.size() < max_attempts;
    if (!kernel.launch)
      return plan_.attempts.empty() || (kernel.framework == "numba" && !kernel.entry.is_for_gpu) ||
             !plan_.attempts.front().scenario->launch;
    // Another instance at the same launch costs a build, so it must have other code.
    const bool is_new = plan_.attempts.size() < covering_ ||
                        std::ranges::none_of(
                            plan_.attempts,
                            [&](const Attempt& other) {
                              return other.scenario->launch == kernel.launch->span &&
                                     other.function != kernel.entry.function;
                            });
    return plan_.attempts.empty() ||
           (is_new && !kernel.is_doubtful && plan_.attempts.size() < max_attempts);
  }

  Attempt attempt_for(const Trace& trace) const {
    Attempt attempt{.function = trace.kernel->entry.function,
                    .asks_thread =
                        calls(*trace.kernel, "UniqueToken thread_id omp_get_thread_num")};
    for (const ir::Kernel& kernel : trace.unit->facts.kernels) {
      if (kernel.launch && kernel.body.is_ordered)
        add_lines(kernel.launch->span, attempt.ordered);
      if (kernel.launch && kernel.entry.is_wrapped)
        add_lines(kernel.launch->span, attempt.callers);
    }
    if (trace.kernel->framework == "pykokkos" && trace.kernel->body.is_ordered)
      attempt.ordered = {Line()};
    return attempt;
  }

  void add_program(const Trace& trace) {
    const auto is_same = [&](const Attempt& other) { return other.program.unit == trace.unit; };
    if (!trace.unit->has_main || plan_.attempts.size() >= max_attempts ||
        std::ranges::any_of(plan_.attempts, is_same))
      return;
    Attempt& attempt = plan_.attempts.emplace_back(attempt_for(trace));
    attempt.program = whole_program(*trace.unit);
    attempt.arguments = settings_.arguments;
  }

  void add_object() {
    const auto instance = std::ranges::find_if(traces_, [](const Trace& trace) {
      return !trace.kernel->entry.is_template && !trace.unit->embedded;
    });
    if (instance != traces_.end())
      plan_.fallbacks.push_back(
          {.program = cuda_object(*instance->unit),
           .cannot_run = plan_.skipped.empty() ? "no harness for it compiles" : plan_.skipped});
  }

  /// What one launch leaves open, another may show.
  std::vector<ir::Input> inputs_of(const ir::Kernel& kernel) const {
    std::vector<ir::Input> inputs = kernel.entry.inputs;
    if (plan_.attempts.empty() || !plan_.attempts.front().scenario)
      return inputs;
    for (const auto& [input, model] : llvm::zip(inputs, plan_.attempts.front().scenario->inputs)) {
      const bool is_open = input.kind == ir::Input::Kind::Unknown ||
                           (input.kind == ir::Input::Kind::Array && !input.is_rank_known);
      if (input.name != model.name || (!is_open && input.kind != model.kind))
        continue;
      input.dtype = input.dtype.is_known() ? input.dtype : model.dtype;
      if (is_open) {
        input.kind = model.kind;
        input.is_rank_known = true;
        input.shape.resize(model.shape.size(), Size::unknown());
      }
    }
    return inputs;
  }

  std::string obstacle_of(const Trace& trace) const {
    const ir::Kernel& kernel = *trace.kernel;
    if (kernel.entry.is_template && kernel.framework != "mobula")
      return concat('`', kernel.entry.function,
                    "` is a template, and nothing in sight gives its arguments");
    if (target_ == Target::Gpu && trace.unit->embedded)
      return "a kernel in a Python string is not built";
    if (target_ == Target::Gpu && kernel.body.warp.is_in_lockstep)
      return "a kernel for an AMD GPU is not built";
    return kernel.entry.obstacle;
  }

  std::optional<Failure> add_scenario(const Trace& trace) {
    const ir::Kernel& kernel = *trace.kernel;
    if (std::string obstacle = obstacle_of(trace); !obstacle.empty())
      return skip(std::move(obstacle));
    std::vector<ir::Input> inputs = inputs_of(kernel);
    driver::Verification settings = settings_;
    if (auto mistake = configure_types(inputs, settings))
      return mistake;
    Attempt attempt = attempt_for(trace);
    Usage usage;
    if (kernel.entry.definitions.has_value()) {
      Result<Translation> translation = translate(kernel, inputs);
      if (!translation)
        return skip(translation.failure().reason);
      attempt.program = python_program(kernel, target_, translation->code);
      attempt.has_parallel_loop = translation->has_parallel_loop;
      usage = std::move(translation->usage);
    } else {
      if (auto failure = add_cpp(trace, attempt))
        return skip(failure->reason);
      usage = usage_in(kernel);
    }
    attempt.scenario = make_scenario(kernel, *trace.unit->facts.sizes, std::move(inputs),
                                     std::move(settings), std::move(usage));
    std::vector<Attempt>& list = kernel.framework == "kokkos" ? plan_.fallbacks : plan_.attempts;
    attempt.is_extra = !kernel.launch && !list.empty() && list.front().scenario->launch;
    if (keys_.insert(attempt.program.text() + attempt.scenario->key()).second || options_.confirm)
      list.push_back(std::move(attempt));
    return std::nullopt;
  }

  std::optional<Failure> add_cpp(const Trace& trace, Attempt& attempt) const {
    const ir::Kernel& kernel = *trace.kernel;
    if (kernel.framework == "kokkos") {
      attempt.program = function_program(*trace.unit, kernel);
    } else if (kernel.framework == "mobula") {
      attempt.program = mobula_program(*trace.unit, kernel);
      attempt.has_parallel_loop = has_loop(kernel);
      if (!attempt.has_parallel_loop || calls(kernel, "get_thread_num __syncthreads"))
        attempt.caveat = "; outside `parfor` it ran as one thread, so races there were not checked";
    } else if (target_ == Target::Host) {
      Result<Program> program = host_program(*trace.unit, kernel);
      if (!program)
        return program.failure();
      attempt.program = std::move(*program);
    } else {
      std::vector<const ir::Kernel*> all;
      for (const ir::Kernel& other : trace.unit->facts.kernels) {
        if (can_be_launched(other))
          all.push_back(&other);
      }
      attempt.program = cuda_program(*trace.unit, all);
      attempt.arguments = {"--kernel=" + kernel.entry.function};
    }
    return std::nullopt;
  }

  std::nullopt_t skip(std::string reason) {
    if (plan_.skipped.empty())
      plan_.skipped = std::move(reason);
    return std::nullopt;
  }

  const Subject& subject_;
  const driver::Verification& settings_;
  Target target_;
  const Options& options_;
  std::vector<Trace> traces_;
  /// How many of the first traces it takes to cover the kernel's code.
  std::size_t covering_ = 0;
  std::set<std::string> keys_;
  Plan plan_;
};

} // namespace

std::vector<std::string>
Attempt::environment(llvm::function_ref<std::string(const std::string&)> move) const {
  std::vector<std::string> variables;
  const auto add = [&](std::string_view name, const std::vector<Line>& lines) {
    if (!lines.empty())
      variables.push_back(concat(name, '=', join(lines, "|", [&](const Line& line) {
                                   return line.path.empty()
                                              ? "all"
                                              : concat(move(line.path), ':', line.number);
                                 })));
  };
  add("KERNLINT_ORDERED", ordered);
  add("KERNLINT_CALLERS", callers);
  return variables;
}

Result<Plan> plan_for(const Subject& subject, const driver::Verification& settings, Target target,
                      const Options& options) {
  if (std::string reason = why_not(subject, options); !reason.empty())
    return Plan{std::move(reason)};
  return Planner(subject, settings, target, options).plan();
}

} // namespace kernlint::backends
