// Where evaluation starts: at each host function, then at each kernel and each other function that
// none of those has reached.
#include "analyzer/cpp/evaluator/evaluate.h"

#include <algorithm>

namespace kernlint::cpp {
namespace {

/// Whether it launches a kernel, or has a lambda that is marked for the device.
bool makes_device_code(const Unit& unit, const Function& function) {
  return contains(unit, unit[function.body], [&](const Node& node) {
    return node.kind == Node::Kind::Launch ||
           (node.kind == Node::Kind::Lambda && find_mark(unit[node.function].marks, "device"));
  });
}

/// An instance for the type of a lambda has one caller, which knows more than a root would. But
/// under the cases of a `switch`, that caller's values prove nothing.
bool is_better_known_to_caller(const Unit& unit, const Function& function) {
  return std::ranges::any_of(
             function.parameters,
             [&](VariableId id) { return record_of(unit, unit[id].type).is_lambda; }) &&
         !contains(unit, unit[function.body],
                   [](const Node& node) { return node.kind == Node::Kind::Switch; });
}

/// A function with no mark is still no host code if only device code calls it. Any lambda or call
/// operator may be device code, unless it makes some itself.
std::set<FunctionId> possible_device_functions(const Unit& unit) {
  std::set<FunctionId> found;
  std::vector<FunctionId> pending;
  const auto add = [&](FunctionId id) {
    if (found.insert(id).second)
      pending.push_back(id);
  };
  for_each_function(unit, [&](FunctionId id, const Function& function) {
    if (function.origin == Origin::User &&
        (find_mark(function.marks, "device") || find_mark(function.marks, "kernel") ||
         (short_name(function.name) == "operator()" && !makes_device_code(unit, function))))
      add(id);
  });
  while (!pending.empty()) {
    const Function& function = unit[pending.back()];
    pending.pop_back();
    walk(unit, unit[function.body], [&](const Node& node) {
      add(node.function);
      std::ranges::for_each(node.candidates, add);
      return true;
    });
  }
  return found;
}

/// Globals are made before `main`, and destroyed after it.
void run_program(Context& cx, FunctionId main) {
  for (std::size_t i = 1; i < cx.unit.variables.size(); ++i) {
    const Variable& variable = cx.unit.variables[i];
    if (variable.storage == Variable::Storage::Global && variable.origin == Origin::User &&
        cx.unit[variable.type].kind != Type::Kind::Array && variable.initializer != NodeId::None &&
        cx.state.is_reachable) {
      const Value value = evaluate(cx, cx.unit[variable.initializer]);
      poke(cx, *place_of(cx, static_cast<VariableId>(i)), value);
    }
  }
  cx.state.is_reachable = true;
  run_function(cx, main, nullptr, {}, {});
  for (const auto& [id, place] : cx.globals) {
    for (const auto listener : cx.library.on_destroy) {
      if (cx.state.is_reachable)
        listener(cx, cx.unit[id], peek(cx, *place));
    }
  }
}

void run_for_any_caller(Context& cx, FunctionId id, Side side) {
  const Function& function = cx.unit[id];
  run_root(cx, cx.unit.span(function.range), side, [&] {
    if (function.name == "main")
      return run_program(cx, id);
    const Place* self = function.owner == RecordId::None ? nullptr : new_cell(cx, {}, {});
    cx.cells.back().is_on_host = false;
    run_function(cx, id, self, {}, {});
  });
}

} // namespace

void run_root(Context& cx, Span span, Side side, llvm::function_ref<void()> body) {
  Frame frame{.scopes = {{}}};
  const BudgetWatch watch;
  static_cast<Root&>(cx) = {.frame = &frame, .side = side};
  body();
  for (const auto listener : cx.library.on_root_end)
    listener(cx);
  if (cx.is_exhausted)
    cx.facts.exhausted.push_back(span);
  cx.frame = nullptr;
}

bool has_instance(const Unit& unit, const Function& pattern) {
  return std::ranges::any_of(unit.functions, [&](const Function& other) {
    return other.range == pattern.range && !other.is_dependent && !other.is_damaged &&
           other.body != NodeId::None;
  });
}

void evaluate_unit(Context& cx, llvm::function_ref<bool(const SourceFile&)> is_checked) {
  std::vector<FunctionId> roots;
  for_each_function(cx.unit, [&](FunctionId id, const Function& function) {
    const Span name = cx.unit.span(function.range);
    if (name && is_checked(*name.file) && function.body != NodeId::None && !function.is_implicit &&
        !function.is_borrowed && !find_mark(function.marks, "kernel") && is_relevant(cx, id) &&
        !(function.is_dependent && has_instance(cx.unit, function)))
      roots.push_back(id);
  });
  const std::set<FunctionId> device = possible_device_functions(cx.unit);
  for (const FunctionId id : roots) {
    const Function& function = cx.unit[id];
    if (function.kind == Function::Kind::Lambda || find_mark(function.marks, "device") ||
        is_better_known_to_caller(cx.unit, function))
      continue;
    const bool is_host = !device.contains(id) && !function.is_damaged && !function.has_macro &&
                         !function.is_constexpr;
    run_for_any_caller(cx, id, is_host ? Side::Host : Side::Unknown);
  }
  for (const auto review : cx.library.reviews)
    review(cx);
  for (const FunctionId id : roots) {
    const Span extent = cx.unit.span(cx.unit[id].extent);
    if (!cx.called.contains(id) &&
        std::ranges::none_of(cx.covered, [&](Span dead) { return dead.contains(extent); }))
      run_for_any_caller(cx, id, Side::Unknown);
  }
  cx.facts.hints.assign(cx.hints.begin(), cx.hints.end());
}

void record(Context& cx, std::any fact) {
  if (cx.lowering)
    at_each_launch(cx, [fact = std::move(fact)](Context& host, Binding&) { record(host, fact); });
  else if (!cx.is_in_dependent_if && cx.state.is_reachable)
    cx.facts.sites.push_back({.cases = {std::move(fact)}, .is_certain = true});
}

void record_unless_speculative(Context& cx, std::any fact) {
  at_each_launch(cx, [fact = std::move(fact)](Context& host, Binding&) {
    if (!host.is_speculative)
      record(host, fact);
  });
}

} // namespace kernlint::cpp
