// The Python that has no translation, and that which changes its meaning by its form alone.
#include "analyzer/frameworks/pykokkos/checks.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/overloaded.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::pykokkos {
namespace {

using ast::BinaryOp;

constexpr std::string_view cpp_keywords =
    "alignas alignof asm auto bitand bitor case catch char compl const constexpr decltype default "
    "delete do double enum explicit export extern false friend goto inline long mutable namespace "
    "new noexcept nullptr operator private protected public register short signed sizeof static "
    "struct switch template this throw true typedef typeid typename union unsigned using virtual "
    "void volatile xor";

/// The keyword of a statement that has no translation, or nothing.
std::string_view refused_keyword(const ast::Stmt& stmt) {
  return std::visit(Overloaded{
                        [](const ast::Assert&) { return "assert"; },
                        [](const ast::With&) { return "with"; },
                        [](const ast::Delete&) { return "del"; },
                        [](const ast::Try&) { return "try"; },
                        [](const ast::Raise&) { return "raise"; },
                        [](const ast::Match&) { return "match"; },
                        [](const ast::Declaration& node) { return node.is_global ? "global" : ""; },
                        [](const auto&) { return ""; },
                    },
                    stmt.node);
}

/// Why the expression itself has no translation, whatever its operands are.
std::optional<Untranslatable::Kind> refused_kind(const ast::Expr& expr, Role role) {
  using Refusal = std::optional<Untranslatable::Kind>;
  return std::visit(
      Overloaded{
          [](const ast::Conditional&) -> Refusal { return Untranslatable::Kind::Conditional; },
          [](const ast::FormattedString&) -> Refusal {
            return Untranslatable::Kind::FormattedString;
          },
          [](const ast::Comprehension&) -> Refusal { return Untranslatable::Kind::Comprehension; },
          [](const ast::NoneLiteral&) -> Refusal { return Untranslatable::Kind::None; },
          [](const ast::Walrus&) -> Refusal { return Untranslatable::Kind::Walrus; },
          [](const ast::Slice&) -> Refusal { return Untranslatable::Kind::Slice; },
          [](const ast::DictDisplay&) -> Refusal { return Untranslatable::Kind::Dict; },
          [&](const ast::Lambda&) {
            return role == Role::Main ? Refusal() : Untranslatable::Kind::Lambda;
          },
          [](const ast::Display& node) -> Refusal {
            if (node.kind == ast::Collection::List)
              return std::nullopt;
            return node.kind == ast::Collection::Set ? Untranslatable::Kind::Set
                                                     : Untranslatable::Kind::Tuple;
          },
          [](const ast::Arithmetic& node) {
            return std::ranges::count(node.steps, BinaryOp::MatMul, &ast::Arithmetic::Step::op) > 0
                       ? Untranslatable::Kind::MatrixProduct
                       : Refusal();
          },
          [](const ast::Comparison& node) -> Refusal {
            if (node.steps.size() > 1)
              return Untranslatable::Kind::ChainedComparison;
            if (node.steps.front().op < ast::CompareOp::Is)
              return std::nullopt;
            return node.steps.front().op >= ast::CompareOp::In ? Untranslatable::Kind::In
                                                               : Untranslatable::Kind::Is;
          },
          [](const auto&) { return Refusal(); },
      },
      expr.node);
}

bool is_test(const ast::Expr& expr) {
  const auto* unary = expr.as<ast::Unary>();
  return expr.as<ast::Comparison>() || expr.as<ast::Logical>() || expr.as<ast::BoolLiteral>() ||
         (unary && unary->op == ast::UnaryOp::Not);
}

class SyntaxCheck {
public:
  SyntaxCheck(Context& cx, Role role) : cx_(cx), role_(role) {}

  void check(const ast::Function& function, bool may_return) {
    for (const ast::Parameter& parameter : function.parameters)
      check_name(parameter.name, parameter.span);
    ast::walk(function.body, [&](const ast::Stmt& stmt) {
      if (const auto* result = stmt.as<ast::Return>(); result && result->value && !may_return)
        return refuse(cx_, Untranslatable::Kind::ReturnValue, stmt.span);
      check(stmt);
    });
  }

private:
  void change(ChangedMeaning::Kind kind, Span span) {
    record_text(cx_, span, ChangedMeaning{kind, span});
  }

  void check_name(std::string_view name, Span span) {
    if (is_one_of(name, cpp_keywords))
      refuse(cx_, Untranslatable::Kind::Keyword, span, name);
  }

  void check(const ast::Stmt& stmt) {
    const Span head = stmt.span.before(' ').before(':').before('(');
    const auto* update = stmt.as<ast::AugmentedAssign>();
    const auto* loop = stmt.as<ast::For>();
    const auto* repeat = stmt.as<ast::While>();
    if (const std::string_view keyword = refused_keyword(stmt); !keyword.empty())
      return refuse(cx_, Untranslatable::Kind::Statement, head, keyword);
    if (update && (update->op == BinaryOp::Power || update->op == BinaryOp::MatMul))
      return refuse(cx_, Untranslatable::Kind::InPlaceOperator, stmt.span, spelling(update->op));
    if ((loop && !loop->otherwise.empty()) || (repeat && !repeat->otherwise.empty()))
      refuse(cx_, Untranslatable::Kind::LoopElse, head);
    if (loop) {
      const auto* call = loop->iterable->as<ast::Call>();
      if (!call || !is_name(*call->callee, "range") || !loop->target->as<ast::Name>())
        return refuse(cx_, Untranslatable::Kind::LoopOverObject, loop->iterable->span);
      check_name(loop->target->as<ast::Name>()->id, loop->target->span);
    }
    if (const auto* definition = stmt.as<ast::FunctionDef>())
      return check(*definition->function, false);
    if (const auto* assignment = stmt.as<ast::Assign>();
        assignment && !check(*assignment, stmt.span))
      return;
    ast::for_each_expression(stmt, [&](const ast::Expr& expr) { check(expr); });
  }

