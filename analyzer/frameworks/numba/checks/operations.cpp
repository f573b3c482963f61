// Calls, operators, attributes and loops that Numba has no implementation of, for the types at
// hand.
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/frameworks/numba/typing/sorts.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

namespace kernlint::numba {
namespace {

using Unsupported = UnsupportedType::Kind;

Typed typed(Context& cx, Value value) { return {to_string(type_of(cx, value)), value.origin}; }

void report_unsupported(Context& cx, UnsupportedType fault) {
  fault.depends_on_version = is_after_table(cx, fault.span);
  const Span span = fault.span;
  note_fault(cx, span, std::move(fault));
}

/// The names are those of the module `operator`, without a final `_`.
constexpr auto operator_names =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"+", "add"},
                                                                  {"-", "sub"},
                                                                  {"*", "mul"},
                                                                  {"/", "truediv"},
                                                                  {"//", "floordiv"},
                                                                  {"%", "mod"},
                                                                  {"**", "pow"},
                                                                  {"&", "and"},
                                                                  {"|", "or"},
                                                                  {"^", "xor"},
                                                                  {"<<", "lshift"},
                                                                  {">>", "rshift"},
                                                                  {"<", "lt"},
                                                                  {"<=", "le"},
                                                                  {">", "gt"},
                                                                  {">=", "ge"}});

/// `symbol` is how the user wrote it, and `name` is as in `operator`.
void check_operands(Context& cx, std::string symbol, const std::string& name,
                    const Values& operands, Span span) {
  const Type left = type_of(cx, operands[0]);
  // Formatting with `%` is reported as syntax.
  if ((left.kind != Type::Kind::String || name != "mod") &&
      refuses_operands(name, left, type_of(cx, operands[1])))
    report_unsupported(cx, {.kind = Unsupported::Operands,
                            .span = span,
                            .name = std::move(symbol),
                            .first = typed(cx, operands[0]),
                            .second = typed(cx, operands[1]),
                            .extension = "operator." + name});
}

void check_operator(Context& cx, const Event& event) {
  const auto* known =
      std::ranges::find(operator_names, event.name, [](const auto& one) { return one.first; });
  if (known == operator_names.end() || event.operands.size() != 2)
    return;
  const bool is_in_place = event.kind == Event::Kind::InPlace;
  check_operands(cx, concat(event.name, is_in_place ? "=" : ""),
                 is_in_place ? concat('i', known->second)
                             : concat(known->second, is_one_of(known->second, "and or") ? "_" : ""),
                 event.operands, event.span);
}

void check_stored_number(Context& cx, const Event& event) {
  const Type array = type_of(cx, event.operands[0]);
  const DType given = type_of(cx, event.operands[2]).dtype;
  if (array.has_axes && array.dtype.is_known() && !array.dtype.is_bool() &&
      given.kind == DType::Kind::Complex && array.dtype.kind != DType::Kind::Complex)
    report_unsupported(cx, {.kind = Unsupported::Complex,
                            .span = event.span,
                            .first = typed(cx, event.operands[0]),
                            .second = typed(cx, event.operands[2])});
}

void check_call_arguments(Context& cx, std::string_view function, const Values& positional,
                          const std::vector<Keyword>& keywords, Span span) {
  Value refused;
  for (const auto& [position, argument] : llvm::enumerate(positional)) {
    if (!refused && refuses_argument(function, position, type_of(cx, argument)))
      refused = argument;
  }
  for (const Keyword& keyword : keywords) {
    if (!refused && refuses_keyword(function, keyword.name, type_of(cx, keyword.value)))
      refused = keyword.value;
  }
  if (refused)
    report_unsupported(cx, {.kind = Unsupported::Argument,
                            .span = span,
                            .name = std::string(function),
                            .first = typed(cx, refused),
                            .extension = std::string(function)});
}

bool is_plain_number(const Type& type) {
  return type.kind == Type::Kind::Scalar && type.dtype.is_known() && !type.may_be_array;
}

/// Whether the running function calls `literal_unroll`, whose result any variable may hold.
bool unrolls_literals(Context& cx) {
  bool found = false;
  ast::walk_all(cx.frame->function->body, [&](const ast::Expr& expr) {
    const auto* call = expr.as<ast::Call>();
    found |= call && (member_name(cx, *call->callee) == "literal_unroll" ||
                      external_name(global_value(cx, *call->callee)) == "numba.literal_unroll");
  });
  return found;
}

