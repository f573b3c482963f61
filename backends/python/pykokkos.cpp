// PyKokkos's annotations and functions.
#include "analyzer/frameworks/pykokkos/pykokkos.h"

#include "analyzer/python/syntax/walk.h"
#include "backends/python/context.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::backends::emit {
namespace {

const Meaning& meaning_in(const Definition& definition, const ast::Expr& expr) {
  static const Meaning unknown;
  const auto found = definition.meanings.find(&expr);
  return found == definition.meanings.end() ? unknown : found->second;
}

DType declared_dtype(const Meaning& meaning) {
  if (is_one_of(meaning.name, "builtins.int pykokkos.int"))
    return dtypes::int32;
  if (is_one_of(meaning.name, "builtins.float pykokkos.real"))
    return dtypes::float64;
  return meaning.name == "builtins.bool" ? dtypes::boolean : meaning.dtype;
}

python::Names owned_by(const ast::Function& function) {
  python::Names names;
  for (const ast::Parameter& parameter : function.parameters)
    names.insert(parameter.name);
  ast::walk(function.body, [&](const ast::Stmt& stmt) {
    const auto* assignment = stmt.as<ast::Assign>();
    if (stmt.as<ast::For>() || (assignment && assignment->annotation))
      python::for_each_bound_name(stmt, [&](std::string_view name) { names.insert(name); });
  });
  return names;
}

struct Lambda {
  std::string code;
  /// Of its accumulator, if it has one.
  Type total;
};

/// A nested `def`, which takes an index, an accumulator and a scan's flag, or the first few.
Lambda lambda_for(Context& cx, const ast::Expr& expr, std::size_t count) {
  Function& function = *cx.function;
  const auto* name = expr.as<ast::Name>();
  if (!name || !function.nested.contains(name->id) ||
      function.nested.at(name->id)->parameters.size() != count)
    opaque(expr.span);
  const ast::Function& syntax = *function.nested.at(name->id);
  const llvm::SaveAndRestore variables(function.variables);
  const llvm::SaveAndRestore reachable(function.is_reachable);
  const llvm::SaveAndRestore guard(function.guard);
  const llvm::SaveAndRestore loops(function.loops, {});
  const llvm::SaveAndRestore nested(function.nested);
  function.nested.erase(name->id);
  Lambda lambda;
  std::vector<std::string> parameters;
  const std::string body = in_scope(cx, syntax.span.begin, owned_by(syntax), [&] {
    for (const auto& [position, parameter] : llvm::enumerate(syntax.parameters)) {
      const auto type = declared_type(function.definition, parameter.annotation);
      if (!type || !type->is(Kind::Number))
        opaque(parameter.span);
      const std::string given = new_name(cx, "given");
      parameters.push_back(concat(spelling(cx, *type), position == 1 ? "& " : " ", given));
      bind_reference(cx, parameter.name, *type, given);
      lambda.total = position == 1 ? *type : lambda.total;
    }
    emit_block(cx, syntax.body);
  });
  lambda.code = concat("[&](", join(parameters, ", "), ") {\n", body, "#line ",
                       line_of(cx.statement).number, "\n}");
  return lambda;
}

/// Such as `pk.TeamThreadRange(team, n)`.
std::string policy_for(Context& cx, const ast::Expr& expr, std::string_view names) {
  const std::string_view name = python::last_part(callee_name(cx, expr));
  if (!is_one_of(name, names))
    opaque(expr.span);
  const Call call{*expr.as<ast::Call>(), expr.span};
  call.allow(3);
  const Term team = term_for(cx, call.at(0));
  if (!team.type.is(Kind::Team))
    opaque(expr.span);
  std::string bounds;
  for (std::size_t position = 1; position < call.size(); ++position)
    bounds += ", " + as_integer(cx, term_for(cx, call.at(position)), expr.span).code;
  return concat("Kokkos::", name, "(*", team.code, bounds, ')');
}

Term launch(Context& cx, std::string_view name, const Call& call) {
  call.allow(2);
  const bool is_single = name == "single";
  const std::string policy = policy_for(
      cx, call.at(0), is_single ? "PerTeam PerThread" : "TeamThreadRange ThreadVectorRange");
  const Lambda body = lambda_for(cx, call.at(1),
                                 is_single                   ? 0
                                 : name == "parallel_for"    ? 1
                                 : name == "parallel_reduce" ? 2
                                                             : 3);
  const std::string code = concat("Kokkos::", name, '(', policy, ", ", body.code);
  if (name != "parallel_reduce")
    return {code + ')'};
  return {concat("[&] { ", spelling(cx, body.total), " total = 0; ", code,
                 ", total); return total; }()"),
          body.total};
}

std::optional<Term> call_method(Context& cx, const Call& call) {
  const Term object = term_for(cx, *call.object);
  const Type index = number_type(dtypes::int32);
  if (call.name == "extent") {
    const auto axis = term_for(cx, call.at(1)).constant;
    if (!axis || *axis < 0)
      return std::nullopt;
    const Term view = as_array(cx, object, static_cast<int>(*axis) + 1, call.span);
    return Term{concat("std::size_t(", view.code, ".shape[", *axis, "])"),
                number_type(dtypes::uint64)};
  }
  if (!object.type.is(Kind::Team) ||
      !is_one_of(call.name, "league_rank league_size team_rank team_size team_barrier"))
    return std::nullopt;
  return Term{concat(object.code, "->", call.name, "()"),
              call.name == "team_barrier" ? Type() : index};
}

/// The annotation gives the dtype: see `emit_assignment`.
Term scratch_view(Context& cx, const Call& call) {
  std::vector<std::string> extents;
  for (std::size_t position = 1; position < call.size(); ++position)
    extents.push_back(as_integer(cx, term_for(cx, call.at(position)), call.span).code);
  if (extents.empty())
    opaque(call.span);
  const auto* memory = call.at(0).as<ast::Call>();
  const auto* method = memory ? memory->callee->as<ast::Attribute>() : nullptr;
  if (!method)
    opaque(call.span);
  return {concat("kl::Scratch{", call.span.begin, ", ",
                 method->name == "thread_scratch" ? "true" : "false", ", kl::shape(",
                 join(extents, ", "), ")}"),
          array_type(dtypes::float64, static_cast<int>(extents.size()))};
}

std::optional<Term> call_c_function(Context& cx, std::string_view name, const Call& call) {
  const bool is_test = is_one_of(name, "isnan isinf isfinite");
  if (!pykokkos::is_c_function(name) && !is_test && !is_one_of(name, "abs int float bool"))
    return std::nullopt;
  call.allow(2);
  Terms operands{as_number(term_for(cx, call.at(0)), call.span)};
  if (call.size() > 1)
    operands.push_back(as_number(term_for(cx, call.at(1)), call.span));
  const DType first = operands.front().type.dtype;
  if (name == "bool")
    return truth_of(cx, call.at(0));
  if (is_one_of(name, "int float")) {
    Term result = convert(cx, operands.front(),
                          number_type(name == "int" ? dtypes::int32 : dtypes::float32), call.span);
    result.type.origins = 0;
    return result;
  }
  const bool is_narrow = first == dtypes::float32 && operands.back().type.dtype == first;
  const DType dtype = name == "abs" || is_narrow ? first : dtypes::float64;
  return elementwise(
      cx, operands, is_test ? dtypes::boolean : dtype, call.span, [&](const Terms& all) {
        return concat(name == "abs"     ? "(kl::absolute"
                      : name == "rsqrt" ? "(1 / std::sqrt"
                                        : concat("(std::", name),
                      '(', join(all, ", ", [&](const Term& one) { return cast(one, dtype); }),
                      "))");
      });
}

} // namespace

