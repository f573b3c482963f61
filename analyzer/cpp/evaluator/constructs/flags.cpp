#include "analyzer/cpp/evaluator/constructs/flags.h"

namespace kernlint::cpp {
namespace {

/// By flag: whether it is only ever tested.
struct SteadyFlags : std::map<VariableId, bool> {};

bool is_only_tested(const Unit& unit, VariableId flag) {
  const auto is_flag = [&](const Node& node) {
    return node.kind == Node::Kind::Variable && node.variable == flag;
  };
  std::set<const Node*> tests;
  for (const Node& node : unit.nodes) {
    if (node.kind != Node::Kind::If && node.kind != Node::Kind::Conditional)
      continue;
    walk(unit, unit.child(node, 0), [&](const Node& part) {
      if (is_flag(part))
        tests.insert(&part);
      return is_connective(part);
    });
  }
  return std::ranges::count_if(unit.nodes, is_flag) == std::ssize(tests);
}

std::optional<bool> value_of_steady_flag(Context& cx, VariableId id) {
  const Variable& variable = cx.unit[id];
  const std::optional<std::int64_t> initial = cx.unit[variable.initializer].constant;
  if (variable.storage != Variable::Storage::Global || variable.origin != Origin::User ||
      !initial || cx.unit[variable.type].kind != Type::Kind::Bool)
    return std::nullopt;
  const auto [entry, is_new] = state_of<SteadyFlags>(cx).try_emplace(id);
  if (is_new)
    entry->second = is_only_tested(cx.unit, id);
  return entry->second ? std::optional(*initial != 0) : std::nullopt;
}

} // namespace

std::optional<bool> value_by_steady_flag(Context& cx, const Node& condition) {
  if (condition.kind == Node::Kind::Variable)
    return value_of_steady_flag(cx, condition.variable);
  if (!is_connective(condition))
    return std::nullopt;
  const std::optional<bool> first = value_by_steady_flag(cx, cx.unit.child(condition, 0));
  if (condition.kind != Node::Kind::Binary)
    return first && condition.kind == Node::Kind::Unary ? std::optional(!*first) : first;
  const bool decisive = condition.text == "||";
  const std::optional<bool> second = value_by_steady_flag(cx, cx.unit.child(condition, 1));
  return first == decisive || second == decisive ? std::optional(decisive)
         : first                                 ? second
                                                 : std::nullopt;
}

} // namespace kernlint::cpp
