#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/python/syntax/walk.h"
#include "backends/python/context.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::backends::emit {
namespace {

struct Sequence {
  std::string length;
  std::function<Term(const Term& position)> item;
};

Sequence sequence_for(Context& cx, const ast::Expr& iterable);

Sequence range_for(Context& cx, const Call& call) {
  call.allow(3);
  const auto bound = [&](std::size_t position) {
    return pin(cx, as_integer(cx, term_for(cx, call.at(position)), call.span));
  };
  const Term start = call.size() > 1 ? bound(0) : integer(cx, 0);
  const Term stop = bound(call.size() > 1 ? 1 : 0);
  const Term step = call.size() > 2 ? bound(2) : integer(cx, 1);
  cx.result.usage.starts |= start.type.origins;
  cx.result.usage.stops |= stop.type.origins;
  Type type = number_type(cx.is_pykokkos() ? dtypes::int32 : dtypes::int64);
  type.sources = start.type.sources | stop.type.sources | step.type.sources;
  return {concat("kl::range_length(HERE, ", start.code, ", ", stop.code, ", ", step.code, ')'),
          [=](const Term& position) {
            return Term{concat(cpp_type(type.dtype), '(', start.code, " + ", position.code, " * ",
                               step.code, ')'),
                        type};
          }};
}

Sequence zip_for(Context& cx, const Call& call) {
  const bool counts = call.name == "builtins.enumerate";
  call.allow(counts ? 1 : call.size());
  std::vector<Sequence> parts{sequence_for(cx, call.at(0))};
  std::string length = parts.front().length;
  for (std::size_t position = 1; position < call.size(); ++position) {
    parts.push_back(sequence_for(cx, call.at(position)));
    length = concat("kl::min(", length, ", ", parts.back().length, ')');
  }
  return {length, [=, &cx](const Term& position) {
            Terms items(counts ? 1 : 0, position);
            for (const Sequence& part : parts)
              items.push_back(part.item(position));
            return tuple(cx, std::move(items));
          }};
}

Sequence sequence_for(Context& cx, const ast::Expr& iterable) {
  const std::string_view name = callee_name(cx, iterable);
  if (is_one_of(name, "builtins.range numba.prange"))
    return range_for(cx, {*iterable.as<ast::Call>(), iterable.span, name});
  if (is_one_of(name, "builtins.enumerate builtins.zip"))
    return zip_for(cx, {*iterable.as<ast::Call>(), iterable.span, name});
  Term whole = pin(cx, term_for(cx, iterable));
  if (!whole.type.is(Kind::Tuple))
    whole = as_array(cx, whole, 1, iterable.span);
  return {whole.type.is(Kind::Tuple) ? concat("kl::Index(", whole.type.items.size(), ')')
                                     : whole.code + ".shape[0]",
          [=, &cx, span = iterable.span](const Term& position) {
            return subscript(cx, whole, {position}, false, span);
          }};
}

/// `test` is translated once the variables have the types of the loop's head.
void emit_loop(Context& cx, const ast::Stmt& stmt, const std::string& opening,
               llvm::function_ref<Term()> test, llvm::function_ref<void()> body) {
  Function& function = *cx.function;
  const llvm::SaveAndRestore guard(function.guard);
  flow_into(cx, {&stmt, true});
  resume_at(cx, {&stmt, true});
  emit(cx, opening);
  const Term goes_on = test();
  function.guard |= goes_on.type.sources;
  if (goes_on.constant != 1) {
    emit(cx, concat("if (!", goes_on.code, ") {"));
    flow_into(cx, {&stmt});
    emit(cx, "break; }");
  }
  function.loops.push_back(&stmt);
  body();
  function.loops.pop_back();
  flow_into(cx, {&stmt, true});
  emit(cx, "}");
  resume_at(cx, {&stmt});
}

/// A variable from before the loop is reduced into if each assignment in the loop builds on it.
/// Any other that the loop assigns is each iteration's own.
python::Names private_names(const Function& function, const ast::For& loop) {
  python::Names names;
  python::for_each_target_name(*loop.target, [&](std::string_view name) { names.insert(name); });
  ast::walk(loop.body, [&](const ast::Stmt& stmt) {
    const auto* assignment = stmt.as<ast::Assign>();
    python::for_each_bound_name(stmt, [&](std::string_view name) {
      const auto outer = function.variables.find(name);
      const bool is_number =
          outer != function.variables.end() && outer->second.type.is(Kind::Number);
      const bool builds_on_it =
          stmt.as<ast::AugmentedAssign>() ||
          (is_number && assignment && assignment->value && has_name(*assignment->value, name));
      if (outer == function.variables.end() || !builds_on_it)
        names.insert(name);
    });
  });
  return names;
}

void emit_parallel_loop(Context& cx, const ast::Stmt& stmt, const ast::For& loop,
                        const Sequence& range) {
  Function& function = *cx.function;
  const llvm::SaveAndRestore guard(function.guard);
  const llvm::SaveAndRestore inside(cx.in_parallel_loop, true);
  cx.result.has_parallel_loop = true;
  const python::Names owned = private_names(function, loop);
  const Join head{&stmt, true};
  flow_into(cx, head);
  resume_at(cx, head);
  for (const std::string_view name : python::bound_names(loop.body)) {
    if (const auto reduced =
            owned.contains(name) ? std::nullopt : read_variable(cx, name, stmt.span))
      emit(cx, concat("kl::share(&", reduced->code, ", sizeof ", reduced->code, ");"));
  }
  const Term position{new_name(cx, "k"), number_type(dtypes::int64)};
  const std::string body = in_scope(cx, stmt.span.begin, owned, [&] {
    for (const std::string_view name : owned) {
      const auto outer = function.variables.find(name);
      if (outer != function.variables.end() && outer->second.type.is_stored())
        write_variable(cx, name, *read_variable(cx, name, stmt.span), stmt.span);
      else
        function.variables.erase(name);
    }
    emit(cx, "do {");
    assign(cx, *loop.target, range.item(position));
    function.loops.push_back(&stmt);
    emit_block(cx, loop.body);
    function.loops.pop_back();
    flow_into(cx, head);
    emit(cx, "} while (false);");
  });
  emit(cx, concat("Kokkos::parallel_for(kl::Range(0, ", range.length, "), [&](kl::Index ",
                  position.code, ") {\n", body, "});"));
  resume_at(cx, head);
}

} // namespace

