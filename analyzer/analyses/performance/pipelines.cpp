#include "analyzer/analyses/performance/pipelines.h"

#include "analyzer/analyses/tiles/values.h"

namespace kernlint::analyses {
namespace {

/// The load that an operand is, perhaps transposed.
std::optional<ir::OpId> load_behind(const ir::Body& body, ir::OpId id) {
  while (const auto* moved = body[id].as<ir::Rearrange>())
    id = moved->value;
  return body[id].as<ir::Load>() ? std::optional(id) : std::nullopt;
}

Pipeline pipeline_of(TileValues& values, const ir::Loop& loop) {
  const ir::Body& body = values.body;
  Pipeline pipeline;
  // Helpers are inlined before the loop is pipelined. What stands under a branch is left out.
  ir::Block steps = loop.body;
  for (std::size_t next = 0; next < steps.size(); ++next) {
    if (const auto* call = body[steps[next]].as<ir::Call>())
      llvm::append_range(steps, call->body);
  }
  std::set<ir::OpId> loads;
  for (const ir::OpId id : steps) {
    if (body[id].as<ir::Loop>())
      return {};
    const auto* product = body[id].as<ir::Apply>();
    if (!product || product->function != ir::Apply::Function::Dot || !values.exists(id))
      continue;
    pipeline.product = pipeline.product.or_else(body[id].span);
    for (const ir::OpId factor : std::span(product->operands).first(2)) {
      const std::optional<ir::OpId> load = load_behind(body, factor);
      if (!load || !llvm::is_contained(steps, *load) || !loads.insert(*load).second)
        continue;
      const std::optional<Shape> shape = values.shape_of(*load);
      const auto bits = shape ? (element_count(*shape) * body[*load].type.bits).constant() : 0;
      if (bits > 0 && bits < INT32_MAX)
        pipeline.loads.emplace_back(body[*load].span, *bits / 8);
    }
  }
  return pipeline;
}

} // namespace

std::int64_t Pipeline::bytes_of_copy() const {
  std::int64_t bytes = 0;
  for (const auto& [span, own] : loads)
    bytes += own;
  return bytes;
}

std::vector<Pipeline> find_pipelines(KernelAnalysis& analysis) {
  const ir::Kernel& kernel = analysis.kernel;
  if (!kernel.tiles || kernel.is_doubtful || kernel.tiles->stages < 2)
    return {};
  std::vector<Pipeline> pipelines;
  for (const ir::Operation& operation : kernel.tiles->body->operations) {
    const auto* loop = operation.as<ir::Loop>();
    Pipeline pipeline =
        loop && loop->takes_launch_stages ? pipeline_of(*analysis.tiles(), *loop) : Pipeline();
    pipeline.copies = kernel.tiles->stages - 1;
    if (!pipeline.loads.empty())
      pipelines.push_back(std::move(pipeline));
  }
  return pipelines;
}

} // namespace kernlint::analyses