std::optional<Type> declared_type(const Definition& definition, const ast::Expr* expr) {
  const auto* generic = expr ? expr->as<ast::Subscript>() : nullptr;
  const DType dtype =
      expr ? declared_dtype(meaning_in(definition, generic ? *generic->index : *expr)) : DType();
  if (!dtype.is_known())
    return std::nullopt;
  const std::string_view name =
      generic ? python::last_part(meaning_in(definition, *generic->object).name) : "";
  if (!generic || name == "Acc")
    return number_type(dtype);
  if (is_one_of(name, "List list"))
    return Type{Kind::List, dtype};
  return name.size() > 2 && name.ends_with('D')
             ? std::optional(array_type(dtype, name[name.size() - 2] - '0'))
             : std::nullopt;
}

bool is_accumulator(const Definition& definition, const ast::Parameter& parameter) {
  const auto* generic = parameter.annotation ? parameter.annotation->as<ast::Subscript>() : nullptr;
  return generic && meaning_in(definition, *generic->object).name == "pykokkos.Acc";
}

// PyKokkos drops the module's name, so `math.sqrt` and a bare `sqrt` are one.
std::optional<Term> call_pykokkos(Context& cx, const Call& call) {
  if (call.object)
    return call_method(cx, call);
  llvm::StringRef name = python::last_part(call.name);
  if (is_one_of(name, "parallel_for parallel_reduce parallel_scan single"))
    return launch(cx, name, call);
  if (name.starts_with("ScratchView"))
    return scratch_view(cx, call);
  if (name.consume_front("atomic_fetch_") || name.consume_front("atomic_"))
    return atomic(cx, name, call);
  if (name == "nan")
    return Term{"double(NAN)", number_type(dtypes::float64)};
  if (name != "printf")
    return call_c_function(cx, name, call);
  std::string arguments;
  for (std::size_t position = 0; position < call.size(); ++position) {
    const Term argument = term_for(cx, call.at(position));
    arguments += argument.type.is(Kind::Number) ? ", " + argument.code : "";
  }
  return Term{concat("kl::read_all(0", arguments, ')')};
}

} // namespace kernlint::backends::emit
