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

/// The parameter of `function` that is the dispatch's lambda, or that this lambda calls.
const Record* wrapped_lambda(const Unit& unit, const Function& function, const Dispatch& dispatch) {
  const Record& functor = record_of(unit, dispatch.functor.node->type);
  for (const VariableId id : function.parameters) {
    const Record& given = record_of(unit, unit[id].type);
    const auto calls_it = [&](const Node& node) {
      return node.kind == Node::Kind::Call && node.flag &&
             is_variable(unit, unit.child(node, 0), id);
    };
    if (given.is_lambda &&
        (&given == &functor ||
         (functor.is_lambda && contains(unit, unit[unit[dispatch.body].body], calls_it))))
      return &given;
  }
  return nullptr;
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
  const Record* lambda = wrapped_lambda(unit, unit[cx.frame->function], dispatch);
  if (!lambda || lambda->call_operators.empty())
    return std::nullopt;
  WrappedLoop loop{lambda->call_operators.front(), dispatch.call.span};
  const auto is_lambda = [&](VariableId id) { return &record_of(unit, unit[id].type) == lambda; };
  for (const Frame* frame = cx.frame;
       frame->call && std::ranges::any_of(unit[frame->function].parameters, is_lambda);
       frame = frame->caller) {
    loop.call = frame->call;
    if (std::string label = label_of_call(unit, *frame); !label.empty())
      loop.label = std::move(label);
  }
  return loop;
}

} // namespace kernlint::kokkos
