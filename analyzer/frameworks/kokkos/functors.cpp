// Which `operator()` a dispatch calls, and what a lambda brings along.
#include "analyzer/frameworks/kokkos/kokkos.h"

#include <algorithm>

namespace kernlint::kokkos {
namespace {

using namespace cpp;
using Role = Signature::Role;

/// An `operator()` of the class hides those of its bases.
std::vector<FunctionId> call_operators(const Unit& unit, const Record& record) {
  std::vector<FunctionId> found = record.call_operators;
  for (const TypeId base : record.call_operators.empty() ? record.bases : std::vector<TypeId>())
    std::ranges::copy(call_operators(unit, record_of(unit, base)), std::back_inserter(found));
  return found;
}

Signature::Parameter describe(const Unit& unit, const Variable& variable) {
  const Type& declared = unit[variable.type];
  const Type& type = plain(unit, variable.type);
  const std::string& name = unit[type.record].name;
  Signature::Parameter parameter{.span = unit.span(variable.range),
                                 .name = variable.name,
                                 .spelling = declared.spelling,
                                 .type = type.spelling};
  parameter.is_generic =
      type.kind == Type::Kind::Parameter || type.kind == Type::Kind::Unknown ||
      (unit[type.record].is_open && type.bytes == 0 && !unit[type.record].arguments.empty());
  parameter.is_optional = variable.is_optional;
  parameter.is_shared =
      type.kind == Type::Kind::Pointer ||
      (declared.kind == Type::Kind::Reference && !unit[declared.element].is_const);
  parameter.is_scalar =
      is_arithmetic(type) ||
      is_one_of(name, "Kokkos::MinMaxScalar Kokkos::ValLocScalar Kokkos::MinMaxLocScalar");
  parameter.is_short_real = type.kind == Type::Kind::Float && type.bytes > 0 && type.bytes <= 4;
  if (name == "Kokkos::Model::TeamMember")
    parameter.roles = {Role::Team};
  else if (is_arithmetic(type) && !parameter.is_shared)
    parameter.roles = {Role::Index, Role::Final, Role::Accumulator};
  else
    parameter.roles = {Role::Accumulator, Role::Tag};
  return parameter;
}

Signature::Overload describe(const Unit& unit, const Function& function) {
  Signature::Overload overload{unit.span(function.range),
                               function.is_const || function.kind == Function::Kind::Free};
  for (const VariableId parameter : function.parameters)
    overload.parameters.push_back(describe(unit, unit[parameter]));
  return overload;
}

/// The model has worked out each accumulator's type, unless this is a template.
std::string accumulator_type(const Unit& unit, const Dispatch& dispatch, std::size_t position,
                             const Argument* result) {
  if (dispatch.invocation && position + 1 < dispatch.invocation->arguments.size()) {
    const Type& type = plain(unit, dispatch.invocation->arguments[position + 1]);
    return unit[type.record].name == "Kokkos::Model::Deduced" ? "" : type.spelling;
  }
  return result && is_arithmetic(plain(unit, result->node->type))
             ? plain(unit, result->node->type).spelling
             : "";
}

std::vector<Signature::Passed> passed_by(const Unit& unit, const Dispatch& dispatch) {
  const Span policy = unit.span(*dispatch.policy_argument.node);
  std::vector<Signature::Passed> passed;
  if (dispatch.policy.tag != TypeId::None)
    passed.push_back({Role::Tag, unit[*dispatch.policy.tag].spelling, policy});
  passed.insert(
      passed.end(), *dispatch.policy.rank,
      {dispatch.policy.kind == Policy::Kind::Team ? Role::Team : Role::Index, "", policy});
  if (dispatch.pattern != Pattern::For && dispatch.results.empty())
    passed.push_back(
        {Role::Accumulator, accumulator_type(unit, dispatch, passed.size(), nullptr), {}});
  for (const Argument& result : dispatch.results)
    passed.push_back({Role::Accumulator, accumulator_type(unit, dispatch, passed.size(), &result),
                      unit.span(*result.node)});
  if (dispatch.pattern == Pattern::Scan)
    passed.push_back({Role::Final, "bool", {}});
  return passed;
}

bool takes(const Unit& unit, const Function& function, std::size_t count) {
  const auto optional = std::ranges::count_if(function.parameters,
                                              [&](VariableId id) { return unit[id].is_optional; });
  return optional > 0 ? count + optional >= function.parameters.size()
                      : count == function.parameters.size();
}

/// The first use of `this`, with the member that it reaches.
const Node* first_member(const Unit& unit, const Function& lambda) {
  const Node* found = nullptr;
  contains(unit, unit[lambda.body], [&](const Node& node) {
    const Node& object = unit.child(node, 0);
    const bool is_member =
        (node.kind == Node::Kind::Member || (node.kind == Node::Kind::Call && node.flag)) &&
        object.kind == Node::Kind::Dereference && unit.child(object, 0).kind == Node::Kind::This;
    return (found = is_member || node.kind == Node::Kind::This ? &node : nullptr) != nullptr;
  });
  return found;
}

/// In a template, a policy's type may leave open what it passes. A lambda that starts with a plain
/// index or a team member takes no tag, and one with only indices tells the rank of a range.
void learn_from_lambda(const Context& cx, const Function& lambda, Dispatch& dispatch) {
  const std::size_t others = dispatch.pattern == Pattern::Scan ? 2 : dispatch.results.size();
  if (lambda.parameters.size() <= others || (dispatch.pattern == Pattern::Reduce && others == 0))
    return;
  const auto leading = std::span(lambda.parameters).first(lambda.parameters.size() - others);
  const auto is_index = [&](VariableId id) {
    return is_integral(plain(cx.unit, cx.unit[id].type)) &&
           !describe(cx.unit, cx.unit[id]).is_shared;
  };
  Policy& policy = dispatch.policy;
  if (is_index(leading.front()) || (policy.kind == Policy::Kind::Team && leading.size() == 1))
    policy.tag = policy.tag.value_or(TypeId::None);
  // In device code it may be a nested range.
  const bool is_range = policy.kind == Policy::Kind::Range ||
                        (policy.kind == Policy::Kind::Unknown && !is_device_code(cx));
  if (is_range && !policy.rank && std::ranges::all_of(leading, is_index)) {
    policy.kind = Policy::Kind::Range;
    policy.rank = leading.size();
  }
}

} // namespace

void match_functor(Context& cx, Dispatch& dispatch) {
  const Unit& unit = cx.unit;
  const Record& functor = record_of(unit, dispatch.functor.node->type);
  const std::vector<FunctionId> overloads = call_operators(unit, functor);
  if (functor.is_lambda && overloads.size() == 1 && !dispatch.invocation)
    learn_from_lambda(cx, unit[overloads[0]], dispatch);
  const bool is_known =
      dispatch.policy.kind != Policy::Kind::Unknown && dispatch.policy.rank && dispatch.policy.tag;
  Signature signature{dispatch.call.span.before('('),
                      functor.is_lambda ? "" : std::string(short_name(functor.name))};
  if (is_known)
    signature.passed = passed_by(unit, dispatch);
  if (dispatch.invocation) {
    contains(unit, unit[dispatch.invocation->body], [&](const Node& node) {
      dispatch.body = node.kind == Node::Kind::Call ? node.function : FunctionId::None;
      return dispatch.body != FunctionId::None;
    });
  } else if (overloads.size() == 1 && !functor.is_open &&
             (!is_known || takes(unit, unit[overloads[0]], signature.passed.size()))) {
    dispatch.body = overloads[0];
  }
  const auto is_damaged = [&](FunctionId id) { return unit[id].is_damaged; };
  // Clang could not instantiate the one that fits, or could not read the only one.
  if (dispatch.body == FunctionId::None && overloads.size() == 1 && functor.is_lambda &&
      first_problem(unit, unit[overloads[0]].extent) &&
      (!is_known || takes(unit, unit[overloads[0]], signature.passed.size())))
    dispatch.body = overloads[0];
  signature.is_matched = dispatch.body != FunctionId::None;
  signature.is_resolved = dispatch.invocation != nullptr;
  if (!is_known || functor.origin != Origin::User || functor.is_open ||
      dispatch.functor.node->is_damaged || std::ranges::any_of(overloads, is_damaged) ||
      (!signature.is_matched && !dispatch.invocation && !functor.is_lambda) ||
      plain(unit, dispatch.functor.node->type).kind != Type::Kind::Record)
    return;
  for (const FunctionId overload : signature.is_matched ? std::vector{dispatch.body} : overloads)
    signature.overloads.push_back(describe(unit, unit[overload]));
  record(cx, std::move(signature));
}

void record_captures(Context& cx, TypeId closure) {
  const Unit& unit = cx.unit;
  const auto maker = unit.lambdas.find(plain(unit, closure).record);
  if (maker == unit.lambdas.end())
    return;
  const Node& lambda = unit[maker->second];
  Captures captures{unit.span(lambda).before('(')};
  for (const Capture& capture : captures_of(unit, lambda)) {
    if (!capture.is_reference)
      continue;
    if (capture.variable != VariableId::None) {
      captures.references.push_back({unit[capture.variable].name, unit.span(capture.range)});
    } else if (const Node* member = first_member(unit, unit[lambda.function])) {
      captures.is_method = member->kind == Node::Kind::Call;
      const std::string_view name = member->kind == Node::Kind::This ? "this"
                                    : captures.is_method ? short_name(callee_name(unit, *member))
                                    : member->variable != VariableId::None
                                        ? unit[member->variable].name
                                        : member->text;
      captures.member = {std::string(name), unit.span(*member).before('(')};
    }
  }
  record(cx, std::move(captures));
}

} // namespace kernlint::kokkos
