// The names of translated code, which C++ looks up by its own rules: each block is a scope, and
// nothing of the Python around the function is there.
#include "analyzer/frameworks/pykokkos/checks.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::pykokkos {
namespace {

using Missing = MissingAnnotation::Kind;
using Undefined = UndefinedName::Kind;

constexpr std::string_view python_builtins =
    "all any divmod enumerate isinstance len list max min print reversed sorted str sum tuple zip";
constexpr std::string_view host_functions =
    "add all any array asarray divide dot equal exp2 floor_divide full greater less linspace "
    "logaddexp logical_and logical_not logical_or logical_xor matmul max maximum mean min minimum "
    "multiply negative ones positive power reciprocal sign square subtract sum true_divide var "
    "zeros View";

/// What the class around a method declares.
struct Members {
  Names annotated;
  /// Each `self.x = ...`, anywhere in the class.
  std::map<std::string_view, Span> assigned;
  /// It may have others, as from a base class.
  bool is_open = false;
};

Members members_of(Value type) {
  const Class& info = *type.as<Class>();
  // With no workunit, nothing launches the class, and so nothing translates its functions.
  const bool is_translated = std::ranges::any_of(info.members->variables, [](const auto& member) {
    const auto unit = unit_of(member.second.value);
    return unit && unit->role != Role::Function;
  });
  Members members{.is_open = !is_translated || info.is_open || !info.bases.empty()};
  for (const auto& [name, cell] : info.members->variables) {
    const auto unit = unit_of(cell.value);
    const Function* method = unit ? unit->function : cell.value.as<Function>();
    if (!method)
      continue;
    ast::walk(method->syntax->body, [&,
                                     is_initializer = name == "__init__"](const ast::Stmt& stmt) {
      const auto* assignment = stmt.as<ast::Assign>();
      const auto* member = assignment ? assignment->targets.front()->as<ast::Attribute>() : nullptr;
      if (!member || !is_name(*member->object, "self"))
        return;
      members.assigned.emplace(member->name, assignment->targets.front()->span);
      if ((unit && unit->role == Role::Main) ||
          (is_initializer && assignment->annotation &&
           std::ranges::count(method->syntax->body, &stmt) > 0))
        members.annotated.insert(member->name);
    });
  }
  return members;
}

class NameCheck {
public:
  NameCheck(Context& cx, const Function& function, Role role)
      : cx_(cx), syntax_(*function.syntax), role_(role), type_(function.closure->type),
        members_(type_ ? members_of(type_) : Members()), locals_(scope_of(syntax_).locals) {}

  void check(const ast::Function& function) {
    const bool is_own = &function == &syntax_;
    scopes_.emplace_back();
    for (const ast::Parameter& parameter : function.parameters) {
      scopes_.back().insert(parameter.name);
      const bool is_inferred = function.is_lambda || parameter.name == "self" ||
                               (is_own && role_ == Role::Workunit && !type_);
      if (!parameter.annotation && !is_inferred && !std::exchange(lacks_parameter_, true))
        lack(Missing::Parameter, parameter.name, parameter.span);
    }
    if (is_own && role_ == Role::Function && !function.returns && !lacks_parameter_)
      lack(Missing::Result, function.name, function.name_span);
    check(function.body);
    scopes_.pop_back();
  }

private:
  void lack(Missing kind, std::string_view name, Span span, Span assignment = {}) {
    record_text(cx_, span, MissingAnnotation{kind, name, span, assignment});
  }

  /// Each name is reported once.
  void undefined(Undefined kind, const ast::Expr& expr, Span definition = {}) {
    if (is_first_report(expr))
      record_text(cx_, expr.span, UndefinedName{kind, expr.span, definition});
  }

  bool is_first_report(const ast::Expr& expr) {
    const std::string name = dotted_name(expr);
    return name.empty() || reported_.insert(name).second;
  }

  auto parameter_named_by(const ast::Expr& expr) const {
    return std::ranges::find_if(
        syntax_.parameters, [&](const ast::Parameter& each) { return is_name(expr, each.name); });
  }

  bool is_declared(std::string_view name) const {
    return members_.annotated.contains(name) ||
           std::ranges::any_of(scopes_, [&](const Names& scope) { return scope.contains(name); });
  }

  void declare(const ast::Expr& target) {
    if (const auto* name = target.as<ast::Name>()) {
      scopes_.back().insert(name->id);
      declarations_.insert_or_assign(name->id, target.span);
    }
  }

  void check(const ast::Block& block, const ast::Expr* counter = nullptr) {
    scopes_.emplace_back();
    if (counter)
      ast::walk(*counter, [&](const ast::Expr& part) { declare(part); });
    for (const ast::Stmt* stmt : block)
      check(*stmt);
    scopes_.pop_back();
  }