/// Whether two items cannot have one type, as the variable of a loop needs.
bool has_mixed_items(const Type& tuple) {
  return std::ranges::any_of(tuple.items, [&](const Type& item) {
    const Type& first = tuple.items.front();
    return clash(first, item) || (is_plain_number(first) && is_plain_number(item) &&
                                  first.dtype.category() != item.dtype.category());
  });
}

} // namespace

void check_operation(Context& cx, const Event& event) {
  llvm::StringRef function = event.call                           ? event.call->name
                             : event.kind == Event::Kind::Foreign ? event.name
                                                                  : "";
  const Values& positional = event.call ? event.call->positional : event.operands;
  if (function.starts_with("operator.") && positional.size() == 2)
    check_operands(cx, function.str(), std::string(last_part(function)), positional, event.span);
  else if (!function.empty())
    check_call_arguments(cx, function, positional,
                         event.call ? event.call->keywords : std::vector<Keyword>(), event.span);
  else if (event.kind == Event::Kind::Elementwise && event.name == "~")
    check_call_arguments(cx, "operator.invert", positional, {}, event.span);
  else if (event.kind == Event::Kind::Elementwise || event.kind == Event::Kind::InPlace)
    check_operator(cx, event);
  else if (event.kind == Event::Kind::Store)
    check_stored_number(cx, event);
}

bool check_attribute(Context& cx, Value object, std::string_view name, Span span) {
  const Type type = type_of(cx, object);
  std::optional<std::vector<std::string>> members = members_of(type);
  if (const auto* named =
          type.kind == Type::Kind::Tuple ? Value{type.constant}.as<Class>() : nullptr) {
    for (const Class::Field& field : named->fields)
      members->emplace_back(field.name);
  }
  // `numpy.txt` knows NumPy's own attributes by release, a method of an element is a fault of its
  // subscript, and `"...".format` one of syntax.
  const bool is_judged_elsewhere =
      (type.kind == Type::Kind::Array && is_array_attribute(name)) ||
      (object.as<String>() && name == "format" && span.contains(object.origin)) ||
      (type.kind == Type::Kind::Scalar && is_one_of(name, rank_zero_methods) &&
       is_subscript_at(cx, object.origin));
  if (!members || is_judged_elsewhere || name.starts_with('_') ||
      llvm::is_contained(*members, name))
    return true;
  report_unsupported(cx, {.kind = Unsupported::Attribute,
                          .span = span,
                          .name = std::string(name),
                          .first = typed(cx, object),
                          .members = std::move(*members),
                          .extension = concat("array.", name)});
  return false;
}

void check_index(Context& cx, Value object, Value index, Span span) {
  const Type type = type_of(cx, object);
  // `indices.cpp` has arrays, numbers, tuples and floats in lists.
  const bool is_judged_elsewhere =
      (type.kind > Type::Kind::None && type.kind <= Type::Kind::Tuple) ||
      (type.kind == Type::Kind::List && is_fractional(cx, index));
  if (!is_judged_elsewhere && type.kind != Type::Kind::Dict &&
      refuses_operands("getitem", type, type_of(cx, index)))
    report_unsupported(cx, {.kind = Unsupported::Index,
                            .span = span,
                            .first = typed(cx, object),
                            .second = typed(cx, index),
                            .extension = "operator.getitem"});
}

void check_item_store(Context& cx, Value object, Span span) {
  const Type::Kind kind = type_of(cx, object).kind;
  if (kind == Type::Kind::Tuple || kind == Type::Kind::String || kind == Type::Kind::Set)
    report_unsupported(cx, {.kind = Unsupported::Store,
                            .span = span,
                            .first = typed(cx, object),
                            .extension = "operator.setitem"});
}

void check_callee(Context& cx, Value callee, Span span) {
  const Type type = type_of(cx, callee);
  if (is_plain_number(type) || type.has_axes || type.kind == Type::Kind::Tuple ||
      type.is_container())
    report_unsupported(cx, {.kind = Unsupported::Call, .span = span, .first = typed(cx, callee)});
}

void check_iterable(Context& cx, Value iterable, const ast::Expr& expr) {
  const Type type = type_of(cx, iterable);
  if (is_plain_number(type))
    report_unsupported(
        cx, {.kind = Unsupported::Iteration, .span = expr.span, .first = typed(cx, iterable)});
  else if (type.kind == Type::Kind::Tuple && has_mixed_items(type) && !unrolls_literals(cx))
    report_unsupported(
        cx, {.kind = Unsupported::MixedTuple, .span = expr.span, .first = typed(cx, iterable)});
}

} // namespace kernlint::numba
