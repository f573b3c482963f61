// The Python that has no translation, and that which changes its meaning by its form alone.
#include "analyzer/frameworks/pykokkos/checks.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/source/search.h"
#include "analyzer/support/overloaded.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::pykokkos {
namespace {

using ast::BinaryOp;

constexpr std::string_view cpp_keywords =
    "alignas alignof asm auto bitand bitor case catch char compl const constexpr decltype default "
    "delete do "
    "double enum explicit export extern false friend goto inline long mutable namespace new "
    "noexcept nullptr "
    "operator private protected public register short signed sizeof static struct switch template "
    "this throw "
    "true typedef typeid typename union unsigned using virtual void volatile xor";
constexpr std::string_view move_to_host = "do this in host code, before or after the launch";

void refuse_text(Context& cx, Span span, std::string what, std::string_view advice) {
  record_text(cx, span, Untranslatable{std::move(what), advice, span});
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
        return refuse(stmt.span, "a workunit cannot return a value",
                      "store it in a view, or add it to a `pk.Acc`");
      check(stmt);
    });
  }

private:
  void refuse(Span span, std::string_view what, std::string_view advice) {
    refuse_text(cx_, span, std::string(what), advice);
  }
  void lack(Span span, std::string_view what, std::string_view advice) {
    refuse(span, concat(what, " cannot be translated to C++"), advice);
  }
  void change(ChangedMeaning::Kind kind, Span span) {
    record_text(cx_, span, ChangedMeaning{kind, span});
  }

  void check_name(std::string_view name, Span span) {
    if (is_one_of(name, cpp_keywords))
      refuse(span, concat('`', name, "` is a keyword in C++, and cannot name a variable"),
             "rename it");
  }

  void check(const ast::Stmt& stmt) {
    const Span head = stmt.span.before(' ').before(':').before('(');
    const auto* update = stmt.as<ast::AugmentedAssign>();
    const auto* loop = stmt.as<ast::For>();
    const auto* repeat = stmt.as<ast::While>();
    const auto* declaration = stmt.as<ast::Declaration>();
    if (stmt.as<ast::Assert>() || stmt.as<ast::With>() || stmt.as<ast::Delete>() ||
        stmt.as<ast::Try>() || stmt.as<ast::Raise>() || stmt.as<ast::Match>() ||
        (declaration && declaration->is_global))
      return lack(head, concat('`', head.text(), '`'), move_to_host);
    if (update && (update->op == BinaryOp::Power || update->op == BinaryOp::MatMul))
      return lack(stmt.span, concat('`', spelling(update->op), "=`"),
                  "write `x = x ** y`, or a loop for a product");
    if ((loop && !loop->otherwise.empty()) || (repeat && !repeat->otherwise.empty()))
      lack(head, "the `else` of a loop", "keep a flag, and test it after the loop");
    if (loop) {
      const auto* call = loop->iterable->as<ast::Call>();
      if (!call || !is_name(*call->callee, "range") || !loop->target->as<ast::Name>())
        return lack(loop->iterable->span, "a loop over anything but `range`",
                    "write `for k in range(v.extent(0))`, and index the view");
      check_name(loop->target->span.text(), loop->target->span);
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
      lack(span, node.value ? "an assignment to several targets" : "a declaration with no value",
           node.value ? "assign one at a time" : "give it a first value");
      return false;
    }
    if (node.annotation)
      check_name(target.span.text(), target.span);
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
        refuse(entry->span, "a subview takes only names, `:` and `lo:hi`",
               "put the index in a local, or give both ends");
    }
    return false;
  }

  void check(const ast::Expr& expr) {
    if (const auto [what, advice] = lacking(expr); !what.empty())
      return lack(expr.span, what, advice);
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

  using Lack = std::pair<std::string_view, std::string_view>;

  Lack lacking(const ast::Expr& expr) const {
    return std::visit(
        Overloaded{
            [](const ast::Conditional&) {
              return Lack{"a conditional expression", "write an `if` statement"};
            },
            [](const ast::FormattedString&) {
              return Lack{"an f-string", "use `printf` with a C format"};
            },
            [](const ast::Comprehension&) { return Lack{"a comprehension", "write a loop"}; },
            [](const ast::NoneLiteral&) {
              return Lack{"`None`", "use a number that no data has, or a flag"};
            },
            [](const ast::Walrus&) {
              return Lack{"`:=`", "declare the variable on a line of its own"};
            },
            [](const ast::Slice&) {
              return Lack{"a slice outside a subview",
                          "loop over the elements, or write `row = a[i, :]`"};
            },
            [](const ast::DictDisplay&) { return Lack{"a dict", "use a view"}; },
            [&](const ast::Lambda&) {
              return role_ == Role::Main
                         ? Lack()
                         : Lack{"a lambda", "write a nested `def` with annotations"};
            },
            [](const ast::Display& node) {
              return node.kind == ast::Collection::List
                         ? Lack()
                         : Lack{node.kind == ast::Collection::Set ? "a set" : "a tuple",
                                "use one variable for each item"};
            },
            [](const ast::Arithmetic& node) {
              return std::ranges::count(node.steps, BinaryOp::MatMul, &ast::Arithmetic::Step::op) >
                             0
                         ? Lack{"`@`", "write the product as a loop"}
                         : Lack();
            },
            [](const ast::Comparison& node) {
              if (node.steps.size() > 1)
                return Lack{"a chained comparison", "write `a < b and b < c`"};
              if (node.steps.front().op >= ast::CompareOp::Is)
                return Lack{node.steps.front().op >= ast::CompareOp::In ? "`in`" : "`is`",
                            "compare numbers with `==`"};
              return Lack();
            },
            [](const auto&) { return Lack(); },
        },
        expr.node);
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
    refuse_text(cx, (*other)->span.before('\n'),
                "PyKokkos fails on a docstring or statement before `__init__`",
                "make it a comment, or move it into `__init__`");
}

} // namespace

bool is_subview(const ast::Assign& node) {
  const auto* item = node.value ? node.value->as<ast::Subscript>() : nullptr;
  const auto* entries = item ? item->index->as<ast::Display>() : nullptr;
  return entries && !node.annotation && node.targets.front()->as<ast::Name>() &&
         std::ranges::any_of(entries->items, &ast::Expr::as<ast::Slice>);
}

void check_syntax(Context& cx, const Function& function, Role role) {
  SyntaxCheck(cx, role).check(*function.syntax, role == Role::Function || role == Role::Member);
}

void check_layout(Context& cx, const ast::Module& tree) {
  if (!contains_text(tree.file->text(), "pykokkos") || runs_as_python(cx, {tree.file}))
    return;
  ast::walk_with_functions(tree.body, [&](const ast::Stmt& stmt) {
    const auto* type = stmt.as<ast::ClassDef>();
    const auto* definition = stmt.as<ast::FunctionDef>();
    if (type ? !is_decorated(cx, type->decorators, "pykokkos.functor pykokkos.workload")
             : !definition ||
                   !is_decorated(cx, definition->function->decorators, "pykokkos.workunit"))
      return;
    if (std::ranges::count(tree.body, &stmt) == 0)
      refuse_text(cx, type ? type->decorators.front()->span : definition->function->name_span,
                  concat("PyKokkos finds ", type ? "a functor" : "a workunit",
                         " only at the top level of its file"),
                  "move the definition there");
    else if (type)
      check_class(cx, *type);
  });
}

} // namespace kernlint::pykokkos
