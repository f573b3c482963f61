#include "analyzer/python/evaluator/tracing/entry.h"

#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::python {
namespace {

void describe_shape(Context& cx, const ArrayType& type, ir::Input& input) {
  input.is_rank_known = type.shape.has_value();
  input.shape = type.shape.value_or(Shape());
  if (type.open && !type.shape) {
    const std::int64_t asked = type.open->axes.empty() ? 0 : type.open->axes.rbegin()->first + 1;
    for (std::int64_t axis = 0; axis < std::max(asked, least_rank(type)); ++axis)
      input.shape.push_back(axis_of(cx, *type.open, axis));
    input.count = type.open->count.value_or(Size::unknown());
  }
  for (Size& extent : input.shape)
    extent = refine(cx, extent);
}

/// The first name of `a.b.c`, or null for any other expression.
const ast::Name* root_of(const ast::Expr& expr) {
  const auto* member = expr.as<ast::Attribute>();
  return member ? root_of(*member->object) : expr.as<ast::Name>();
}

class Definer {
public:
  Definer(Context& cx, llvm::function_ref<Callee(Value)> callee_of)
      : cx_(cx), callee_of_(callee_of) {}

  const Definition& define(const Callee& callee) {
    const Function& function = *callee.function;
    if (const auto known = defined_.find(&function); known != defined_.end())
      return *known->second;
    Definition& definition = all->emplace_back(callee.definition);
    defined_[&function] = &definition;
    const ast::Function& syntax = *(definition.syntax = function.syntax);
    definition.is_method = function.closure->kind == Frame::Kind::Class;
    for (const Value value : function.defaults)
      definition.defaults.push_back(meaning_of(value));
    const llvm::SaveAndRestore frame(cx_.frame, &open_frame(cx_, function));
    const auto note = [&](const ast::Expr& expr) { add_meaning(function, expr, definition); };
    const auto note_annotation = [&](const ast::Expr* annotation) {
      if (annotation)
        ast::walk(*annotation, note);
    };
    const auto note_signature = [&](const ast::Function& of) {
      note_annotation(of.returns);
      for (const ast::Parameter& parameter : of.parameters)
        note_annotation(parameter.annotation);
    };
    note_signature(syntax);
    ast::walk_all(syntax.body, note);
    ast::walk_with_functions(syntax.body, [&](const ast::Stmt& stmt) {
      if (const auto* assignment = stmt.as<ast::Assign>())
        note_annotation(assignment->annotation);
      else if (const auto* nested = stmt.as<ast::FunctionDef>())
        note_signature(*nested->function);
    });
    return definition;
  }

  std::shared_ptr<std::deque<Definition>> all = std::make_shared<std::deque<Definition>>();

private:
  using Kind = Meaning::Kind;

  void add_meaning(const Function& function, const ast::Expr& expr, Definition& definition) {
    const ast::Name* root = root_of(expr);
    const auto* member = expr.as<ast::Attribute>();
    const auto& parameters = function.syntax->parameters;
    if (member && definition.is_method && !parameters.empty() &&
        is_name(*member->object, parameters.front().name))
      definition.meanings[&expr] =
          meaning_of(find_member(cx_, function.closure->type, member->name));
    else if (root && !scope_of(*function.syntax).locals.contains(root->id))
      definition.meanings[&expr] = meaning_of(expr);
  }

  /// A library's object, such as `cuda.threadIdx.x`, goes by its name.
  Meaning meaning_of(const ast::Expr& expr) {
    Value value;
    keeping_path(cx_, [&] { value = evaluate(cx_, expr); });
    Meaning meaning = meaning_of(value);
    const auto* member = expr.as<ast::Attribute>();
    if (meaning.kind != Kind::Unknown || !member)
      return meaning;
    const Meaning parent = meaning_of(*member->object);
    if (parent.kind != Kind::External)
      return {};
    return {Kind::External,
            std::string(cx_.library.canonical(concat(parent.name, '.', member->name)))};
  }

  Meaning meaning_of(Value value) {
    value = value ? narrow(cx_, value) : value;
    if (const std::string_view name = external_name(value); !name.empty())
      return {Kind::External, std::string(name)};
    if (value.as<None>())
      return {Kind::None};
    if (const auto* type = value.as<ScalarType>(); type && type->dtype.is_known())
      return {.kind = Kind::Type, .dtype = type->dtype.strong()};
    if (const auto* items = value.as<Tuple>(); items && !items->is_open) {
      Meaning tuple{Kind::Tuple};
      for (const Value item : items->items)
        tuple.items.push_back(meaning_of(item));
      return tuple;
    }
    if (const Callee callee = callee_of_(value); callee.function)
      return {.kind = Kind::Function, .function = &define(callee)};
    const auto* number = value.as<Number>();
    if (number && number->dtype.is_float() && number->real)
      return {.kind = Kind::Number, .dtype = number->dtype, .real = *number->real};
    const bool is_whole = value.as<Bool>() || (number && number->dtype.is_integer());
    const auto constant = is_whole ? as_constant(cx_, value) : std::nullopt;
    if (!constant)
      return {};
    return {.kind = Kind::Number,
            .dtype = number ? number->dtype : dtypes::boolean,
            .integer = *constant};
  }

  Context& cx_;
  llvm::function_ref<Callee(Value)> callee_of_;
  std::map<const Function*, const Definition*> defined_;
};

} // namespace

void add_input(Context& cx, ir::Entry& entry, std::string name, Value value, Values& earlier) {
  using Kind = ir::Input::Kind;
  value = narrow(cx, value);
  ir::Input input{std::move(name)};
  const auto* opaque = value.as<Unknown>();
  if (value.as<None>()) {
    input.kind = Kind::None;
  } else if (const auto* number = value.as<Number>(); number || value.as<Bool>()) {
    input.kind = Kind::Scalar;
    input.dtype = number ? number->dtype : dtypes::boolean;
    input.real = number ? number->real : std::nullopt;
    if (!input.dtype.is_inexact())
      input.integer = refine(cx, size_if_integer(cx, value));
  } else if (value.as<Array>() || (opaque && opaque->is_array)) {
    const ArrayType type = array_type(cx, value);
    input.kind = Kind::Array;
    input.dtype = type.dtype.strong();
    describe_shape(cx, type, input);
    const auto twin = std::ranges::find(earlier, value.data, &Value::data);
    if (twin != earlier.end())
      input.twin = entry.inputs[static_cast<std::size_t>(twin - earlier.begin())].name;
  } else if (opaque && !opaque->is_external) {
    input.integer = opaque->number ? refine(cx, *opaque->number) : Size::unknown();
    describe_shape(cx, {.open = opaque->shape}, input);
  } else if (!value.as<Choice>()) {
    input.kind = Kind::Other;
  }
  entry.inputs.push_back(std::move(input));
  earlier.push_back(value);
}

SharedDefinitions define(Context& cx, const Callee& kernel,
                         llvm::function_ref<Callee(Value)> callee_of) {
  const llvm::SaveAndRestore<Control> control(cx);
  const llvm::SaveAndRestore steps(cx.steps);
  cx.muted = true;
  cx.tracer = nullptr;
  cx.dialect = nullptr;
  Definer definer(cx, callee_of);
  definer.define(kernel);
  return definer.all;
}

} // namespace kernlint::python
