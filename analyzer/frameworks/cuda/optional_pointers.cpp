// Pointer parameters that device code tests for null in one place, and uses untested in another.
#include "analyzer/assumptions/cpp.h"
#include "analyzer/frameworks/cuda/cuda.h"
#include "analyzer/frameworks/cuda/facts.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::cuda {
namespace {

using namespace cpp;

/// The parameter that `node` names, if it is a pointer.
VariableId pointer_parameter(const Unit& unit, const Node& node) {
  const Node& written = as_written(unit, node);
  const Variable& variable = unit[written.variable];
  return written.kind == Node::Kind::Variable && variable.storage == Variable::Storage::Parameter &&
                 unit[variable.type].kind == Type::Kind::Pointer
             ? written.variable
             : VariableId::None;
}

/// The pointer parameter that `condition` compares with null, alone or as the first of several
/// tests.
VariableId tested_for_null(const Unit& unit, const Node& condition) {
  const Node& node = as_written(unit, condition);
  const Node& first = unit.child(node, 0);
  if (node.kind == Node::Kind::Binary && is_one_of(node.text, "== !="))
    return as_written(unit, unit.child(node, 1)).kind == Node::Kind::Null
               ? pointer_parameter(unit, first)
               : VariableId::None;
  return is_connective(node) ? tested_for_null(unit, first) : pointer_parameter(unit, node);
}

bool is_jump(const Node& node) {
  using Kind = Node::Kind;
  return node.kind == Kind::Return || node.kind == Kind::Break || node.kind == Kind::Continue ||
         node.kind == Kind::Goto || node.kind == Kind::Throw;
}

struct Decider {
  /// The test of a branch or a loop, or an earlier statement that may jump.
  const Node* node;
  /// Which part of the branch or the loop is under it.
  std::size_t arm = 0;

  bool operator==(const Decider&) const = default;
};

/// One `p[i]` or `*p`.
struct PointerUse {
  const Node* node;
  VariableId pointer;
  /// What decides whether it runs.
  std::vector<Decider> conditions;
  /// The statement before or after it is an `if` on a pointer.
  bool stands_among_tests;
};

class PointerUses {
public:
  PointerUses(const Unit& unit, const Function& function) : unit_(unit) {
    visit(unit[function.body]);
  }

  std::vector<PointerUse> uses;
  /// They may get another value, so a test says nothing of them elsewhere.
  std::set<VariableId> replaced;

private:
  void visit(const Node& node) {
    using Kind = Node::Kind;
    const Node& first = unit_.child(node, 0);
    if (node.kind == Kind::Block)
      return visit_block(node);
    if ((node.kind == Kind::Assign && node.text.empty()) || node.kind == Kind::AddressOf)
      replaced.insert(pointer_parameter(unit_, first));
    if (unit_.is_empty(node) || node.kind == Kind::AddressOf || node.kind == Kind::SizeOf)
      return;
    if (const VariableId pointer = pointer_parameter(unit_, first);
        pointer != VariableId::None &&
        (node.kind == Kind::Subscript || node.kind == Kind::Dereference))
      uses.push_back({&node, pointer, conditions_, stands_among_tests_});
    if (node.kind == Kind::Declare &&
        unit_[unit_[node.variable].type].kind != Type::Kind::Reference)
      visit(unit_[unit_[node.variable].initializer]);
    visit_children(node);
  }

  void visit_children(const Node& node) {
    using Kind = Node::Kind;
    const bool is_short_circuit = node.kind == Kind::Binary && is_one_of(node.text, "&& ||");
    const bool decides = is_short_circuit || node.kind == Kind::If ||
                         node.kind == Kind::Conditional || node.kind == Kind::Switch ||
                         node.kind == Kind::Loop || node.kind == Kind::ForEach;
    const std::size_t test = node.kind == Kind::Loop ? 1 : 0;
    const llvm::SaveAndRestore neighbours(stands_among_tests_, stands_among_tests_ && !decides);
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      const bool is_under_test = decides && i > test;
      if (is_under_test)
        conditions_.push_back({&unit_.child(node, test), i});
      visit(unit_.child(node, i));
      if (is_under_test)
        conditions_.pop_back();
    }
  }

