// How much shared memory a launch takes, and how much it may.
#include "analyzer/frameworks/cuda/cuda.h"
#include "analyzer/frameworks/cuda/facts.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::cuda {
namespace {

using namespace cpp;

/// What `cudaFuncSetAttribute` has last allowed each kernel.
struct OptIns : std::map<FunctionId, std::pair<Size, Span>> {};

/// A kernel gets more than 48 KiB of shared memory only if it is passed to `cudaFuncSetAttribute`.
/// That is ruled out if this file defines the kernel, only launches it, and lacks no header.
/// Python has its own ways to raise the limit.
bool cannot_opt_in(const Unit& unit, const Function& kernel) {
  if (std::ranges::any_of(unit.foreign_calls, &ir::ForeignCall::is_launch) ||
      kernel.body == NodeId::None || unit.span(kernel.range).file != unit.main ||
      !std::ranges::all_of(unit.includes, &Include::is_found))
    return false;
  constexpr std::string_view setters = "cudaFuncSetAttribute cuFuncSetAttribute";
  const std::string_view name = short_name(kernel.name);
  const auto may_opt_in = [&](const Node& node) {
    const std::string_view named = short_name(callee_name(unit, node));
    if (node.kind == Node::Kind::Call)
      return is_one_of(named, setters);
    // In a template, the tree does not say which function template an unresolved name stands for.
    const bool is_unresolved = node.kind == Node::Kind::Unknown && node.children.empty() &&
                               node.range && unit[node.type].kind == Type::Kind::Unknown;
    return (node.kind == Node::Kind::Function && named == name) ||
           (is_unresolved && !kernel.arguments.empty());
  };
  return std::ranges::none_of(unit.nodes, may_opt_in) &&
         std::ranges::none_of(unit.unparsed, [&](const Unparsed& code) {
           return code.has_any(setters) || code.names.contains(name);
         });
}

Value set_attribute(Context& cx, const Call& call) {
  constexpr std::int64_t max_dynamic_shared_size = 8;
  const Value kernel = value_of(cx, call, 0);
  if (kernel.as<Callable>() && value_of(cx, call, 1).constant() == max_dynamic_shared_size) {
    // The launch may come after either of two calls.
    const auto [entry, is_first] = state_of<OptIns>(cx).try_emplace(
        kernel.as<Callable>()->function, value_of(cx, call, 2).size(), call.span);
    if (!is_first && entry->second.first != value_of(cx, call, 2).size())
      entry->second.first = Size::unknown();
  }
  return {};
}

/// Of the arrays that the kernel uses. One whose size is not known counts as empty.
void add_static_arrays(const ir::Body& body, SharedUse& use) {
  std::set<Span> seen;
  std::int64_t largest = 0;
  for (const ir::Buffer& buffer : body.buffers) {
    if (buffer.scope != ir::Buffer::Scope::Block || buffer.is_dynamic || !buffer.shape ||
        buffer.shape->empty() || !seen.insert(buffer.origin).second)
      continue;
    const std::int64_t bytes =
        (buffer.shape->front() * buffer.element_bytes).constant().value_or(0);
    use.static_bytes += bytes;
    if (bytes > largest)
      std::tie(largest, use.largest_array) = std::pair(bytes, buffer.origin);
  }
}

} // namespace

void record_shared_use(Context& cx, FunctionId id, const ir::Body* body, Size dynamic_bytes,
                       Span span) {
  const Function& kernel = cx.unit[id];
  SharedUse use{.kernel = std::string(short_name(kernel.name)),
                .span = span,
                .targets = cx.unit.targets,
                .is_for_amd = is_for_amd(cx.unit)};
  const bool is_compared = std::ranges::any_of(cx.state.bounds, [&](const Bound& bound) {
    return !bound.limit.constant() && bound.index + (bound.is_limit ? 0 : 1) == dynamic_bytes;
  });
  use.dynamic_bytes = is_compared || cx.is_speculative ? 0 : dynamic_bytes.constant().value_or(0);
  if (body)
    add_static_arrays(*body, use);
  if (use.static_bytes + use.dynamic_bytes <= default_shared_bytes)
    return;
  if (const auto given = state_of<OptIns>(cx).find(id); given != state_of<OptIns>(cx).end())
    std::tie(use.allowed_bytes, use.opt_in) =
        std::pair(given->second.first.constant(), given->second.second);
  use.may_opt_in = !cannot_opt_in(cx.unit, kernel);
  record(cx, std::move(use));
}

void add_shared_memory(Library& library) { library.add("", "cudaFuncSetAttribute", set_attribute); }

} // namespace kernlint::cuda
