// How the body of a reduction updates each accumulator, and how Kokkos will join the results.
#include "analyzer/frameworks/kokkos/kokkos.h"

#include <llvm/ADT/StringSwitch.h>

#include <algorithm>

namespace kernlint::kokkos {
namespace {

using namespace cpp;
using Kind = Node::Kind;
using Operation = Reduction::Operation;

class Reader {
public:
  Reader(const Unit& unit, const Function& function, VariableId accumulator, Reduction& into)
      : unit_(unit), function_(function), accumulator_(accumulator), result_(into) {}

  void read(const Node& statement, bool is_unconditional) {
    if (statement.kind == Kind::Block) {
      for (const NodeId part : statement.children) {
        read(unit_[part], is_unconditional);
        is_unconditional &= !contains(unit_, unit_[part],
                                      [](const Node& node) { return node.kind == Kind::Return; });
      }
    } else if (const Node* part = part_for_many(statement)) {
      read(*part, is_unconditional);
    } else {
      visit(statement, is_unconditional, Operation::Other);
    }
  }

private:
  /// The number of comparisons in a test such as `i >= halo && i < n - halo`, or 0 for any other.
  int count_limits(const Node& condition) const {
    const Node& test = as_written(unit_, condition);
    if (test.kind == Kind::Binary && test.text == "&&") {
      const int left = count_limits(unit_.child(test, 0));
      const int right = count_limits(unit_.child(test, 1));
      return left > 0 && right > 0 ? left + right : 0;
    }
    const auto is_plain = [&](NodeId side) {
      return is_integral(plain(unit_, unit_[side].type)) &&
             !contains(unit_, unit_[side], [&](const Node& node) {
               return node.kind == Kind::Call || node.kind == Kind::Subscript ||
                      is_accumulator(node) || is_loaded(node);
             });
    };
    return test.kind == Kind::Binary && is_one_of(test.text, "< <= > >=") &&
                   std::ranges::all_of(test.children, is_plain)
               ? 1
               : 0;
  }

  /// A local that starts with a value from memory, which a test may search for.
  bool is_loaded(const Node& node) const {
    return node.kind == Kind::Variable && function_.extent.contains(unit_[node.variable].range) &&
           contains(unit_, unit_[unit_[node.variable].initializer], [](const Node& part) {
             return part.kind == Kind::Call || part.kind == Kind::Subscript;
           });
  }

  /// What `single` or `if (team.team_rank() == 0)` runs in every team, or a test for the interior
  /// of a grid in many iterations.
  const Node* part_for_many(const Node& statement) const {
    const Node& first = as_written(unit_, unit_.child(statement, 0));
    const Node& second = as_written(unit_, unit_.child(statement, 1));
    if (!unit_.is_empty(unit_.child(statement, 2)))
      return nullptr;
    if (statement.kind == Kind::Call && callee_name(unit_, statement) == "Kokkos::single" &&
        second.kind == Kind::Lambda && second.text == "&")
      return &unit_[unit_[second.function].body];
    const bool picks_leader =
        statement.kind == Kind::If && first.kind == Kind::Binary && first.text == "==" &&
        as_written(unit_, unit_.child(first, 1)).constant == 0 &&
        short_name(callee_name(unit_, as_written(unit_, unit_.child(first, 0)))) == "team_rank";
    return picks_leader || (statement.kind == Kind::If && count_limits(first) > 2) ? &second
                                                                                   : nullptr;
  }

  bool is_accumulator(const Node& node) const { return is_variable(unit_, node, accumulator_); }
  bool reads(const Node& node) const { return mentions(unit_, node, accumulator_); }

  /// It uses a parameter or a local of the body.
  bool varies(const Node& value) const {
    return contains(unit_, value, [&](const Node& node) {
      return node.kind == Kind::Variable &&
             (std::ranges::count(function_.parameters, node.variable) > 0 ||
              function_.extent.contains(unit_[node.variable].range));
    });
  }

  /// What the accumulator keeps if it takes the other operand whenever `condition` holds.
  Operation kept_when(const Node& condition) const {
    const Node& left = unit_.child(condition, 0);
    const Node& right = unit_.child(condition, 1);
    if (condition.kind == Kind::Binary && condition.text == "&&")
      return reads(left) == reads(right) ? Operation::Other : kept_when(reads(left) ? left : right);
    if (condition.kind != Kind::Binary || !is_one_of(condition.text, "< <= > >=") ||
        reads(left) == reads(right) || !is_accumulator(reads(left) ? left : right))
      return Operation::Other;
    return reads(left) == condition.text.starts_with('<') ? Operation::Max : Operation::Min;
  }

  /// Whether the accumulator is one operand of a chain of `operators`, and stands nowhere else.
  bool is_in_chain(const Node& node, std::string_view operators) const {
    const Node& chain = as_written(unit_, node);
    if (chain.kind != Kind::Binary || !is_one_of(chain.text, operators))
      return is_accumulator(chain);
    const Node& left = unit_.child(chain, 0);
    const Node& right = unit_.child(chain, 1);
    return reads(left) ? !reads(right) && is_in_chain(left, operators)
                       : chain.text != "-" && is_in_chain(right, operators);
  }

