#include "analyzer/ir/walk.h"

#include <algorithm>

namespace kernlint::ir {

const Shape* Body::shape_of(OpId id) const {
  static const Shape scalar;
  const ShapeId shape = (*this)[id].shape;
  return shape == ShapeId::Scalar    ? &scalar
         : shape == ShapeId::Unknown ? nullptr
                                     : &shapes[index_of(shape) - index_of(ShapeId::First)];
}

const Access* access_of(const Operation& operation) {
  return std::visit(
      [](const auto& node) -> const Access* {
        if constexpr (requires { node.access; })
          return &node.access;
        return nullptr;
      },
      operation.node);
}

void for_each_operand(const Operation& operation, llvm::function_ref<void(OpId)> visit) {
  if (const Access* access = access_of(operation); access && access->subscripts) {
    for (const Subscript& subscript : *access->subscripts)
      visit(subscript.start);
  }
  if (const Access* access = access_of(operation); access && access->tile) {
    for (const std::optional<OpId> operand :
         {std::optional(access->tile->address), access->tile->mask, access->tile->padding}) {
      if (operand)
        visit(*operand);
    }
  }
  if (const auto* loop = operation.as<Loop>(); loop && loop->range)
    std::ranges::for_each(std::array{loop->range->start, loop->range->stop, loop->range->step},
                          visit);
  if (const auto* barrier = operation.as<Barrier>(); barrier && barrier->mask)
    visit(*barrier->mask);
  std::visit(
      [&](const auto& node) {
        if constexpr (requires { node.operands; })
          std::ranges::for_each(node.operands, visit);
        else if constexpr (requires { node.condition; })
          visit(node.condition);
        else if constexpr (requires {
                             { node.value } -> std::same_as<const OpId&>;
                           })
          visit(node.value);
      },
      operation.node);
}

void for_each_block(const Operation& operation, llvm::function_ref<void(const Block&)> visit) {
  if (const auto* branch = operation.as<Branch>()) {
    visit(branch->then);
    visit(branch->otherwise);
  } else if (const auto* loop = operation.as<Loop>()) {
    visit(loop->body);
  } else if (const auto* call = operation.as<Call>()) {
    visit(call->body);
  }
}

void walk(const Body& body, const Block& block, llvm::function_ref<void(OpId)> visit) {
  for (const OpId id : block) {
    visit(id);
    for_each_block(body[id], [&](const Block& inner) { walk(body, inner, visit); });
  }
}

bool is_constant(const Body& body, OpId id) {
  const auto* cast = body[id].as<Compute>();
  if (cast && cast->op == Operator::Cast)
    return is_constant(body, cast->operands.front());
  return body[id].as<Real>() ||
         (body[id].as<Integer>() && body[id].as<Integer>()->value.constant());
}

} // namespace kernlint::ir
