// What translated code means, and the functions that it calls.
#include "analyzer/frameworks/pykokkos/checks.h"
#include "analyzer/frameworks/pykokkos/pykokkos.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

namespace kernlint::pykokkos {
namespace {

using ast::BinaryOp;

constexpr std::string_view c_functions =
    "acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh erf erfc exp expm1 fabs floor "
    "fmax fmin fmod hypot lgamma log log10 log1p log2 pow remainder round rsqrt sin sinh sqrt tan "
    "tanh tgamma trunc";

/// C's functions give a float, even `floor`; of the arguments' precision if they are floats.
Value c_function(Context& cx, const Call& call) {
  if (!dynamic_cast<Translated*>(cx.dialect))
    return {};
  DType dtype = dtypes::float32;
  for (const Value argument : call.positional) {
    const DType given = operand_of(cx, argument).dtype;
    dtype = common_type(dtype, given.is_known() && !given.is_inexact() ? dtypes::float64 : given);
  }
  return scalar(cx, dtype, Backend::NumPy, call.span);
}

Value print_formatted(Context& cx, const Call& call) {
  if (!dynamic_cast<Translated*>(cx.dialect) || runs_as_python(cx, call.span))
    return none(cx, call.span);
  Printf fact{.span = call.span};
  if (const auto* format = call.argument(0).as<String>(); format && !call.is_open()) {
    fact.format = format->text;
    fact.format_span = call.argument(0).origin;
  }
  for (const Value argument : call.after(1).positional) {
    const DType dtype = is_scalar(cx, argument) ? operand_of(cx, argument).dtype : DType();
    fact.arguments.push_back({dtype, argument.as<String>() != nullptr, argument.origin});
  }
  // C++ compiles it whether or not it runs.
  record(cx, {call.span, "", cx.path}, std::move(fact));
  return none(cx, call.span);
}

/// `pk.atomic_add(view, [i, j], value)`.
Value atomic(Context& cx, const Call& call) {
  const auto indices = known_items(cx, call.argument(1));
  if (call.positional.size() != 3 || !indices || !cx.tracer)
    return {};
  const Value old = scalar(cx, array_type(cx, call.argument(0)).dtype, Backend::NumPy, call.span);
  trace_atomic(cx, call.name.substr(call.name.rfind('_') + 1), call.argument(0),
               tuple(cx, *indices), call.argument(2), old, call.span);
  return old;
}

} // namespace

std::optional<DType> Translated::promote(BinaryOp op, Operand left, Operand right) const {
  if (op == BinaryOp::FloorDivide)
    return dtypes::int32;
  DType a = left.dtype.strong();
  DType b = right.dtype.strong();
  if (op == BinaryOp::Divide || (op == BinaryOp::Power && (a != dtypes::float32 || b != a)))
    return dtypes::float64;
  if (!a.is_known() || !b.is_known())
    return DType();
  if (a.is_inexact() != b.is_inexact())
    return a.is_inexact() ? a : b;
  // The usual arithmetic conversions.
  a = a.bits < dtypes::int32.bits && !a.is_inexact() ? dtypes::int32 : a;
  b = b.bits < dtypes::int32.bits && !b.is_inexact() ? dtypes::int32 : b;
  if (a.bits != b.bits)
    return a.bits > b.bits ? a : b;
  return a.kind == DType::Kind::Unsigned ? a : b;
}

DType Translated::converted(DType python) const {
  return python.is_integer() ? dtypes::int32 : dtypes::float32;
}

Value Translated::loop_variable(Context& cx, const ast::Stmt& loop, std::string_view name) {
  const auto variable = variables_.find(&variable_for_writing(cx, name));
  return variable == variables_.end() ? Value()
                                      : declared(cx, variable->second, {}, name, loop.span);
}

Value Translated::assigned(Context& cx, std::string_view name, const ast::Expr* annotation,
                           Value value) {
  const Cell* key = &variable_for_writing(cx, name);
  if (annotation)
    variables_[key] = read_annotation(cx, annotation);
  // A parameter keeps the type that it came with.
  else if (value.as<Number>() && !key->value)
    variables_[key] = {.dtype = value.as<Number>()->dtype.strong()};
  const auto variable = variables_.find(key);
  if (variable == variables_.end() || (variable->second.kind == Parameter::Kind::Other &&
                                       !value.as<Number>() && !variable->second.dtype.is_known()))
    return value;
  return declared(cx, variable->second, value, name, value.origin);
}

Value Translated::free_name(Context& cx, std::string_view name) {
  return name == "printf" || is_one_of(name, c_functions) ? external(cx, concat("pykokkos.", name))
                                                          : Value();
}

void Translated::observe(Context& cx, const Event& event) { check_meaning(cx, event, entry_); }

bool is_c_function(std::string_view name) { return is_one_of(name, c_functions); }

bool file_uses(Context& cx, Span span, std::string_view name) {
  struct Files : std::map<const SourceFile*, std::set<std::string, std::less<>>> {};
  const auto [file, is_new] = state_of<Files>(cx).try_emplace(span.file);
  auto& used = file->second;
  if (is_new) {
    ast::walk_all(tree_at(cx, span).body, [&](const ast::Expr& expr) {
      std::vector<std::string> meanings = bindings_at(cx, span).possible_names(expr);
      meanings.push_back(imported_name(cx, expr));
      for (const std::string& meaning : meanings) {
        if (is_under(meaning, "pykokkos"))
          used.emplace(last_part(meaning));
      }
    });
  }
  return used.contains(name);
}

bool runs_as_python(Context& cx, Span span) { return file_uses(cx, span, "Debug"); }

void add_intrinsics(Library& library) {
  library.add("pykokkos", "printf", print_formatted);
  library.add("pykokkos", c_functions, c_function);
  for_each_word("add sub mul div max min and or xor", [&](std::string_view update) {
    library.add("pykokkos", concat("atomic_", update, " atomic_fetch_", update), atomic);
  });
  // The translator drops the module's name, so `math.floor` is C's too.
  for_each_word(c_functions, [&](std::string_view name) {
    const Model* python = library.model(concat("math.", name));
    library.add("math", name, [plain = python ? *python : Model()](Context& cx, const Call& call) {
      const Value translated = c_function(cx, call);
      return translated || !plain ? translated : plain(cx, call);
    });
  });
}

} // namespace kernlint::pykokkos
