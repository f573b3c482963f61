#include "analyzer/cpp/evaluator/memory/lost_locals.h"

#include "analyzer/assumptions/cpp.h"
#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::cpp {
namespace {

/// By variable: the `n % 32` of an `if (n % 32 != 0)` that ends the program or throws.
using RemainderTests = std::map<VariableId, const Node*>;
struct RemainderTestsByFunction : std::map<FunctionId, RemainderTests> {};

RemainderTests find_remainder_tests(const Unit& unit, const Function& function) {
  RemainderTests tests;
  walk(unit, unit[function.body], [&](const Node& statement) {
    if (statement.kind != Node::Kind::If)
      return true;
    const Node* test = &as_written(unit, unit.child(statement, 0));
    if (test->kind == Node::Kind::Binary && is_one_of(test->text, "!= >") &&
        as_written(unit, unit.child(*test, 1)).constant == 0)
      test = &as_written(unit, unit.child(*test, 0));
    const Node& dividend = as_written(unit, unit.child(*test, 0));
    if (test->kind == Node::Kind::Binary && test->text == "%" &&
        dividend.kind == Node::Kind::Variable &&
        as_written(unit, unit.child(*test, 1)).constant > 1 &&
        may_fail(unit, unit.child(statement, 1)))
      tests.emplace(dividend.variable, test);
    return true;
  });
  return tests;
}

/// A test in a loop over the command line is forgotten at the loop's end, as the variable is.
void assume_tested_multiple(Context& cx, VariableId variable, Size symbol) {
  const auto [tests, is_new] =
      cx.unit_states.get<RemainderTestsByFunction>().try_emplace(cx.frame->function);
  if (is_new)
    tests->second = find_remainder_tests(cx.unit, cx.unit[cx.frame->function]);
  const auto test = tests->second.find(variable);
  if (test == tests->second.end() ||
      !rely_on(assumptions::checked_size_is_multiple, cx.unit.span(*test->second)))
    return;
  const std::int64_t divisor = *as_written(cx.unit, cx.unit.child(*test->second, 1)).constant;
  llvm::append_range(cx.state.bounds, equality(modulo(symbol, divisor), 0));
}

} // namespace

void note_lost_value(Context& cx, const Place& place, const Value& value) {
  const VariableId variable = cx.cells[static_cast<std::size_t>(place.cell)].variable;
  const std::optional<AtomId> symbol = value.size().atom();
  if (!symbol || !place.fields.empty() || cx.unit[variable].storage != Variable::Storage::Local)
    return;
  state_of<LostLocals>(cx).insert(*symbol);
  if (!cx.lowering)
    assume_tested_multiple(cx, variable, value.size());
}

} // namespace kernlint::cpp