  void check(const ast::Stmt& stmt) {
    if (const auto* assignment = stmt.as<ast::Assign>())
      return check(*assignment, stmt.span);
    if (const auto* definition = stmt.as<ast::FunctionDef>()) {
      scopes_.back().insert(definition->function->name);
      return check(*definition->function);
    }
    if (const auto* loop = stmt.as<ast::For>()) {
      // A loop over anything but `range` is at fault as a whole.
      if (const auto* call = loop->iterable->as<ast::Call>();
          call && is_name(*call->callee, "range"))
        check(*loop->iterable);
      return check(loop->body, loop->target);
    }
    if (stmt.as<ast::Raise>() || stmt.as<ast::With>() || stmt.as<ast::Try>() ||
        stmt.as<ast::Declaration>())
      return;
    if (const auto* update = stmt.as<ast::AugmentedAssign>())
      check_writable(*update->target);
    ast::for_each_expression(stmt, [&](const ast::Expr& expr) { check(expr); });
    ast::for_each_block(stmt, [&](const ast::Block& block) { check(block); });
  }

  void check(const ast::Assign& node, Span span) {
    if (node.value)
      check(*node.value);
    for (const ast::Expr* target : node.targets) {
      const auto* name = target->as<ast::Name>();
      if (name && node.annotation && scopes_.back().contains(name->id)) {
        refuse(cx_, Untranslatable::Kind::Redeclaration, span, name->id);
      } else if (name && (node.annotation || is_subview(node) ||
                          (role_ == Role::Main && node.value->as<ast::Call>()))) {
        declare(*target);
      } else if (name && !is_declared(name->id) && !declarations_.contains(name->id)) {
        // `x = a[i, j]` is at fault for its subscript.
        const auto* item = node.value->as<ast::Subscript>();
        if (!item || !item->index->as<ast::Display>())
          lack(Missing::Local, name->id, target->span);
        scopes_.front().insert(name->id);
      } else if (target->as<ast::Display>()) {
        for_each_target_name(*target, [&](std::string_view each) { scopes_.front().insert(each); });
      } else {
        check_writable(*target);
        check(*target);
      }
    }
  }

  /// A workunit is a `const` method, and its scalar data are fields.
  void check_writable(const ast::Expr& target) {
    const auto* member = target.as<ast::Attribute>();
    const auto parameter = parameter_named_by(target);
    const bool is_data =
        !type_ && parameter != syntax_.parameters.end() &&
        parameter != syntax_.parameters.begin() && !declarations_.contains(parameter->name) &&
        read_annotation(cx_, parameter->annotation).kind != Parameter::Kind::Accumulator &&
        read_annotation(cx_, parameter->annotation).dtype.is_known();
    if (role_ == Role::Workunit && (is_data || (member && is_name(*member->object, "self"))))
      refuse(cx_, Untranslatable::Kind::WriteToConstant, target.span);
  }

  /// What Python would find for a name such as `np.pi`, or null if it is the function's own.
  Value outer_value(const ast::Expr& expr) {
    const ast::Expr* base = &expr;
    while (const auto* member = base->as<ast::Attribute>())
      base = member->object;
    const auto* name = base->as<ast::Name>();
    Value value;
    if (name && !is_declared(name->id) && !locals_.contains(name->id))
      keeping_path(cx_, [&] { value = evaluate(cx_, expr); });
    return value;
  }

  void check(const ast::Expr& expr) {
    if (const auto* name = expr.as<ast::Name>())
      check_variable(name->id, expr);
    else if (const auto* member = expr.as<ast::Attribute>())
      check_attribute(*member, expr);
    else if (const auto* lambda = expr.as<ast::Lambda>())
      check(*lambda->function);
    else if (const auto* call = expr.as<ast::Call>())
      check_call(*call);
    else if (const auto* walrus = expr.as<ast::Walrus>())
      declare(*walrus->target);
    else if (!expr.as<ast::Comprehension>())
      ast::for_each_child(expr, [&](const ast::Expr& child) { check(child); });
  }

  void check_variable(std::string_view name, const ast::Expr& expr) {
    if (is_declared(name))
      return;
    if (const auto declaration = declarations_.find(name); declaration != declarations_.end())
      return undefined(Undefined::OutOfScope, expr, declaration->second);
    // A name that Python does not know either may be one of C's, such as `M_PI`.
    const Cell* cell =
        locals_.contains(name) || name.starts_with("M_") ? nullptr : find_variable(cx_, name);
    const Value value = cell ? cell->value : Value();
    if (name == "pi" || (value.as<Number>() && !value.origin))
      undefined(Undefined::Constant, expr);
    else if (value && external_name(value).empty() && !value.as<ScalarType>() &&
             !value.as<Native>() && !value.as<Class>())
      undefined(Undefined::Variable, expr, cell->assigned);
  }

