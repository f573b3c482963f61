#include "analyzer/analyses/padding/products.h"

#include "analyzer/analyses/tiles/values.h"

namespace kernlint::analyses {
namespace {

/// Past conversions and transpositions.
ir::OpId original_of(const ir::Body& body, ir::OpId id) {
  while (true) {
    const auto* cast = body[id].as<ir::Compute>();
    if (cast && cast->op == ir::Operator::Cast)
      id = cast->operands.front();
    else if (const auto* moved = body[id].as<ir::Rearrange>())
      id = moved->value;
    else
      return id;
  }
}

} // namespace

std::vector<UndefinedPadding> find_undefined_paddings(KernelAnalysis& analysis) {
  if (!analysis.kernel.tiles || analysis.kernel.is_doubtful)
    return {};
  const ir::Body& body = *analysis.kernel.tiles->body;
  std::vector<UndefinedPadding> found;
  for (const ir::Operation& operation : body.operations) {
    const auto* product = operation.as<ir::Apply>();
    if (!product || product->function != ir::Apply::Function::Dot)
      continue;
    for (const ir::OpId factor : std::span(product->operands).first(2)) {
      const ir::OpId source = original_of(body, factor);
      const auto* load = body[source].as<ir::Load>();
      if (load && load->access.tile->mask && !load->access.tile->padding &&
          analysis.tiles()->exists(source))
        found.push_back({body[source].span, operation.span});
    }
  }
  return found;
}

} // namespace kernlint::analyses
