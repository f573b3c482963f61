#include "analyzer/frameworks/triton/free_sizes.h"

#include "analyzer/python/evaluator/arrays/tensors.h"
#include "analyzer/python/evaluator/values/knowledge.h"
#include "analyzer/python/evaluator/values/paths.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>

#include <bit>

namespace kernlint::triton {
namespace {

/// A plain variable may hold a size, or a tensor that a helper measures. `x.is_cuda` holds neither.
bool may_involve_size(const ast::Expr& expr) {
  const auto* attribute = expr.as<ast::Attribute>();
  if (attribute && is_one_of(attribute->name, "shape size numel nelement nbytes"))
    return true;
  if (attribute && attribute->object->as<ast::Name>())
    return false;
  bool involves = expr.as<ast::Name>() != nullptr;
  ast::for_each_child(expr, [&](const ast::Expr& child) { involves |= may_involve_size(child); });
  return involves;
}

/// An assertion, a test, or a call for its effect alone, such as `torch._check(...)`.
bool may_be_check(const ast::Stmt& stmt) {
  const auto* statement = stmt.as<ast::ExprStatement>();
  const auto* call = statement ? statement->value->as<ast::Call>() : nullptr;
  return stmt.as<ast::Assert>() || stmt.as<ast::If>() ||
         (call && !call->callee->as<ast::Subscript>());
}

bool may_restrict_sizes(const ast::Function* function) {
  bool restricts = false;
  ast::walk(function->body, [&](const ast::Stmt& stmt) {
    if (may_be_check(stmt))
      ast::for_each_expression(stmt,
                               [&](const ast::Expr& expr) { restricts |= may_involve_size(expr); });
  });
  ast::walk_all(function->body, [&](const ast::Expr& expr) {
    const auto* attribute = expr.as<ast::Attribute>();
    restricts |= attribute && is_one_of(attribute->name, "view reshape unflatten pad");
  });
  return restricts;
}

/// Whether it pads a tensor, or takes a remainder, with which it may do so.
bool may_round_sizes(const ast::Function* function) {
  bool rounds = false;
  ast::walk_all(function->body, [&](const ast::Expr& expr) {
    rounds |= (expr.as<ast::Attribute>() && expr.as<ast::Attribute>()->name == "pad") ||
              (expr.as<ast::Arithmetic>() &&
               std::ranges::count(expr.as<ast::Arithmetic>()->steps, ast::BinaryOp::Modulo,
                                  &ast::Arithmetic::Step::op) > 0);
  });
  return rounds;
}

/// Whether it is divided by a size that the host code chooses at run time, and may choose to fit.
bool has_chosen_divisor(const Context& cx, const Launch& launch, Size count) {
  return std::ranges::any_of(count.terms(), [&](const Summand& term) {
    const std::optional<AtomId> divisor = cx.sizes.atom(term.first.front()).right.atom();
    return divisor && cx.sizes.atom(*divisor).kind == Atom::Kind::Symbol &&
           !llvm::is_contained(free_integers(launch), cx.sizes.size_of(*divisor));
  });
}

} // namespace

Shape free_integers(const Launch& launch) {
  Shape integers;
  for (const Value argument : launch.arguments) {
    if (const auto* opaque = argument.as<Unknown>(); opaque && opaque->is_free && opaque->number)
      integers.push_back(*opaque->number);
  }
  return integers;
}

void note_round_sizes(Context& cx, const ast::Function& kernel, const Call& call) {
  std::map<Size, Condition> is_round;
  std::vector<std::pair<std::string_view, Size>> parameters;
  const auto add = [&](std::string_view name, Value argument) {
    const auto* choice = argument.as<Choice>();
    if (choice && std::ranges::none_of(choice->alternatives, [](const Alternative& one) {
          return one.value.as<Number>();
        }))
      return;
    for_each_alternative(cx, argument, [&](Value one) {
      const Size size = one.as<Number>() ? size_if_integer(cx, one) : 0;
      if (size.constant() || size.is_unknown())
        return;
      for (const Size form : {size, refine(cx, size)}) {
        is_round[form] = Condition::False;
        parameters.emplace_back(name, form);
      }
    });
  };
  for (const auto& [parameter, argument] : llvm::zip(kernel.parameters, call.positional))
    add(parameter.name, argument);
  for (const Keyword& keyword : call.keywords)
    add(keyword.name, keyword.value);
  for (const auto& [tested, flags] : cx.knowledge.equalities) {
    const Atom* atom = tested.atom() ? &cx.sizes.atom(*tested.atom()) : nullptr;
    const bool is_remainder = atom && atom->kind == Atom::Kind::Modulo;
    const auto known = is_round.find(is_remainder ? atom->left : tested);
    if (known == is_round.end())
      continue;
    for (const auto& [offset, flag] : flags) {
      if (is_remainder ? offset == 0
                       : offset < -1 && std::has_single_bit(static_cast<std::uint64_t>(-offset)))
        known->second = cx.conditions.either(known->second, flag);
    }
  }
  const ProjectFact fact = ProjectFact::at(ProjectFact::Kind::RoundSizeAsserted, call.span);
  for (const auto& [name, size] : parameters) {
    if (cx.conditions.implies(cx.path, is_round.at(size)))
      cx.facts.project_facts.insert({fact, fact.about(name)});
  }
}

bool takes_any_size(Context& cx, const Launch& launch) {
  if (!launch.grid || cx.stack.empty())
    return false;
  // Nearly every caller tests and reshapes something. What one asserts is a fact of its own.
  if (cx.caller_paths)
    return !element_count(*launch.grid).constant() &&
           std::ranges::none_of(cx.stack, may_round_sizes);
  const auto gives_grid = [&](Value argument) {
    // Code out of sight may have made it in a round size.
    if (argument.as<Unknown>() && !argument.as<Unknown>()->is_free)
      return false;
    const Tensor tensor = tensor_of(cx, argument);
    const auto is_rounded_up = [&](Size size) {
      return size.atom() && std::ranges::any_of(*launch.grid, [&](Size count) {
               return is_rounded_up_from(count, size) && !has_chosen_divisor(cx, launch, count);
             });
    };
    return is_rounded_up(tensor.count) || std::ranges::any_of(tensor.extents, is_rounded_up);
  };
  return std::ranges::any_of(launch.arguments, gives_grid) &&
         std::ranges::none_of(cx.stack, may_restrict_sizes);
}

} // namespace kernlint::triton
