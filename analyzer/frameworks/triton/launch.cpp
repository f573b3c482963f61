// `kernel[grid](...)`: the arguments are bound, and each decorator adds its own from the outside
// in.
#include "analyzer/assumptions/triton.h"
#include "analyzer/frameworks/missing_names.h"
#include "analyzer/frameworks/triton/buffers.h"
#include "analyzer/frameworks/triton/free_sizes.h"
#include "analyzer/frameworks/triton/triton.h"
#include "analyzer/models/torch/torch.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/python/evaluator/values/knowledge.h"
#include "analyzer/python/evaluator/values/paths.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <bit>

namespace kernlint::triton {
namespace {

using Problem = LaunchMisfit::Kind;

constexpr std::string_view backend_options =
    "num_warps num_stages num_ctas maxnreg enable_fp_fusion launch_pdl launch_cooperative_grid "
    "extern_libs debug waves_per_eu matrix_instr_nonkdim kpack grf_mode allow_flush_denorm "
    "allowed_dot_input_precisions arch backend_name default_dot_input_precision enable_reflect_ftz "
    "deprecated_fp8_dot_operand_dtypes instrumentation_mode ir_override ptx_options ptx_version "
    "max_num_imprecise_acc_default sanitize_overflow schedule_hint supported_fp8_dtypes warp_size "
    "cluster_dims num_buffers_warp_spec num_consumer_groups reg_dec_producer reg_inc_consumer "
    "instruction_sched_variant threads_per_warp llvm_fn_attrs warmup";
constexpr std::string_view kunlunxin_options =
    "buffer_size_limit groups_per_cluster unroll_num is_use_mask_zero isCloseCoreTiling "
    "isCloseDtypeConvert isCloseInterleave isCloseMemoryAsync isCloseOffsetAnalysis "
    "isCloseUnrollControl isCloseVectorization";

/// The arguments so far.
struct Bound {
  struct Entry {
    Value value;
    Span span;
    bool is_positional = false;
  };
  std::map<std::string_view, Entry> entries;
  /// Something out of sight may give any other.
  bool is_open = false;
  /// A pruner may give these.
  std::set<std::string_view> tunable;
  Span config;
  /// The `num_stages` of `config`.
  std::int64_t stages = 0;
  const Kernel* tuner = nullptr;
  bool is_tuned = false;
  bool has_pruner = false;
  bool is_pruned_by_remainder = false;
  bool may_write_arguments = false;

  bool may_get(std::string_view name) const { return is_open || tunable.contains(name); }
};

/// What a heuristic or a grid function is called with.
class NamedArguments final : public Object {
public:
  NamedArguments(Bound bound, std::function<void(const std::string&, Span)> miss)
      : bound_(std::move(bound)), miss_(std::move(miss)) {}

  Value subscript(Context& cx, Value /*self*/, Value index, Span span) override {
    const auto* key = index.as<String>();
    const auto found = key ? bound_.entries.find(key->text) : bound_.entries.end();
    if (found != bound_.entries.end())
      return found->second.value;
    if (key && !bound_.may_get(key->text) && miss_)
      miss_(key->text, span);
    return unknown(cx, span);
  }
  /// The launch is over, and the function may have kept this.
  void close() { miss_ = nullptr; }

private:
  Bound bound_;
  std::function<void(const std::string&, Span)> miss_;
};

class Binder {
public:
  Binder(Context& cx, const Kernel& kernel, Value grid, const Call& call)
      : cx_(cx), kernel_(kernel), syntax_(*kernel.function().syntax), grid_(grid), call_(call) {}