void emit_for(Context& cx, const ast::Stmt& stmt, const ast::For& loop) {
  if (!loop.otherwise.empty())
    opaque(stmt.span, "a loop's `else`");
  const Sequence sequence = sequence_for(cx, *loop.iterable);
  if (callee_name(cx, *loop.iterable) == "numba.prange" && cx.function->definition.is_parallel &&
      cx.language == Context::Language::Numba && !cx.in_parallel_loop && !numba::early_exit(stmt))
    return emit_parallel_loop(cx, stmt, loop, sequence);
  const Term position{new_name(cx, "k"), number_type(dtypes::int64)};
  const std::string& k = position.code;
  emit_loop(
      cx, stmt,
      concat("for (kl::Index ", k, " = 0, ", k, "s = ", sequence.length, ";; ++", k, ") {"),
      [&] { return Term{concat('(', k, " < ", k, "s)")}; },
      [&] {
        if (const auto* name = loop.target->as<ast::Name>())
          cx.function->variables.erase(name->id);
        assign(cx, *loop.target, sequence.item(position));
        emit_block(cx, loop.body);
      });
}

void emit_while(Context& cx, const ast::Stmt& stmt, const ast::While& loop) {
  if (!loop.otherwise.empty())
    opaque(stmt.span, "a loop's `else`");
  emit_loop(
      cx, stmt, "while (true) {", [&] { return truth_of(cx, *loop.test); },
      [&] { emit_block(cx, loop.body); });
}

void emit_jump(Context& cx, bool is_break) {
  if (cx.function->loops.empty())
    opaque(cx.statement);
  flow_into(cx, {cx.function->loops.back(), !is_break});
  emit(cx, is_break ? "break;" : "continue;");
  cx.function->is_reachable = false;
}

} // namespace kernlint::backends::emit
