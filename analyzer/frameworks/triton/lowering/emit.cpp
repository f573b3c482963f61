// Writing the kernel IR.
#include "analyzer/frameworks/triton/lowering/compiler.h"
#include "analyzer/ir/walk.h"
#include "analyzer/python/evaluator/tracing/tracer.h"

namespace kernlint::triton {
namespace {

ir::VariantId current_variant(Compiler& k) {
  const auto [entry, is_new] = k.variants.try_emplace(k.cx.path, ir::VariantId(k.variants.size()));
  if (is_new)
    k.body.variants.push_back({k.has_size_tests ? assumptions_here(k.cx) : Shape()});
  return entry->second;
}

} // namespace

const Shape* shape_of(Compiler& k, Shape shape) {
  if (shape.empty())
    return &scalar_shape;
  const auto id = ir::ShapeId(ir::index_of(ir::ShapeId::First) + k.shapes.size());
  const auto [entry, is_new] = k.shapes.try_emplace(std::move(shape), id);
  if (is_new)
    k.body.shapes.push_back(entry->first);
  return &entry->first;
}

const Shape* shape_of(Compiler& k, std::optional<Shape> shape) {
  return shape ? shape_of(k, std::move(*shape)) : nullptr;
}

ir::OpId emit_op(Compiler& k, ir::Operation::Node node, const Tile& type, Span span) {
  ir::Operation& operation = k.body.operations.emplace_back(
      ir::Operation{std::move(node), type.is_pointer ? dtypes::int64 : type.dtype.strong(), span,
                    type.is_block() ? k.shapes.at(*type.shape)
                    : type.shape    ? ir::ShapeId::Scalar
                                    : ir::ShapeId::Unknown});
  // Any other operation only computes a value, which does no harm where nothing uses it.
  if (ir::access_of(operation) || operation.as<ir::Reduce>())
    operation.variant = current_variant(k);
  return k.block.emplace_back(ir::OpId(k.body.operations.size() - 1));
}

Value emit(Compiler& k, ir::Operation::Node node, Tile type, Span span) {
  type.op = emit_op(k, std::move(node), type, span);
  return hold(k, type, span);
}

Value emit_opaque(Compiler& k, std::string_view what, const Values& operands, Span span) {
  ir::Opaque node{std::string(what)};
  for (const Value operand : operands) {
    if (const Tile* tile = tile_in(operand))
      node.operands.push_back(tile->op);
  }
  return emit(k, std::move(node), {}, span);
}

ir::Block emit_block(Compiler& k, llvm::function_ref<void()> fill) {
  ir::Block outer = std::exchange(k.block, {});
  fill();
  return std::exchange(k.block, std::move(outer));
}

ir::OpId operand_of(Compiler& k, Value value) { return as_tile(k, value).op; }

std::vector<ir::OpId> operands_of(Compiler& k, const Values& values) {
  std::vector<ir::OpId> operands;
  operands.reserve(values.size());
  for (const Value value : values)
    operands.push_back(operand_of(k, value));
  return operands;
}

void finish_body(Compiler& k) {
  for (const auto& [paths, variant] : k.variants) {
    for (const auto& [other_paths, other] : k.variants) {
      if (!k.cx.conditions.overlap(paths, other_paths))
        k.body.variants[ir::index_of(variant)].excludes.push_back(other);
    }
  }
  k.body.block = std::move(k.block);
  k.result.body = std::make_shared<const ir::Body>(std::move(k.body));
}

} // namespace kernlint::triton
