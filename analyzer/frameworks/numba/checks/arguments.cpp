// The arguments of a call of a jitted function: their number, and those that Numba has no type for.
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::numba {
namespace {

/// A `DataFrame` or a `Series`.
class PandasObject final : public Object {
public:
  explicit PandasObject(bool is_frame) : is_frame_(is_frame) {}

  Value subscript(Context& cx, Value /*self*/, Value index, Span span) override {
    return is_frame_ && index.as<String>() ? make_object<PandasObject>(cx, span, false) : Value();
  }

private:
  bool is_frame_;
};

/// Numba takes a list's type from its first item, and refuses any item of another.
std::optional<UntypedArgument::Kind> fault_of_items(Context& cx, const Values& items) {
  const Type first = items.empty() ? Type() : type_of(cx, items.front());
  if (first.kind == Type::Kind::List || first.kind == Type::Kind::Set)
    return UntypedArgument::Kind::NestedList;
  const auto differs = [&](Value item) {
    const Type type = type_of(cx, item);
    return clash(first, type) || (first.dtype.is_known() && type.dtype.is_known() &&
                                  first.dtype.category() != type.dtype.category());
  };
  return std::ranges::any_of(items, differs) ? std::optional(UntypedArgument::Kind::MixedList)
                                             : std::nullopt;
}

std::optional<UntypedArgument::Kind> fault_of_argument(Context& cx, Value value) {
  if (is_container(value, ast::Collection::Dict))
    return UntypedArgument::Kind::Dict;
  if (value.object<PandasObject>())
    return UntypedArgument::Kind::Pandas;
  const BudgetWatch ignored;
  return is_container(value, ast::Collection::List)
             ? fault_of_items(cx, known_items(cx, value).value_or(Values()))
             : std::nullopt;
}

} // namespace

void add_foreign_types(Library& library) {
  library.add("pandas", "DataFrame Series read_csv read_parquet read_table",
              [](Context& cx, const Call& call) {
                return make_object<PandasObject>(cx, call.span, call.name != "pandas.Series");
              });
}

bool holds_dict(Context& cx, Value value) {
  const BudgetWatch ignored;
  const auto is_dict = [&](Value item) {
    return is_container(narrow(cx, item), ast::Collection::Dict);
  };
  value = narrow(cx, value);
  const bool has_items = value.as<Tuple>() || is_container(value, ast::Collection::List);
  return has_items ? std::ranges::any_of(known_items(cx, value).value_or(Values()), is_dict)
                   : is_dict(value);
}

void check_argument_types(Context& cx, const Call& call) {
  Values arguments = call.positional;
  for (const Keyword& keyword : call.keywords)
    arguments.push_back(keyword.value);
  for (const auto& [position, argument] : llvm::enumerate(arguments)) {
    const Value value = narrow(cx, argument);
    if (const auto kind = fault_of_argument(cx, value))
      record(cx, {call.span, concat(position)}, UntypedArgument{*kind, call.span, value.origin});
  }
}

void note_bad_call(Context& cx, const Jitted& jitted, const Call& call,
                   const BindFailure& failure) {
  const ast::Function& syntax = jitted.syntax();
  const std::size_t self = jitted.options.self.kind == Type::Kind::Instance ? 1 : 0;
  if (call.is_open() || call.positional.size() < self)
    return;
  BadCall fault{failure, syntax.name, arity_of(syntax, self), call.positional.size() - self,
                {},      call.span,   syntax.name_span};
  for (const ast::Parameter& parameter : syntax.parameters)
    fault.parameters.emplace_back(parameter.name);
  // Code that jits several functions in turn often picks the arguments by a test of the function,
  // which we cannot decide. So there the call must fail on all paths.
  if (!cx.dialect && syntax.decorators.empty() && self == 0)
    record(cx, {call.span, "", cx.live}, std::move(fault));
  else
    note_fault(cx, call.span, std::move(fault));
}

} // namespace kernlint::numba
