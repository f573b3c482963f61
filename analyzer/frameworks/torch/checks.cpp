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
                    is_one_of(short_name(callee_name(unit, node)), "operator== operator!="));
}

/// The `==` or `!=` that is the whole test of a statement which may end the call, or null.
const Node* checked_equality(const Unit& unit, const Node& statement) {
  if (statement.kind != Node::Kind::If)
    return nullptr;
  const Node* test = &as_written(unit, unit.child(statement, 0));
  while (test->kind == Node::Kind::Unary && test->text == "!")
    test = &as_written(unit, unit.child(*test, 0));
  return is_equality(unit, *test) && may_fail(unit, unit.child(statement, 1)) ? test : nullptr;
}

/// The variable whose property `node` asks for, as `x.size(0)` does, if that is a tensor.
VariableId asked_tensor(const Unit& unit, const Node& node) {
  const Node& object = as_written(unit, unit.child(node, 0));
  const bool is_asked = node.kind == Node::Kind::Call && object.kind == Node::Kind::Variable &&
                        is_tensor(unit, object.type) &&
                        is_one_of(short_name(callee_name(unit, node)),
                                  "size sizes stride strides numel dim dtype scalar_type device");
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
    std::vector<std::pair<const Node*, VariableId>> restatements;
    walk(unit_, body_, [&](const Node& statement) {
      const Node* test = checked_equality(unit_, statement);
      if (!test)
        return true;
      const Node& left = as_written(unit_, unit_.child(*test, 0));
      const Node& right = as_written(unit_, unit_.child(*test, 1));
      // A macro that compares each tensor with the first has both sides at one place.
      if (is_same_property(left, right) && left.range != right.range)
        record(cx_, VacuousCheck{unit_.span(*test)});
      for (const auto& [name, property] : {std::pair(&left, &right), std::pair(&right, &left)}) {
        if (is_same_property(definition_of(*name), *property))
          restatements.emplace_back(test, name->variable);
      }
      return true;
    });
    for (const auto& [test, variable] : restatements) {
      const std::optional<VacuousCheck> check = lacks_partner(*test, variable);
      if (check && restatements.size() == 1)
        record(cx_, *check);
      else
        rely_on(assumptions::check_restates_shape, unit_.span(*test));
    }
  }

private:
  bool is_same_property(const Node& first, const Node& second) const {
    return asked_tensor(unit_, first) != VariableId::None &&
           constant_difference(unit_, first, second) == 0;
  }

  /// Whether it is assigned to, or a method such as `resize_` is called on it.
  bool may_change(VariableId id) const {
    return contains(unit_, body_, [&](const Node& node) {
      const std::string_view name = short_name(callee_name(unit_, node));
      const bool writes =
          node.kind == Node::Kind::Assign || node.kind == Node::Kind::Increment ||
          node.kind == Node::Kind::AddressOf ||
          (node.kind == Node::Kind::Call && (name == "operator=" || name.ends_with('_')));
      return writes && is_variable(unit_, unit_.child(node, 0), id);
    });
  }

  /// What a local variable holds throughout, or the empty node.
  const Node& definition_of(const Node& name) const {
    const Variable& variable = unit_[name.variable];
    const Node& value = as_written(unit_, unit_[variable.initializer]);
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
};

} // namespace

void record_vacuous_checks(Context& cx) {
  if (!llvm::is_contained(cx.unit.frameworks, framework.name))
    return;
  run_root(cx, {}, Side::Unknown, [&] {
    for (const Function& function : cx.unit.functions) {
      if (function.origin == Origin::User && !function.is_borrowed &&
          function.kind != Function::Kind::Lambda)
        CheckReview(cx, function).run();
    }
  });
}

} // namespace kernlint::libtorch
