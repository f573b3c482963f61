#include "analyzer/support/overloaded.h"
#include "backends/python/context.h"

#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

#include <cmath>
#include <numbers>

namespace kernlint::backends::emit {
namespace {

Term real(double value) {
  std::string code;
  llvm::raw_string_ostream(code) << llvm::format("%#.17g", value);
  if (!std::isfinite(value))
    code = std::isnan(value) ? "double(NAN)" : value > 0 ? "HUGE_VAL" : "-HUGE_VAL";
  return {concat('(', code, ')'), number_type(dtypes::float64)};
}

Term large_integer(Span literal) {
  std::string digits(literal.text());
  std::erase(digits, '_');
  std::uint64_t value = 0;
  if (llvm::StringRef(digits).getAsInteger(0, value))
    opaque(literal);
  return {concat("std::uint64_t(", value, "U)"), number_type(dtypes::uint64)};
}

Term external(Context& cx, std::string_view name, Span span) {
  static const std::map<std::string_view, double> constants{{"pi", std::numbers::pi},
                                                            {"e", std::numbers::e},
                                                            {"tau", 2 * std::numbers::pi},
                                                            {"inf", HUGE_VAL},
                                                            {"nan", NAN}};
  const auto [module, member] = llvm::StringRef(name).rsplit('.');
  if (is_one_of(module, "math numpy") && constants.contains(member))
    return real(constants.at(member));
  if (name == "numpy.newaxis")
    return {};
  if (name == "numba.config.NUMBA_NUM_THREADS" && cx.language == Context::Language::Numba)
    return {"kl::pool_size", number_type(dtypes::int64)};
  if (module == "builtins" && is_one_of(member, "int float bool"))
    return {"", {Kind::DType, *dtype_named(member == "bool" ? "bool" : concat(member.str(), 64))}};
  const auto id = cx.language == Context::Language::NumbaCuda ? cuda_variable(name) : std::nullopt;
  if (!id)
    opaque(span);
  return *id;
}

Term attribute(Context& cx, const ast::Attribute& node, Span span) {
  const Term object = term_for(cx, *node.object);
  const auto& fields = object.type.fields;
  if (const auto field = std::ranges::find(fields, node.name); field != fields.end()) {
    const Term member = item_of(object, static_cast<std::size_t>(field - fields.begin()));
    if (!member.type.is(Kind::Clash))
      return member;
  } else if (const auto found = array_attribute(cx, object, node.name, span)) {
    return *found;
  }
  opaque(span);
}

Term choose(Context& cx, const Term& test, const Term& then, const Term& otherwise, Span span) {
  Type type = unify(then.type, otherwise.type);
  type.sources |= test.type.sources;
  if (!type.is_stored())
    opaque(span);
  return {concat('(', test.code, " ? ", convert(cx, then, type, span).code, " : ",
                 convert(cx, otherwise, type, span).code, ')'),
          type};
}

/// Operands after one that decides are left out. PyKokkos drops the parentheses of those within.
Term logical(Context& cx, const ast::Logical& node) {
  Type type = number_type(dtypes::boolean);
  std::vector<std::string> parts;
  for (const ast::Expr* operand : node.operands) {
    const Term part = truth_of(cx, *operand);
    if (part.constant == (node.is_and ? 0 : 1) && parts.empty())
      return part;
    if (part.constant == (node.is_and ? 1 : 0))
      continue;
    const bool is_bare = cx.is_pykokkos() && operand->as<ast::Logical>() && !part.constant;
    parts.push_back(is_bare ? part.code.substr(1, part.code.size() - 2) : part.code);
    type.sources |= part.type.sources;
    if (part.constant)
      break;
  }
  return parts.empty() ? boolean(node.is_and)
                       : Term{concat('(', join(parts, node.is_and ? " && " : " || "), ')'), type};
}

/// Python gives the operand that decides.
Term logical_value(Context& cx, const ast::Logical& node, Span span) {
  Term truth = logical(cx, node);
  if (cx.is_pykokkos() || truth.constant)
    return truth;
  Term value = term_for(cx, *node.operands.back());
  for (const ast::Expr* operand : llvm::drop_begin(llvm::reverse(node.operands))) {
    const Term own = term_for(cx, *operand);
    value = choose(cx, truth_of(cx, *operand), node.is_and ? value : own, node.is_and ? own : value,
                   span);
  }
  return value.type.dtype.is_bool() ? truth : value;
}

Term comparison(Context& cx, const ast::Comparison& node, Span span) {
  Term left = term_for(cx, *node.first);
  std::optional<Term> all;
  for (const ast::Comparison::Step& step : node.steps) {
    const Term right = term_for(cx, *step.operand);
    const Term one = compare(cx, step.op, std::exchange(left, right), right, span);
    all = all ? Term{concat('(', as_number(*all, span).code, " && ", one.code, ')'),
                     unify(all->type, one.type)}
              : one;
  }
  return *all;
}

Term display(Context& cx, const ast::Expr& expr, const ast::Display& node) {
  Terms items;
  for (const ast::Expr* item : node.items)
    items.push_back(term_for(cx, *item));
  if (node.kind == ast::Collection::Tuple)
    return tuple(cx, std::move(items));
  if (node.kind != ast::Collection::List || cx.language == Context::Language::NumbaCuda)
    opaque(expr.span);
  const auto [entry, is_new] = cx.lists.try_emplace(&expr, dtypes::boolean);
  Type type{.kind = Kind::List, .element = &entry->second};
  std::string codes;
  for (const Term& item : items) {
    codes += ", " + as_number(item, expr.span).code;
    depend(type, item.type);
    // PyKokkos's annotation has the last word.
    if (is_new || !cx.is_pykokkos())
      entry->second = common_type(entry->second, item.type.dtype);
  }
  return {concat("kl::list<", cpp_type(entry->second), ">(HERE", codes, ')'), type};
}

} // namespace

const Meaning* meaning_of(const Context& cx, const ast::Expr& expr) {
  const ast::Expr* root = &expr;
  while (const auto* member = root->as<ast::Attribute>())
    root = member->object;
  const auto* name = root->as<ast::Name>();
  const auto found = cx.function->definition.meanings.find(&expr);
  if (!name || found == cx.function->definition.meanings.end() ||
      found->second.kind == Meaning::Kind::Unknown)
    return nullptr;
  const bool is_method = root != &expr && found->second.kind == Meaning::Kind::Function;
  return cx.function->variables.contains(name->id) && !is_method ? nullptr : &found->second;
}

std::string_view callee_name(const Context& cx, const ast::Expr& expr) {
  const auto* node = expr.as<ast::Call>();
  const Meaning* meaning = node ? meaning_of(cx, *node->callee) : nullptr;
  return meaning ? std::string_view(meaning->name) : "";
}

Term term_for(Context& cx, const Meaning& meaning, Span span) {
  Terms items;
  switch (meaning.kind) {
  case Meaning::Kind::External: return external(cx, meaning.name, span);
  case Meaning::Kind::None: return {};
  case Meaning::Kind::Type: return {"", {Kind::DType, meaning.dtype}};
  case Meaning::Kind::Number:
    if (meaning.dtype.is_float())
      return convert(cx, real(meaning.real), number_type(meaning.dtype), span);
    return {cast(integer(cx, meaning.integer), meaning.dtype), number_type(meaning.dtype),
            meaning.integer};
  case Meaning::Kind::Tuple:
    for (const Meaning& item : meaning.items)
      items.push_back(term_for(cx, item, span));
    return tuple(cx, std::move(items));
  default: opaque(span);
  }
}

Term truth_of(Context& cx, const ast::Expr& expr) {
  if (const auto* node = expr.as<ast::Logical>())
    return logical(cx, *node);
  const Term term = term_for(cx, expr);
  if (term.constant || term.type.is(Kind::None))
    return boolean(term.constant.value_or(0) != 0);
  if (term.type.is(Kind::List))
    return {concat('(', term.code, "->shape[0] > 0)"), number_type(dtypes::boolean, term.type)};
  return convert(cx, as_number(term, expr.span), number_type(dtypes::boolean), expr.span);
}

Term term_for(Context& cx, const ast::Expr& expr) {
  const Span span = expr.span;
  if (const Meaning* meaning = meaning_of(cx, expr))
    return term_for(cx, *meaning, span);
  const auto visitor = Overloaded{
      [&](const ast::Name& node) {
        const auto variable = read_variable(cx, node.id, span);
        if (!variable)
          opaque(span);
        return *variable;
      },
      [](const ast::NoneLiteral&) { return Term(); },
      [](const ast::BoolLiteral& node) { return boolean(node.value); },
      [&](const ast::IntLiteral& node) {
        return node.value ? integer(cx, *node.value) : large_integer(span);
      },
      [&](const ast::FloatLiteral& node) {
        if (node.imaginary)
          opaque(span);
        return real(node.value);
      },
      [](const ast::StringLiteral& node) { return Term{quoted(node.value), {Kind::Text}}; },
      [&](const ast::Attribute& node) { return attribute(cx, node, span); },
      [&](const ast::Subscript& node) { return subscript(cx, node, false, span); },
      [&](const ast::Call& node) { return call(cx, node, span); },
      [&](const ast::Unary& node) {
        const bool is_not = node.op == ast::UnaryOp::Not;
        return unary(cx, node.op,
                     is_not ? truth_of(cx, *node.operand) : term_for(cx, *node.operand), span);
      },
      [&](const ast::Arithmetic& node) {
        Term result = term_for(cx, *node.first);
        for (const ast::Arithmetic::Step& step : node.steps)
          result = binary(cx, step.op, result, term_for(cx, *step.operand), span);
        return result;
      },
      [&](const ast::Logical& node) { return logical_value(cx, node, span); },
      [&](const ast::Comparison& node) { return comparison(cx, node, span); },
      [&](const ast::Conditional& node) {
        const Term test = truth_of(cx, *node.test);
        if (test.constant)
          return term_for(cx, test.constant != 0 ? *node.then : *node.otherwise);
        return choose(cx, test, term_for(cx, *node.then), term_for(cx, *node.otherwise), span);
      },
      [&](const ast::Display& node) { return display(cx, expr, node); },
      [&](const auto&) -> Term { opaque(span); }};
  return std::visit(visitor, expr.node);
}

} // namespace kernlint::backends::emit