  void check_attribute(const ast::Attribute& node, const ast::Expr& expr) {
    if (type_ && is_name(*node.object, "self")) {
      if (!members_.annotated.contains(node.name) && !members_.is_open &&
          !find_member(cx_, type_, node.name) && is_first_report(expr))
        lack(Missing::Member, node.name, expr.span,
             members_.assigned.contains(node.name) ? members_.assigned.at(node.name) : Span());
      return;
    }
    const Value object = outer_value(*node.object);
    const std::string_view module = external_name(object);
    if (!object && is_one_of(node.name, "shape size ndim") && !is_of_class_type(*node.object))
      undefined(Undefined::Attribute, expr);
    else if (is_under(module, "numpy") ||
             (module == "pykokkos" && is_one_of(node.name, "pi e inf nan")))
      undefined(Undefined::Constant, expr);
    else if (object.as<Module>() || object.as<Instance>() ||
             (object.as<Class>() && outer_value(expr).as<Number>()))
      undefined(Undefined::Variable, expr, outer_value(expr).origin);
    else if (!object)
      check(*node.object);
  }

  /// A local, or a parameter with an annotation that we do not know, may have any field.
  bool is_of_class_type(const ast::Expr& object) {
    const auto parameter = parameter_named_by(object);
    return parameter == syntax_.parameters.end()
               ? object.as<ast::Name>() != nullptr
               : read_annotation(cx_, parameter->annotation).kind == Parameter::Kind::Other;
  }

  void check_call(const ast::Call& call) {
    for (const ast::Expr* argument : call.arguments)
      check(*argument);
    const ast::Expr& callee = *call.callee;
    const auto* method = callee.as<ast::Attribute>();
    const std::string_view name = translated_callee(call);

    if (is_c_function(name) ||
        is_one_of(name, "abs isfinite isinf isnan printf range int float bool"))
      return;
    const bool is_own = type_ && (!method || is_name(*method->object, "self"));
    const Value member = is_own ? find_member(cx_, type_, name) : Value();
    const Value value = member ? member : outer_value(callee);
    const std::string_view external = external_name(value);
    if (const auto unit = unit_of(value); unit && unit->role == Role::Function) {
      const ast::Function& other = *unit->function->syntax;
      if (!member && (type_ || other.span.file != syntax_.span.file))
        undefined(Undefined::Elsewhere, callee, other.name_span);
    } else if (const auto* function = value.as<Function>(); function && role_ != Role::Member) {
      const ast::Function& other = *function->syntax;
      const bool is_annotated = !member && other.span.file == syntax_.span.file && other.returns &&
                                std::ranges::all_of(other.parameters, &ast::Parameter::annotation);
      undefined(is_annotated ? Undefined::AnnotatedFunction : Undefined::PlainFunction, callee,
                other.name_span);
    } else if (external.starts_with("builtins.") && is_one_of(name, python_builtins)) {
      undefined(Undefined::Builtin, callee);
    } else if ((is_under(external, "numpy") || is_under(external, "math") ||
                is_under(external, "random") ||
                (is_under(external, "pykokkos") && is_one_of(name, host_functions))) &&
               !is_one_of(name, "degrees radians modf rand")) {
      undefined(Undefined::HostFunction, callee);
    } else if (method && !value && !is_name(*method->object, "self")) {
      check(*method->object);
    }
  }

  Context& cx_;
  const ast::Function& syntax_;
  Role role_;
  /// The class of a method.
  Value type_;
  Members members_;
  const Names& locals_;
  std::vector<Names> scopes_;
  /// The last of each local, also in blocks that have ended.
  std::map<std::string_view, Span> declarations_;
  std::set<std::string> reported_;
  bool lacks_parameter_ = false;
};

} // namespace

std::string dotted_name(const ast::Expr& expr) {
  if (const auto* name = expr.as<ast::Name>())
    return std::string(name->id);
  const auto* member = expr.as<ast::Attribute>();
  const std::string object = member ? dotted_name(*member->object) : "";
  return object.empty() ? "" : concat(object, '.', member->name);
}

std::string_view translated_callee(const ast::Call& call) {
  if (const auto* member = call.callee->as<ast::Attribute>())
    return member->name;
  return call.callee->as<ast::Name>() ? call.callee->as<ast::Name>()->id : "";
}

void check_names(Context& cx, const Function& function, Role role) {
  const llvm::SaveAndRestore frame(cx.frame, &open_frame(cx, function));
  NameCheck(cx, function, role).check(*function.syntax);
}

} // namespace kernlint::pykokkos