  void visit_block(const Node& block) {
    const auto tests_a_pointer = [&](std::size_t position) {
      const Node& statement = unit_.child(block, position);
      return statement.kind == Node::Kind::If &&
             tested_for_null(unit_, unit_.child(statement, 0)) != VariableId::None;
    };
    const llvm::SaveAndRestore outer(conditions_);
    const llvm::SaveAndRestore neighbours(stands_among_tests_);
    for (std::size_t i = 0; i < block.children.size(); ++i) {
      const Node& statement = unit_.child(block, i);
      stands_among_tests_ = (i > 0 && tests_a_pointer(i - 1)) || tests_a_pointer(i + 1);
      visit(statement);
      if (contains(unit_, statement, [&](const Node& part) { return may_leave(part); }))
        conditions_.push_back({&statement});
    }
  }

  /// A failed `assert` calls a function that does not return.
  bool may_leave(const Node& node) const {
    return is_jump(node) || node.kind == Node::Kind::Lost || node.is_damaged ||
           (node.kind == Node::Kind::Call &&
            (unit_[node.function].is_noreturn ||
             is_one_of(callee_name(unit_, node), "assert __trap")));
  }

  const Unit& unit_;
  std::vector<Decider> conditions_;
  bool stands_among_tests_ = false;
};

/// Whether the access `open` would run with the null pointer that the access `tested` avoids.
bool is_exposed(const Unit& unit, const PointerUse& open, const PointerUse& tested) {
  const auto is_shared = [&](const Decider& condition) {
    return llvm::is_contained(tested.conditions, condition);
  };
  const auto names_it = [&](const Decider& condition) {
    return mentions(unit, *condition.node, open.pointer);
  };
  const auto tests_another = [&](const Decider& condition) {
    return !is_shared(condition) && tested_for_null(unit, *condition.node) != VariableId::None;
  };
  // Where the other optional pointers are tested one by one, no flag comes with this one.
  return std::ranges::none_of(open.conditions, names_it) &&
         (std::ranges::all_of(open.conditions, is_shared) ||
          (open.stands_among_tests && std::ranges::none_of(open.conditions, tests_another)) ||
          !rely_on(assumptions::flag_comes_with_pointer, unit.span(*open.node)));
}

std::size_t count_tests(const Unit& unit, const Function& function, VariableId pointer) {
  std::size_t count = 0;
  walk(unit, unit[function.body], [&](const Node& node) {
    const bool is_branch = node.kind == Node::Kind::If || node.kind == Node::Kind::Conditional;
    count += is_branch && tested_for_null(unit, unit.child(node, 0)) == pointer ? 1 : 0;
    return true;
  });
  return count;
}

} // namespace

void record_untested_pointers(Context& cx, const Function& function) {
  const Unit& unit = cx.unit;
  const PointerUses found(unit, function);
  std::set<VariableId> settled = found.replaced;
  for (const PointerUse& tested : found.uses) {
    const auto test = std::ranges::find_if(tested.conditions, [&](const Decider& condition) {
      return tested_for_null(unit, *condition.node) == tested.pointer;
    });
    if (test == tested.conditions.end() || settled.contains(tested.pointer))
      continue;
    const auto open = std::ranges::find_if(found.uses, [&](const PointerUse& use) {
      return use.pointer == tested.pointer && is_exposed(unit, use, tested);
    });
    if (open == found.uses.end())
      continue;
    settled.insert(tested.pointer);
    const bool is_surely_optional =
        open->stands_among_tests || count_tests(unit, function, tested.pointer) > 1;
    record(cx, UntestedPointer{unit[tested.pointer].name, unit.span(*open->node),
                               unit.span(*test->node), is_surely_optional});
  }
}

} // namespace kernlint::cuda
