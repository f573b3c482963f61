#include "backends/plan.h"

#include "analyzer/support/sorting.h"
#include "backends/python/translate.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::backends {
namespace {

constexpr std::size_t max_attempts = 6;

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

bool mentions(const driver::Evaluation& unit, std::string_view words) {
  bool found = false;
  for (const SourceFile* file :
       unit.closure.files.empty() ? std::vector{unit.file} : unit.closure.files)
    for_each_word(words, [&](std::string_view word) {
      found |= file->text().find(word) != std::string_view::npos;
    });
  return found;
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
  Planner(const Subject& subject, const driver::Verification& settings, const Options& options)
      : subject_(subject), settings_(settings), options_(options), traces_(subject.traces) {
    const auto gaps = [](const Trace& trace) {
      const ir::Kernel& kernel = *trace.kernel;
      return std::tuple(kernel.is_doubtful, !kernel.launch,
                        std::ranges::count_if(kernel.entry.inputs, [](const ir::Input& input) {
                          return !input.dtype.is_known();
                        }));
    };
    stable_sort_by(traces_, gaps);
  }

  Result<Plan> plan() && {
    const std::string_view framework = subject_.kernel->framework;
    for (const Trace& trace : traces_) {
      if (framework == "kokkos")
        add_program(trace);
      if (auto mistake = is_wanted(*trace.kernel) ? add_scenario(trace) : std::nullopt)
        return *mistake;
    }
    if (framework == "cuda")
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
    return plan_.attempts.empty() || (!kernel.is_doubtful && plan_.attempts.size() < max_attempts);
  }

  Attempt attempt_for(const Trace& trace) const {
    Attempt attempt{.asks_team_rank = mentions(*trace.unit, "team_rank"),
                    .asks_thread =
                        mentions(*trace.unit, "UniqueToken thread_id omp_get_thread_num")};
    for (const ir::Kernel& kernel : trace.unit->facts.kernels) {
      const Span launch = kernel.launch && kernel.body.is_ordered ? kernel.launch->span : Span();
      for (Line line = line_of(launch); touches(launch, line); ++line.number)
        attempt.ordered.push_back(line);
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
    const auto instance = std::ranges::find_if(
        traces_, [](const Trace& trace) { return !trace.kernel->entry.is_template; });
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

  std::string obstacle_of(const ir::Kernel& kernel) const {
    if (kernel.entry.is_template && kernel.framework != "mobula")
      return concat('`', kernel.entry.function,
                    "` is a template, and nothing in sight gives its arguments");
    return kernel.entry.obstacle;
  }

  std::optional<Failure> add_scenario(const Trace& trace) {
    const ir::Kernel& kernel = *trace.kernel;
    if (std::string obstacle = obstacle_of(kernel); !obstacle.empty())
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
      attempt.program = python_program(kernel, translation->code);
      attempt.has_parallel_loop = translation->has_parallel_loop;
      usage = std::move(translation->usage);
    } else {
      add_cpp(trace, attempt);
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

  static void add_cpp(const Trace& trace, Attempt& attempt) {
    const ir::Kernel& kernel = *trace.kernel;
    if (kernel.framework == "kokkos") {
      attempt.program = function_program(*trace.unit, kernel);
    } else if (kernel.framework == "mobula") {
      attempt.program = mobula_program(*trace.unit, kernel);
      attempt.has_parallel_loop = has_loop(kernel);
      if (!attempt.has_parallel_loop || mentions(*trace.unit, "get_thread_num __syncthreads"))
        attempt.caveat = "; outside `parfor` it ran as one thread, so races there were not checked";
    } else {
      std::vector<const ir::Kernel*> all;
      for (const ir::Kernel& other : trace.unit->facts.kernels) {
        if (can_be_launched(other))
          all.push_back(&other);
      }
      attempt.program = cuda_program(*trace.unit, all);
      attempt.arguments = {"--kernel=" + kernel.entry.function};
    }
  }

  std::nullopt_t skip(std::string reason) {
    if (plan_.skipped.empty())
      plan_.skipped = std::move(reason);
    return std::nullopt;
  }

  const Subject& subject_;
  const driver::Verification& settings_;
  const Options& options_;
  std::vector<Trace> traces_;
  std::set<std::string> keys_;
  Plan plan_;
};

} // namespace

std::vector<std::string>
Attempt::environment(llvm::function_ref<std::string(const std::string&)> move) const {
  std::vector<std::string> variables;
  if (asks_team_rank)
    variables.emplace_back("KERNLINT_FLAT=1");
  if (!ordered.empty())
    variables.push_back("KERNLINT_ORDERED=" + join(ordered, "|", [&](const Line& line) {
                          return line.path.empty() ? "all"
                                                   : concat(move(line.path), ':', line.number);
                        }));
  return variables;
}

Result<Plan> plan_for(const Subject& subject, const driver::Verification& settings,
                      const Options& options) {
  if (std::string reason = why_not(subject, options); !reason.empty())
    return Plan{std::move(reason)};
  return Planner(subject, settings, options).plan();
}

} // namespace kernlint::backends