  Operation operation_of(const Node& assigned, Operation guard) const {
    const Node& value = as_written(unit_, assigned);
    if (!reads(value)) {
      // An extreme of equal values is that value.
      const bool is_extreme = result_.join == Operation::Min || result_.join == Operation::Max;
      const bool is_constant =
          value.kind == Kind::Literal || value.constant || (is_extreme && !varies(value));
      return is_constant                 ? Operation::Constant
             : guard != Operation::Other ? guard
                                         : Operation::Overwrite;
    }
    const Node& first = unit_.child(value, 0);
    const Node& second = unit_.child(value, 1);
    if (value.kind == Kind::Call && value.children.size() == 2 && reads(first) != reads(second) &&
        is_accumulator(reads(first) ? first : second)) {
      const std::string_view name = short_name(callee_name(unit_, value));
      return is_one_of(name, "max fmax fmaxf")   ? Operation::Max
             : is_one_of(name, "min fmin fminf") ? Operation::Min
                                                 : Operation::Other;
    }
    if (const Node& third = unit_.child(value, 2); value.kind == Kind::Conditional &&
                                                   reads(second) != reads(third) &&
                                                   is_accumulator(reads(second) ? second : third)) {
      const Operation kept = kept_when(first);
      return reads(third) || kept == Operation::Other ? kept
             : kept == Operation::Max                 ? Operation::Min
                                                      : Operation::Max;
    }
    return is_in_chain(value, "+ -") ? Operation::Sum
           : is_in_chain(value, "*") ? Operation::Product
                                     : Operation::Other;
  }

  void add_update(const Node& node, bool is_unconditional, Operation guard) {
    const Node& value = unit_.child(node, 1);
    const Operation operation = node.text.empty()             ? operation_of(value, guard)
                                : reads(value)                ? Operation::Other
                                : is_one_of(node.text, "+ -") ? Operation::Sum
                                : node.text == "*"            ? Operation::Product
                                                              : Operation::Other;
    Reduction::Update update{operation, unit_.span(node), is_unconditional};
    const Node& term = as_written(unit_, value);
    if (operation == Operation::Sum && result_.is_integer &&
        unit_[term.type].kind == Type::Kind::Float &&
        !is_whole(unit_, term, unit_[function_.body])) {
      update.fraction = unit_.span(term);
      update.fraction_type = plain(unit_, term.type).spelling;
    }
    result_.updates.push_back(std::move(update));
  }

  void visit(const Node& statement, bool is_unconditional, Operation guard) {
    walk(unit_, statement, [&](const Node& node) {
      if ((node.kind == Kind::Assign || node.kind == Kind::Increment) &&
          is_accumulator(unit_.child(node, 0))) {
        add_update(node, is_unconditional && &node == &statement, guard);
        return false;
      }
      if (const Operation kept =
              node.kind == Kind::If ? kept_when(unit_.child(node, 0)) : Operation::Other;
          kept != Operation::Other) {
        visit(unit_.child(node, 1), false, kept);
        visit(unit_.child(node, 2), false, Operation::Other);
        return false;
      }
      result_.has_other_uses |=
          node.kind == Kind::Lost || (node.kind == Kind::Variable && node.variable == accumulator_);
      return true;
    });
  }

  const Unit& unit_;
  const Function& function_;
  VariableId accumulator_;
  Reduction& result_;
};

Operation join_of(const Unit& unit, const Dispatch& dispatch, const Node& result) {
  const Record& functor = record_of(unit, dispatch.functor.node->type);
  const bool joins = find_in_bases(unit, functor, [](const Record& each) {
    return each.is_open || std::ranges::count(each.method_names, "join") > 0;
  });
  if (joins || dispatch.pattern == Pattern::Scan)
    return Operation::Other;
  if (is_arithmetic(plain(unit, result.type)))
    return Operation::Sum;
  return llvm::StringSwitch<Operation>(record_of(unit, result.type).name)
      .Cases("Kokkos::View", "Kokkos::Sum", Operation::Sum)
      .Case("Kokkos::Prod", Operation::Product)
      .Case("Kokkos::Min", Operation::Min)
      .Case("Kokkos::Max", Operation::Max)
      .Default(Operation::Other);
}

} // namespace

void record_reductions(Context& cx, const Dispatch& dispatch) {
  const Unit& unit = cx.unit;
  const Function& body = unit[dispatch.body];
  if (!dispatch.policy.tag || !dispatch.policy.rank)
    return;
  const bool has_one_each = contains(unit, *dispatch.policy_argument.node, [&](const Node& node) {
    return short_name(callee_name(unit, node)) == "team_size";
  });
  const std::size_t first = *dispatch.policy.rank + (dispatch.policy.tag == TypeId::None ? 0 : 1);
  const auto [start, stop] = bounds_of(dispatch.range, 0);
  for (std::size_t i = 0; i < dispatch.results.size() && first + i < body.parameters.size(); ++i) {
    const Variable& accumulator = unit[body.parameters[first + i]];
    const Type& type = plain(unit, accumulator.type);
    const Node& result = *dispatch.results[i].node;
    if (unit[accumulator.type].kind != Type::Kind::Reference || type.kind == Type::Kind::Bool ||
        (!is_arithmetic(type) && type.kind != Type::Kind::Parameter))
      continue;
    Reduction reduction{
        .name = accumulator.name,
        .accumulator = unit.span(accumulator.range),
        .type = type.spelling,
        .is_integer = is_integral(type),
        .join =
            dispatch.policy.space == "Serial" ? Operation::Other : join_of(unit, dispatch, result),
        .result = unit.span(result),
        .has_reducer = !is_arithmetic(plain(unit, result.type)) && !is_view(unit, result.type),
        .has_one_iteration =
            has_one_each ||
            holds_at_launch(cx, start.size(), stop.size(), [](Size begin, Size end) {
              return less_equal(end - begin, 1) == Truth::Yes;
            })};
    Reader(unit, body, body.parameters[first + i], reduction).read(unit[body.body], true);
    record(cx, std::move(reduction));
  }
}

} // namespace kernlint::kokkos
