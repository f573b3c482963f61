// Loop wrappers: functions that take a lambda, and dispatch it or a lambda that calls it.
//
//     template <class Body> void par_for(const char* label, int n, Body body) {
//       Kokkos::parallel_for(label, n, KOKKOS_LAMBDA(int i) { body(i); });
//     }
//
// Each call of one is a kernel, whose body is the caller's lambda.
#include "analyzer/frameworks/kokkos/kokkos.h"

namespace kernlint::kokkos {
namespace {

using namespace cpp;

bool takes(const Unit& unit, const Frame& frame, const Record& lambda) {
  return std::ranges::any_of(unit[frame.function].parameters, [&](VariableId id) {
    return &record_of(unit, unit[id].type) == &lambda;
  });
}

/// The lambda among the parameters of `function` that the body of the dispatch calls, or null.
const Record* called_lambda(const Unit& unit, const Function& function, const Dispatch& dispatch) {
  for (const VariableId id : function.parameters) {
    const auto calls_it = [&](const Node& node) {
      return node.kind == Node::Kind::Call && node.flag &&
             is_variable(unit, unit.child(node, 0), id);
    };
    const Record& given = record_of(unit, unit[id].type);
    if (given.is_lambda && contains(unit, unit[unit[dispatch.body].body], calls_it))
      return &given;
  }
  return nullptr;
}

/// The caller's lambda, and the innermost frame that has it as a parameter. A wrapper may hand its
/// own lambda on through helpers before one dispatches it.
std::pair<const Record*, const Frame*> wrapped_lambda(const Context& cx, const Dispatch& dispatch) {
  const Record& functor = record_of(cx.unit, dispatch.functor.node->type);
  if (!functor.is_lambda)
    return {};
  const Frame* maker = cx.frame;
  while (maker->call && takes(cx.unit, *maker, functor))
    maker = maker->caller;
  if (const Record* called = called_lambda(cx.unit, cx.unit[maker->function], dispatch))
    return {called, maker};
  return {takes(cx.unit, *cx.frame, functor) ? &functor : nullptr, cx.frame};
}

/// The first string among the arguments of the call that made the frame.
std::string label_of_call(const Unit& unit, const Frame& frame) {
  std::string label;
  contains(unit, unit[unit[frame.caller->function].body], [&](const Node& node) {
    if (node.kind != Node::Kind::Call || unit.span(node) != frame.call)
      return false;
    for (const NodeId argument : node.children)
      label = label.empty() ? label_in(unit, unit[argument]) : label;
    return true;
  });
  return label;
}

} // namespace

std::string label_in(const Unit& unit, const Node& argument) {
  const Node* text = &argument;
  while (text->kind == Node::Kind::Construct || text->kind == Node::Kind::Cast)
    text = &unit.child(*text, 0);
  return text->kind == Node::Kind::Literal ? text->text : "";
}

std::optional<WrappedLoop> find_wrapped_loop(const Context& cx, const Dispatch& dispatch) {
  const Unit& unit = cx.unit;
  const auto [lambda, innermost] = wrapped_lambda(cx, dispatch);
  if (!lambda || lambda->call_operators.empty())
    return std::nullopt;
  WrappedLoop loop{lambda->call_operators.front(), dispatch.call.span};
  for (const Frame* frame = innermost; frame->call && takes(unit, *frame, *lambda);
       frame = frame->caller) {
    loop.call = frame->call;
    if (std::string label = label_of_call(unit, *frame); !label.empty())
      loop.label = std::move(label);
  }
  return loop;
}

} // namespace kernlint::kokkos
