#include "analyzer/cpp/evaluator/evaluate.h"
#include "analyzer/cpp/evaluator/host/products.h"
#include "analyzer/cpp/evaluator/lowering/binding.h"
#include "analyzer/cpp/evaluator/lowering/host_limits.h"
#include "analyzer/cpp/evaluator/memory/extents.h"

#include <algorithm>

namespace kernlint::cpp {
namespace {

using Lower = llvm::function_ref<void(std::span<const Value>)>;

/// Adds the parts of `place` that no longer hold the value `before`.
void find_changes(const Context& cx, const Place& place, const Value& before,
                  std::vector<Place>& changed) {
  if (const auto* object = before.as<Object>()) {
    for (const auto& [field, value] : *object->fields) {
      Place part = place;
      part.fields.push_back(field);
      find_changes(cx, part, value, changed);
    }
  } else if (!before.as<Unknown>() && before.data != peek(cx, place).data) {
    changed.push_back(place);
  }
}

/// Runs the body in the signature's root, which it takes. The host's root is set aside meanwhile.
std::shared_ptr<const LoweredKernel> lower_kernel(Context& cx, std::string_view framework,
                                                  Side side, Signature& signature, Lower lower) {
  auto lowered = std::make_shared<LoweredKernel>();
  lowered->parameters = signature.parameters;
  Lowering& lowering = lowered->lowering;
  lowering.framework = framework;
  lowering.body.first_own_symbol = cx.sizes.next_atom();
  lowering.first_own_cell = static_cast<CellId>(signature.cells.size());
  lowering.launch.emplace(cx.sizes, lowering.body, signature.parameters, signature.sizes);

  const BudgetWatch watch;
  Root& current = cx;
  Root host = std::exchange(current, std::move(signature.root));
  Frame frame{.scopes = {{}}};
  cx.frame = &frame;
  cx.lowering = &lowering;
  cx.side = side;
  cx.depth = host.depth;
  const State entry = cx.state;
  lower(signature.values);
  for (const auto& [cell, before] : entry.cells) {
    if (cx.state.is_reachable)
      find_changes(cx, {.cell = cell}, before, lowered->outputs);
  }
  cx.frame = nullptr;
  lowered->root = std::exchange(current, std::move(host));
  lowered->spent = spent_budget();
  lowering.launch.reset();
  return lowered;
}

bool has_constant_sizes(const ir::Launch& launch) {
  const auto is_constant = [](Size size) { return size.constant().has_value(); };
  return launch.grid && std::ranges::all_of(*launch.grid, is_constant) &&
         std::ranges::all_of(launch.block.value_or(Shape()), is_constant);
}

/// Adds what is known at the launch, and the reasons why the kernel may not be checked in full.
void describe_launch(Context& cx, const LoweredKernel& lowered, ir::Kernel& kernel) {
  for (const Bound& bound : cx.state.bounds)
    kernel.assumptions.push_back(bound.limit - bound.index - 1);
  if (kernel.launch && kernel.launch->block) {
    kernel.launch->data_extents = extents_in(cx, kernel.launch->grid.value_or(Shape()));
    kernel.tested_constants = tested_constants(cx);
    kernel.has_caller_in_file = is_root_called(cx);
  }
  // If all sizes of the launch are constant, a budget that the host spent did not hide any of them.
  if (kernel.launch && !has_constant_sizes(*kernel.launch))
    kernel.spent_on_launch = spent_budget();
  kernel.is_doubtful = cx.is_speculative || lowered.lowering.changes_given_value;
  if (lowered.lowering.changes_given_value)
    kernel.unbound = "the kernel changes a value that it was given after reading it, so races and "
                     "bounds were not checked; copy that value into a local variable";
  if (lowered.root.is_exhausted)
    kernel.skipped = "evaluation ran out of steps";
  if (cx.is_in_dependent_if)
    kernel.skipped = "it stands under an `if constexpr` in a template that is not instantiated";
  if (kernel.skipped.empty() && !cx.unit.problems.empty())
    note_unread_code(cx, kernel);
}

/// By body and place: the position in `Facts::kernels` of the last launch that was doubtful.
struct DoubtfulLaunches : std::map<std::pair<const LoweredKernel*, Span>, std::size_t> {};

/// The values of a doubtful launch prove nothing, so one copy of the body serves for all at one
/// place. Nested `switch` statements may reach that place thousands of times.
void drop_earlier_body(Context& cx, const LoweredKernel& lowered, const ir::Kernel& kernel) {
  if (!kernel.is_doubtful || !kernel.launch || cx.interest.lists_locals ||
      cx.interest.lists_entries)
    return;
  std::vector<ir::Kernel>& kernels = cx.facts.kernels;
  const auto entry = cx.unit_states.get<DoubtfulLaunches>()
                         .try_emplace({&lowered, kernel.launch->span}, kernels.size())
                         .first;
  // A loop takes back the launches of each sweep but its last, so the earlier one may be gone.
  if (const std::size_t position = std::exchange(entry->second, kernels.size());
      position < kernels.size()) {
    ir::Kernel& earlier = kernels[position];
    if (earlier.is_doubtful && earlier.definition == kernel.definition && earlier.launch &&
        earlier.launch->span == kernel.launch->span)
      earlier.body = {};
  }
}

} // namespace

void launch_kernel(Context& cx, ir::Kernel kernel, Span extent, const Invocation& invocation,
                   Lower lower) {
  Signature signature = signature_of(cx, invocation);
  auto& candidates = cx.lowered[signature.key];
  const auto known = std::ranges::find_if(
      candidates, [&](const auto& candidate) { return fits_launch(cx, *candidate, signature); });
  const LoweredKernel& lowered =
      known != candidates.end() ? **known
                                : *candidates.emplace_back(lower_kernel(
                                      cx, kernel.framework, invocation.side, signature, lower));
  bind_launch(cx, lowered, signature, kernel);
  describe_launch(cx, lowered, kernel);
  if (std::ranges::any_of(signature.sizes,
                          [&](Size size) { return holds_large_product(cx, size); }))
    kernel.spent_on_launch = graver(kernel.spent_on_launch, Budget::ExpressionSize);
  kernel.entry.extent = kernel.entry.extent.or_else(extent);
  cx.covered.insert(extent);
  drop_earlier_body(cx, lowered, kernel);
  cx.facts.kernels.push_back(std::move(kernel));
}

} // namespace kernlint::cpp
