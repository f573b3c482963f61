// Host code of a library that is right only on the first GPU that it meets.
#include "analyzer/assumptions/cpp.h"
#include "analyzer/frameworks/cuda/cuda.h"
#include "analyzer/frameworks/cuda/facts.h"

#include <algorithm>

namespace kernlint::cuda {
namespace {

using namespace cpp;

bool asks_about_first_device(const Unit& unit, const Node& node) {
  if (node.kind != Node::Kind::Call || node.children.empty() ||
      !is_one_of(callee_name(unit, node), "cudaDeviceGetAttribute cudaGetDeviceProperties"))
    return false;
  const Node& device = as_written(unit, unit[node.children.back()]);
  return device.kind == Node::Kind::Literal && device.constant == 0;
}

/// The call within `scope` that sets an attribute of a kernel, or null.
const Node* attribute_setter(const Unit& unit, const Node& scope) {
  const Node* found = nullptr;
  contains(unit, scope, [&](const Node& node) {
    const bool is_setter =
        node.kind == Node::Kind::Call && callee_name(unit, node) == "cudaFuncSetAttribute";
    return (found = is_setter ? &node : nullptr) != nullptr;
  });
  return found;
}

/// The static variable that lets `node` run once in the process: the flag that it tests, or the one
/// that it initializes.
VariableId run_once_by(const Unit& unit, const Node& node) {
  const Node* named = node.kind == Node::Kind::If ? &as_written(unit, unit.child(node, 0)) : &node;
  if (named->kind == Node::Kind::Unary && named->text == "!")
    named = &as_written(unit, unit.child(*named, 0));
  const bool is_named =
      named == &node ? node.kind == Node::Kind::Declare : named->kind == Node::Kind::Variable;
  return is_named && unit[named->variable].storage == Variable::Storage::StaticLocal
             ? named->variable
             : VariableId::None;
}

void record_unless_program(Context& cx, const FixedDevice& fixed) {
  const bool is_program = std::ranges::count(cx.unit.functions, "main", &Function::name) > 0;
  if (!is_program || !rely_on(assumptions::program_uses_one_gpu, fixed.call))
    record(cx, fixed);
}

} // namespace

void record_fixed_devices(Context& cx, const Function& function) {
  const Unit& unit = cx.unit;
  walk(unit, unit[function.body], [&](const Node& node) {
    const VariableId once = run_once_by(unit, node);
    if (asks_about_first_device(unit, node))
      record_unless_program(cx, {unit.span(node)});
    else if (const Node* setter = once == VariableId::None ? nullptr : attribute_setter(unit, node))
      record_unless_program(cx, {unit.span(*setter), unit.span(unit[once].range)});
    return true;
  });
}

} // namespace kernlint::cuda