  /// Gives whether its expressions are still to be checked.
  bool check(const ast::Assign& node, Span span) {
    const ast::Expr& target = *node.targets.front();
    if (!node.value || target.as<ast::Display>()) {
      refuse(cx_, node.value ? Untranslatable::Kind::SeveralTargets : Untranslatable::Kind::NoValue,
             span);
      return false;
    }
    if (const auto* name = target.as<ast::Name>(); name && node.annotation)
      check_name(name->id, target.span);
    const auto* logic = node.value->as<ast::Logical>();
    if (logic &&
        (logic->operands.back()->as<ast::FloatLiteral>() ||
         (node.annotation && is_one_of(member_name(cx_, *node.annotation), "float double") &&
          !is_test(*logic->operands.back())) ||
         (logic->operands.back()->as<ast::IntLiteral>() &&
          logic->operands.back()->as<ast::IntLiteral>()->value > 1)))
      change(ChangedMeaning::Kind::NumberOfLogic, node.value->span);
    if (!is_subview(node))
      return true;
    for (const ast::Expr* entry :
         node.value->as<ast::Subscript>()->index->as<ast::Display>()->items) {
      const auto* slice = entry->as<ast::Slice>();
      if (slice ? (slice->start == nullptr) != (slice->stop == nullptr) : !entry->as<ast::Name>())
        refuse(cx_, Untranslatable::Kind::SubviewIndex, entry->span);
    }
    return false;
  }

  void check(const ast::Expr& expr) {
    if (const auto kind = refused_kind(expr, role_))
      return refuse(cx_, *kind, expr.span);
    const auto* logic = expr.as<ast::Logical>();
    const auto* item = expr.as<ast::Subscript>();
    ast::for_each_child(expr, [&](const ast::Expr& child) {
      const auto* inner = child.as<ast::Logical>();
      if (inner && ((logic && logic->is_and && !inner->is_and) || expr.as<ast::Comparison>()))
        change(ChangedMeaning::Kind::Parentheses, child.span);
      else if (inner && (item || expr.as<ast::Arithmetic>()) && !is_test(*inner->operands.back()))
        change(ChangedMeaning::Kind::NumberOfLogic, child.span);
      // `a[i, j]` has a rule of its own.
      if (item && &child == item->index && child.as<ast::Display>())
        ast::for_each_child(child, [&](const ast::Expr& entry) { check(entry); });
      else
        check(child);
    });
  }

  Context& cx_;
  Role role_;
};

bool is_decorated(Context& cx, const ast::Exprs& decorators, std::string_view names) {
  return std::ranges::any_of(decorators, [&](const ast::Expr* decorator) {
    const auto* call = decorator->as<ast::Call>();
    return is_one_of(imported_name(cx, call ? *call->callee : *decorator), names);
  });
}

void check_class(Context& cx, const ast::ClassDef& node) {
  const auto initializer = std::ranges::find_if(node.body, [](const ast::Stmt* stmt) {
    return stmt->as<ast::FunctionDef>() &&
           stmt->as<ast::FunctionDef>()->function->name == "__init__";
  });
  const auto other = std::find_if(node.body.begin(), initializer, [](const ast::Stmt* stmt) {
    return !stmt->as<ast::FunctionDef>() && !stmt->as<ast::ClassDef>();
  });
  if (initializer != node.body.end() && other != initializer)
    refuse(cx, Untranslatable::Kind::BeforeInitializer, (*other)->span.before('\n'));
}

} // namespace

bool is_subview(const ast::Assign& node) {
  const auto* item = node.value ? node.value->as<ast::Subscript>() : nullptr;
  const auto* entries = item ? item->index->as<ast::Display>() : nullptr;
  return entries && !node.annotation && node.targets.front()->as<ast::Name>() &&
         std::ranges::any_of(entries->items, &ast::Expr::as<ast::Slice>);
}

void refuse(Context& cx, Untranslatable::Kind kind, Span span, std::string_view name) {
  record_text(cx, span, Untranslatable{kind, span, name});
}

void check_syntax(Context& cx, const Function& function, Role role) {
  SyntaxCheck(cx, role).check(*function.syntax, role == Role::Function || role == Role::Member);
}

void check_layout(Context& cx, const ast::Module& tree) {

  ast::walk_with_functions(tree.body, [&](const ast::Stmt& stmt) {
    const auto* type = stmt.as<ast::ClassDef>();
    const auto* definition = stmt.as<ast::FunctionDef>();
    if (type ? !is_decorated(cx, type->decorators, "pykokkos.functor pykokkos.workload")
             : !definition ||
                   !is_decorated(cx, definition->function->decorators, "pykokkos.workunit"))
      return;
    if (runs_as_python(cx, stmt.span))
      return;
    if (std::ranges::count(tree.body, &stmt) == 0)
      refuse(cx, type ? Untranslatable::Kind::NestedFunctor : Untranslatable::Kind::NestedWorkunit,
             type ? type->decorators.front()->span : definition->function->name_span);
    else if (type)
      check_class(cx, *type);
  });
}

} // namespace kernlint::pykokkos
