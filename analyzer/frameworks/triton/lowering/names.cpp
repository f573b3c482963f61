// Variables, globals and attributes.
#include "analyzer/python/evaluator/names.h"

#include "analyzer/assumptions/triton.h"
#include "analyzer/frameworks/triton/lowering/intrinsics.h"
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/roots/hints.h"
#include "analyzer/python/names/scope.h"
#include "analyzer/python/syntax/walk.h"

#include <llvm/ADT/StringMap.h>

namespace kernlint::triton {
namespace {

/// libdevice has these, and no release since 3.0 has them in `tl` or `tl.math`.
constexpr std::string_view libdevice_names =
    "acos acosh asin asinh atan atan2 atanh cbrt copysign cosh erfc erfinv exp10 expm1 "
    "fast_dividef fast_expf fast_logf fmod hypot isinf isnan lgamma llrint log10 log1p nearbyint "
    "pow rint round signbit sinh tan tanh tgamma trunc";

/// People expect these in `tl`, and no release has them.
constexpr std::string_view absent_names =
    "bool clip libdevice matmul mean ones relu square transpose";

/// The dtype of what may be a pointer.
class PointerType final : public Object {
public:
  explicit PointerType(DType element) : element_(element) {}
  Value attribute(Context& cx, Value /*self*/, std::string_view name, Span span) override {
    return name == "element_ty"
               ? make(cx, ScalarType{element_, Backend::Unknown, "triton.dtype"}, span)
               : Value();
  }

private:
  DType element_;
};

bool is_local(const Context& cx, std::string_view name) {
  const Frame* frame = cx.frame;
  for (; frame->kind == Frame::Kind::Comprehension; frame = frame->parent) {
    if (frame->variables.contains(name))
      return true;
  }
  return frame->scope && frame->scope->locals.contains(name);
}

Value read_own(Compiler& k, std::string_view name, Span span) {
  if (const Value value = read_local(k, name))
    return value;
  const Cell* cell = find_variable(k.cx, name);
  const auto* unbound = cell ? narrow(k.cx, cell->value).object<Unbound>() : nullptr;
  if (unbound && unbound->scope && !k.cx.frame->module->globals->variables.contains(name)) {
    unsupported(k, {unbound->is_loop ? Construct::UseAfterLoop : Construct::UseAfterIf, span,
                    std::string(name), unbound->scope});
    write_local(k, name, anything(k, span));
  }
  return anything(k, span);
}

/// The assignment that holds `place`, or null.
const ast::Assign* assignment_at(Context& cx, Span place) {
  const ast::Assign* found = nullptr;
  if (place)
    ast::walk(tree_at(cx, place).body, [&](const ast::Stmt& stmt) {
      if (stmt.span.contains(place) && stmt.as<ast::Assign>() && stmt.as<ast::Assign>()->value)
        found = stmt.as<ast::Assign>();
    });
  return found;
}

void check_global(Compiler& k, std::string_view name, Value value, Span span) {
  Context& cx = k.cx;
  const auto* items = value.as<Tuple>();
  const std::string_view kind = value.as<Number>()      ? "number"
                                : value.as<Bool>()      ? "bool"
                                : value.as<String>()    ? "string"
                                : items && !items->type ? "tuple"
                                : value.as<Container>() ? "container"
                                                        : "";
  const Cells& globals = cx.frame->module->globals->variables;
  const auto own = globals.find(name);
  if (kind.empty() || own == globals.end() || find_variable(cx, name) != &own->second ||
      is_before(cx, {3, 0, 0}, span))
    return;
  const Span definition = own->second.assigned;
  // Otherwise it is imported.
  const bool is_own = assignment_at(cx, definition) != nullptr;
  const ast::Assign* assignment = assignment_at(cx, is_own ? definition : value.origin);
  const bool is_annotated = assignment && is_constexpr(cx, assignment->annotation);
  if (is_annotated && is_own && (is_for_fork(cx, span) || k.allows(releases_before(3, 3), span)))
    return;
  const Span whole =
      is_own && assignment && assignment->value->span == value.origin ? value.origin : Span();
  const PlainGlobal fact{
      span,         is_own ? definition : value.origin,
      whole,        std::string(kind),
      is_annotated, whole ? bindings_at(cx, whole).spelling_of("triton.language", whole) : ""};
  if (is_annotated && is_own && k.is_strict)
    k.reject(span, fact);
  else
    k.report(span, fact);
}

/// Whether it is defined at the top level of its module, under no condition.
bool is_defined_always(Context& cx, const ast::Function* function) {
  return function &&
         std::ranges::any_of(tree_at(cx, function->span).body, [&](const ast::Stmt* stmt) {
           return stmt->as<ast::FunctionDef>() &&
                  stmt->as<ast::FunctionDef>()->function == function;
         });
}

void check_member(Compiler& k, std::string_view module, std::string_view name, Span span) {
  const bool is_absent = is_one_of(name, absent_names) && module == "triton.language";
  const bool is_moved =
      is_one_of(name, libdevice_names) && is_one_of(module, "triton.language triton.language.math");
  if ((!is_absent && !is_moved) || is_before(k.cx, {3, 0, 0}, span) || is_for_fork(k.cx, span))
    return;
  const bool is_unconditional =
      k.cx.conditions.implies(k.cx.conditions.both(k.entry, k.cx.live), k.cx.path);
  if (is_unconditional && is_defined_always(k.cx, k.cx.frame->function))
    k.reject(span, UnknownName{span, std::string(name), is_moved});
  else if (k.faults == Faults::Count)
    k.result.has_findings = true;
  else
    rely_on(assumptions::code_for_another_release, span);
}

struct LanguageMembers : llvm::StringMap<Value> {};

/// `tl.name`. Nearly every line of a kernel has one, so the intrinsics are looked up only once.
Value language_member(Compiler& k, std::string_view name, Span span) {
  Value& known = state_of<LanguageMembers>(k.cx)[name];
  if (!known || !find_intrinsic(name)) {
    check_member(k, "triton.language", name, span);
    known = attribute(k.cx, external(k.cx, "triton.language"), name, span);
  }
  return as_static(k, known.at(span));
}

Value tile_attribute(Compiler& k, Value object, std::string_view name, Span span) {
  Context& cx = k.cx;
  const Tile& tile = *tile_in(object);
  if (tile.passed && !tile.is_run_time && tile.constant == 1 && is_one_of(name, "to cast"))
    k.reject(span, SpecializedMethod{span, std::string(tile.passed->parameter),
                                     tile.passed->value.origin});
  if (tile.passed && tile.passed->is_specialized && tile.is_run_time && is_one_of(name, "to cast"))
    k.body.argument_methods.emplace_back(tile.op, span);
  if (is_one_of(name, "dtype type") && (tile.is_pointer || tile.has_buffer()) &&
      !tile.is_block_pointer && (name == "dtype" || tile.is_scalar()))
    return make_object<PointerType>(cx, span,
                                    tile.has_buffer() ? k.body[tile.buffer].element : tile.dtype);
  if (name == "dtype" && !tile.is_block_pointer)
    return make(cx, ScalarType{tile.dtype, Backend::Unknown, "triton.dtype"}, span);
  if (name == "shape" && tile.is_block() && !tile.is_block_pointer)
    return shape_tuple(cx, *tile.shape, span);
  if (name == "T")
    return intrinsics::rearrange(k, {.positional = {object}, .span = span, .name = "trans"});
  if (const Intrinsic* intrinsic = find_intrinsic(name); intrinsic && intrinsic->is_method)
    return bind_method(cx, language_member(k, name, span), object, span);
  // These are methods of a tensor descriptor.
  if (is_one_of(name, "store scatter"))
    return emit(k, ir::Opaque{std::string(name), {tile.op}, {unknown_buffer}}, {}, span);
  return is_one_of(name, "dtype type shape numel") && !tile.passed
             ? as_static(k, unknown(cx, span))
             : emit_opaque(k, name, {object}, span);
}

} // namespace

// `from triton.language import *` gives far more names than the library has models of.
Value Compiler::free_name(Context& /*cx*/, std::string_view name) {
  const bool imports_all = std::ranges::any_of(cx.frame->module->star_imports, [](Value module) {
    return is_language(external_name(module));
  });
  return imports_all &&
                 !is_one_of(name, "bool float getattr hasattr int isinstance len list print tuple")
             ? external(cx, concat("triton.language.", name))
             : Value();
}

Value evaluate_name(Compiler& k, std::string_view name, Span span) {
  Context& cx = k.cx;
  if (is_local(cx, name)) {
    const Value value = read_own(k, name, span);
    note_name(cx, span, value, false);
    return value;
  }
  const Value value = as_static(k, read_variable(cx, name, span));
  if (external_name(value).empty())
    for_each_alternative(cx, value, [&](Value one) { check_global(k, name, one, span); });
  return value;
}

Value evaluate_attribute(Compiler& k, Value object, std::string_view name, Span span) {
  return each(k, object, span, [&](Value one) {
    if (tile_in(one))
      return tile_attribute(k, one, name, span);
    // It has been unwrapped.
    if (name == "value" && (one.as<Number>() || one.as<Bool>() || one.as<String>()))
      return one;
    if (is_language(external_name(one)))
      return language_member(k, name, span);
    check_member(k, external_name(one), name, span);
    const Value member = one.as<None>() ? unknown(k.cx, span) : attribute(k.cx, one, name, span);
    return is_static(k, one) ? as_static(k, member) : member;
  });
}

} // namespace kernlint::triton
