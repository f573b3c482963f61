#include "analyzer/cpp/worker/instances.h"

namespace kernlint::cpp {

void InstanceLimiter::atTemplateEnd(const clang::Sema& /*sema*/,
                                    const clang::Sema::CodeSynthesisContext& /*context*/) {
  constexpr std::size_t max_steps = 1'000'000;
  if (steps_ <= max_steps || sema_.PendingInstantiations.empty())
    return;
  if (first_dropped.isInvalid())
    first_dropped = sema_.CodeSynthesisContexts.front().PointOfInstantiation;
  sema_.PendingInstantiations.clear();
}

} // namespace kernlint::cpp