  void run() {
    Bound bound{.is_open = call_.is_open() ||
                           std::ranges::any_of(syntax_.parameters, &ast::Parameter::is_variadic)};
    if (call_.positional.size() > parameters_.size() && !bound.is_open)
      refuse(Problem::TooMany, call_.span, {}, concat(call_.positional.size()));
    for (const auto& [parameter, value] : llvm::zip(syntax_.parameters, call_.positional))
      bound.entries[parameter.name] = {parameter.is_variadic() ? Value() : value, value.origin,
                                       true};
    for (const Keyword& keyword : call_.keywords)
      add(bound, keyword, "by keyword", false);
    apply(kernel_, std::move(bound));
  }

private:
  void refuse(Problem problem, Span span, std::vector<std::string> names, std::string detail = {},
              Span other = {}) {
    is_refused_ = true;
    record(cx_, {span, "", scope_, false, {{call_.span, "launched here"}}},
           LaunchMisfit{problem, std::string(syntax_.name), parameters_, span, std::move(names),
                        std::move(detail), other.or_else(syntax_.name_span)});
  }

  void add(Bound& bound, const Keyword& keyword, std::string_view how, bool replaces) {
    const std::string name(keyword.name);
    const auto earlier = bound.entries.find(keyword.name);
    const Span place = call_.span.contains(keyword.span) || earlier == bound.entries.end()
                           ? keyword.span.or_else(call_.span)
                       : call_.span.contains(earlier->second.span) ? earlier->second.span
                                                                   : call_.span;
    const auto warps = name == "num_warps" ? as_constant(cx_, keyword.value) : std::nullopt;
    if (earlier != bound.entries.end() && (!replaces || earlier->second.is_positional))
      refuse(Problem::Repeated, place, {name}, std::string(how), keyword.span);
    else if (warps && !std::has_single_bit(static_cast<std::uint64_t>(*warps)))
      refuse(Problem::Warps, place, {name}, concat(*warps));
    else if (!llvm::is_contained(parameters_, name) && !is_one_of(name, backend_options) &&
             !std::ranges::any_of(syntax_.parameters, &ast::Parameter::is_variadic) &&
             !is_for_fork(cx_, call_.span) && !is_for_fork(cx_, syntax_.span) &&
             !is_for_fork(cx_, keyword.span) &&
             !(is_one_of(name, kunlunxin_options) && rely_on(assumptions::option_of_a_fork, place)))
      refuse(Problem::Unknown, place, {name});
    bound.entries[keyword.name] = {keyword.value, keyword.span};
  }

  Value ask(Value function, const Bound& bound,
            const std::function<void(const std::string&, Span)>& miss) {
    const Value arguments = make_object<NamedArguments>(cx_, call_.span, bound, miss);
    const llvm::SaveAndRestore scope(scope_, std::optional(current_scope(cx_)));
    Value result;
    keeping_path(cx_, [&] { result = call_with(cx_, function, {arguments}, call_.span); });
    arguments.object<NamedArguments>()->close();
    return narrow(cx_, result);
  }

  void apply_heuristics(const Kernel& layer, Bound bound) {
    const Value values = layer.options.keyword("values");
    const auto* mapping = values ? narrow(cx_, entries_of(cx_, values)).as<Mapping>() : nullptr;
    bound.is_open |= !mapping || mapping->is_open;
    for (const auto& [key, function] : mapping ? mapping->entries : Mapping().entries) {
      bound.is_open |= !key.as<String>();
      if (!key.as<String>())
        continue;
      const Value value = ask(function, bound, [&](const std::string& name, Span span) {
        refuse(Problem::HeuristicReads, span, {name}, key.as<String>()->text);
      });
      add(bound, {key.as<String>()->text, value, key.origin}, "by a heuristic", true);
    }
    apply(*layer.inner.object<Kernel>(), std::move(bound));
  }

