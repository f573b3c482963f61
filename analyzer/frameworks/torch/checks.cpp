// Checks of tensors that cannot fail, because they name one tensor where two were meant.
#include "analyzer/assumptions/cpp.h"
#include "analyzer/frameworks/torch/torch.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::libtorch {
namespace {

using namespace cpp;

bool is_equality(const Unit& unit, const Node& node) {
  return node.children.size() == 2 &&
         (node.kind == Node::Kind::Binary
              ? is_one_of(node.text, "== !=")
              : node.kind == Node::Kind::Call &&
                    is_one_of(short_name(callee_name(unit, node)), "operator== operator!= equals"));
}

/// The comparisons for equality that a statement tests, if it may then end the call.
std::vector<const Node*> checked_equalities(const Unit& unit, const Node& statement) {
  std::vector<const Node*> tests;
  if (statement.kind != Node::Kind::If || !may_fail(unit, unit.child(statement, 1)))
    return tests;
  walk(unit, unit.child(statement, 0), [&](const Node& node) {
    if (is_equality(unit, node))
      tests.push_back(&node);
    return is_connective(node);
  });
  return tests;
}

/// The variable whose property `node` asks for, as `x.size(0)` does, if that is a tensor.
VariableId asked_tensor(const Unit& unit, const Node& node) {
  const Node& object = as_written(unit, unit.child(node, 0));
  const bool is_asked =
      node.kind == Node::Kind::Call && object.kind == Node::Kind::Variable &&
      is_tensor(unit, object.type) &&
      is_one_of(short_name(callee_name(unit, node)),
                "size sizes stride strides numel dim dtype scalar_type device get_device");
  return is_asked ? object.variable : VariableId::None;
}

std::optional<std::int64_t> asked_axis(const Unit& unit, const Node& node) {
  return asked_tensor(unit, node) != VariableId::None &&
                 short_name(callee_name(unit, node)) == "size"
             ? as_written(unit, unit.child(node, 1)).constant
             : std::nullopt;
}

class CheckReview {
public:
  CheckReview(Context& cx, const Function& function)
      : cx_(cx), unit_(cx.unit), body_(unit_[function.body]) {}

  void run() {
    walk(unit_, body_, [&](const Node& statement) {
      for (const Node* test : checked_equalities(unit_, statement))
        review(*test);
      return true;
    });
    for (const auto& [test, variable] : restatements_) {
      const std::optional<VacuousCheck> check = lacks_partner(*test, variable);
      if (check && restatements_.size() == 1)
        record(cx_, *check);
      else
        rely_on(assumptions::check_restates_shape, unit_.span(*test));
    }
  }

private:
  void review(const Node& test) {
    const Node& left = as_written(unit_, unit_.child(test, 0));
    const Node& right = as_written(unit_, unit_.child(test, 1));
    // A macro may compare each tensor with the first. What its body spells covers its whole use.
    if (is_same_property(left, right) && !left.range.contains(right.range) &&
        !right.range.contains(left.range))
      record(cx_, VacuousCheck{unit_.span(test)});
    for (const auto& [name, property] : {std::pair(&left, &right), std::pair(&right, &left)}) {
      if (is_same_property(definition_of(*name), *property))
        restatements_.emplace_back(&test, name->variable);
    }
  }

  bool is_same_property(const Node& first, const Node& second) const {
    const auto has_effect = [](const Node& node) { return node.kind == Node::Kind::Increment; };
    return asked_tensor(unit_, first) != VariableId::None &&
           constant_difference(unit_, first, second) == 0 && !contains(unit_, first, has_effect);
  }

  /// Whether it is assigned to, is passed by a reference that is not `const`, or has a method such
  /// as `resize_` called on it.
  bool may_change(VariableId id) const {
    const auto is_it = [&](NodeId operand) { return is_variable(unit_, unit_[operand], id); };
    return contains(unit_, body_, [&](const Node& node) {
      if (node.kind == Node::Kind::Assign || node.kind == Node::Kind::Increment ||
          node.kind == Node::Kind::AddressOf)
        return is_it(node.children.front());
      if (node.kind != Node::Kind::Call || node.children.empty())
        return false;
      const std::string_view name = short_name(callee_name(unit_, node));
      if (name == "operator=" || name.ends_with('_') || name.ends_with("_out"))
        return is_it(node.children.front());
      return llvm::any_of(llvm::drop_begin(node.children, node.flag ? 1 : 0), [&](NodeId argument) {
        return unit_[argument].use == Node::Use::Reference && is_it(argument);
      });
    });
  }

  /// What a local variable holds throughout, or the empty node. A conversion may have changed the
  /// value.
  const Node& definition_of(const Node& name) const {
    const Variable& variable = unit_[name.variable];
    const Node& value = unit_[variable.initializer];
    const VariableId tensor = asked_tensor(unit_, value);
    const bool is_fixed =
        name.kind == Node::Kind::Variable && variable.storage == Variable::Storage::Local &&
        tensor != VariableId::None && !may_change(name.variable) && !may_change(tensor);
    return is_fixed ? value : unit_[NodeId::None];
  }

  /// The fault, if nothing else is compared with the variable, and the function asks another tensor
  /// for its earlier extents but not for this one.
  std::optional<VacuousCheck> lacks_partner(const Node& test, VariableId variable) const {
    const std::optional<std::int64_t> axis =
        asked_axis(unit_, as_written(unit_, unit_[unit_[variable].initializer]));
    std::map<VariableId, std::set<std::int64_t>> asked;
    bool is_compared_elsewhere = false;
    walk(unit_, body_, [&](const Node& node) {
      if (const auto one = asked_axis(unit_, node))
        asked[asked_tensor(unit_, node)].insert(*one);
      is_compared_elsewhere |=
          &node != &test && is_equality(unit_, node) && mentions(unit_, node, variable);
      return true;
    });
    for (const auto& [tensor, axes] : asked) {
      if (axis && !is_compared_elsewhere && axes.contains(*axis - 1) && !axes.contains(*axis))
        return VacuousCheck{unit_.span(test), unit_.span(unit_[variable].range), unit_[tensor].name,
                            *axis};
    }
    return std::nullopt;
  }

  Context& cx_;
  const Unit& unit_;
  const Node& body_;
  /// The checks of a variable against the property that it was read from.
  std::vector<std::pair<const Node*, VariableId>> restatements_;
};

} // namespace

void record_vacuous_checks(Context& cx) {
  if (!llvm::is_contained(cx.unit.frameworks, framework.name))
    return;
  run_root(cx, {}, Side::Unknown, [&] {
    for (const Function& function : cx.unit.functions) {
      if (function.origin == Origin::User && !function.is_borrowed && !function.instantiated_at &&
          function.kind != Function::Kind::Lambda)
        CheckReview(cx, function).run();
    }
  });
}

} // namespace kernlint::libtorch