  void apply_configs(const Kernel& layer, Bound bound) {
    const Kernel& inner = *layer.inner.object<Kernel>();
    const Tuning tuning = tuning_of(cx_, layer);
    bound.is_open |= tuning.chosen.empty();
    for (const ast::Parameter& parameter : syntax_.parameters) {
      if (tuning.is_pruned && is_constexpr(cx_, parameter.annotation))
        bound.tunable.insert(parameter.name);
    }
    bound.may_write_arguments |= tuning.may_write_arguments;
    bound.is_tuned = true;
    bound.is_pruned_by_remainder |= prunes_by_remainder(cx_, layer);
    bound.has_pruner |=
        layer.options.is_open() || !is_absent(layer.options.keyword("prune_configs_by"));
    bound.tuner = tuning.repeats ? &layer : nullptr;
    if (tuning.chosen.empty())
      return apply(inner, bound);
    const llvm::SaveAndRestore call_chain(cx_.call_chain);
    for (Config config : tuning.chosen) {
      cx_.call_chain = llvm::hash_value(cx_.call_chain + 1);
      for (const std::string_view option : {"num_warps", "num_stages", "num_ctas"}) {
        if (std::ranges::count(config.keywords, option, &Keyword::name) == 0)
          config.keywords.push_back({option, unknown(cx_, config.span), config.span});
      }
      Bound own = bound;
      own.config = config.span;
      own.stages = config.stages;
      for (const Keyword& keyword : config.keywords)
        add(own, keyword, "by the autotuner's configs", false);
      apply(inner, std::move(own));
    }
  }

  void read_grid(const Bound& bound, Launch& launch) {
    const auto misfit = [&](GridMisfit::Kind kind, Span span, const std::string& key) {
      record(cx_, {span, "", scope_, false, {{call_.span, "launched here"}}},
             GridMisfit{.kind = kind, .span = span, .key = key, .parameters = parameters_});
    };
    Value grid = narrow(cx_, grid_);
    if (grid.as<Function>() || grid.as<Partial>())
      grid = ask(grid, bound, [&](const std::string& name, Span span) {
        misfit(GridMisfit::Kind::Key, span, name);
      });
    launch.grid_span = grid.origin.or_else(call_.span);
    if (grid.as<Number>() && grid.as<Number>()->backend == Backend::Python)
      misfit(GridMisfit::Kind::NoTuple, call_.span, "");
    if (const auto items = known_items(cx_, grid)) {
      launch.grid.emplace();
      for (const Value item : *items)
        launch.grid->push_back(as_size(cx_, item));
    }
  }

  void check_value(const ast::Parameter& parameter, Value value) {
    const auto* array = value.as<Array>();
    const std::string_view what = is_container(value, ast::Collection::List)  ? "a list"
                                  : array && array->backend == Backend::NumPy ? "a NumPy array"
                                  : torch::is_dtype(value)                    ? "a `torch.dtype`"
                                                                              : "";
    if (!what.empty() && !is_constexpr(cx_, parameter.annotation))
      refuse(Problem::BadValue, call_.span, {std::string(parameter.name)}, std::string(what),
             value.origin);
  }

  void start(Bound bound) {
    Launch launch{.kernel = kernel_,
                  .span = call_.span,
                  .config = bound.config,
                  .tuner = bound.tuner,
                  .may_write_arguments = bound.may_write_arguments,
                  .is_pruned_by_remainder = bound.is_pruned_by_remainder,
                  .is_for_amd = std::ranges::any_of(bound.entries, [&](const auto& entry) {
                    return is_one_of(entry.first, "waves_per_eu matrix_instr_nonkdim kpack") &&
                           std::ranges::count(syntax_.parameters, entry.first,
                                              &ast::Parameter::name) == 0;
                  })};
    const auto stages = bound.entries.find("num_stages");
    launch.stages =
        bound.is_tuned || bound.is_open
            ? bound.stages
            : stages_of(cx_, stages == bound.entries.end() ? Value() : stages->second.value);
    std::vector<std::string> missing;
    std::erase_if(bound.entries,
                  [&](auto& entry) { return !llvm::is_contained(parameters_, entry.first); });
    for (const auto& [parameter, otherwise] :
         llvm::zip(syntax_.parameters, kernel_.function().defaults)) {
      const auto [entry, is_new] = bound.entries.try_emplace(parameter.name);
      if (is_new && !bound.may_get(parameter.name) && !otherwise)
        missing.emplace_back(parameter.name);
      Value& value = entry->second.value;
      value = value                                   ? narrow(cx_, value)
              : is_new && otherwise && !bound.is_open ? otherwise
                                                      : Value();
      // The grid and the kernel get the same value from configs that are not known.
      if (!value && bound.is_tuned && is_constexpr(cx_, parameter.annotation)) {
        value = unknown(cx_, parameter.span, std::string(parameter.name));
        value.as<Unknown>()->is_free = !bound.has_pruner;
      }
      check_value(parameter, value);
      launch.arguments.push_back(value);
      value = value ? value : unknown(cx_, parameter.span);
    }
    if (!missing.empty() && !is_refused_)
      refuse(Problem::Missing, call_.span, missing);
    // Arguments may be in the wrong places.
    if (is_refused_)
      launch.arguments.assign(parameters_.size(), Value());
    else
      read_grid(bound, launch);
    if (!is_refused_ && call_.more_positional)
      launch.unbound = "its `*` arguments are not known, so the kernel was checked for any; pass "
                       "them one by one";
    else if (!is_refused_ && !launch.grid)
      launch.unbound = "its grid is not known, so races and bounds were not checked; compute the "
                       "grid as a tuple, here or in a caller";
    // Unless the host clearly takes any size, a kernel with no mask is taken to get round ones.
    if (launch.grid && launch.grid_span != launch.span && !takes_any_size(cx_, launch))
      cx_.facts.project_facts.insert(
          ProjectFact::at(ProjectFact::Kind::RoundSizeAsserted, launch.grid_span));
    check_devices(cx_, launch);
    triton::run(cx_, launch);
  }

  void apply(const Kernel& layer, Bound bound) {
    switch (layer.kind) {
    case Kernel::Kind::Jit: return start(std::move(bound));
    case Kernel::Kind::Tuner: return apply_configs(layer, std::move(bound));
    case Kernel::Kind::Heuristics: return apply_heuristics(layer, std::move(bound));
    }
  }

  Context& cx_;
  const Kernel& kernel_;
  const ast::Function& syntax_;
  Value grid_;
  const Call& call_;
  std::vector<std::string> parameters_ = parameters_of(kernel_);
  /// Within a heuristic or a grid function, the paths that call it.
  std::optional<Condition> scope_;
  bool is_refused_ = false;
};

/// Whether an assertion or a test on this path has made an extent of the grid 1.
bool is_asserted_single(Context& cx, Value grid) {
  const auto is_one = [&](Value extent) { return refine(cx, size_if_integer(cx, extent)) == 1; };
  const auto binds_one = [&](const Knowledge::Binding& binding) {
    return binding.value == 1 && decide(cx, binding.when) == Truth::Yes;
  };
  return std::ranges::any_of(
             cx.knowledge.bindings,
             [&](auto& all) { return std::ranges::any_of(all.second, binds_one); }) &&
         std::ranges::any_of(known_items(cx, narrow(cx, grid)).value_or(Values()), is_one);
}

} // namespace

void launch(Context& cx, const Kernel& kernel, Value grid, const Call& call) {
  const bool is_from_caller = cx.caller_paths && !cx.muted && is_reachable(cx);
  if (!cx.muted && is_reachable(cx))
    check_names_passed_to(cx, "triton", call.span);
  if (is_from_caller)
    note_round_sizes(cx, *kernel.function().syntax, call);
  if (is_from_caller && is_asserted_single(cx, grid))
    cx.facts.project_facts.insert(
        ProjectFact::at(ProjectFact::Kind::SingleBlockAsserted, call.span));
  // A launch that only some of a caller's paths lead to proves nothing, and is a root's own anyway.
  if (!cx.muted && is_reachable(cx) && is_certain(cx)) {
    const auto bind = [&](Value one) { Binder(cx, kernel, one, call).run(); };
    if (cx.caller_paths)
      bind(grid);
    else
      for_each_alternative(cx, grid, bind);
  }
  note_progress(cx);
}

} // namespace kernlint::triton
