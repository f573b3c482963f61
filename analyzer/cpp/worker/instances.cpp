#include "analyzer/cpp/worker/instances.h"

namespace kernlint::cpp {

void InstanceLimiter::atTemplateBegin(const clang::Sema& /*sema*/,
                                      const clang::Sema::CodeSynthesisContext& context) {
  // A step that only looks up an earlier instance is not put on the stack.
  if (const auto& stack = sema_.CodeSynthesisContexts; stack.size() <= 1)
    is_for_header_ = !is_own_((stack.empty() ? context : stack.front()).PointOfInstantiation);
  ++(is_for_header_ ? header_steps_ : own_steps_);
}

void InstanceLimiter::atTemplateEnd(const clang::Sema& /*sema*/,
                                    const clang::Sema::CodeSynthesisContext& context) {
  constexpr std::size_t max_steps = 1'000'000;
  const bool is_spent = own_steps_ > max_steps;
  if (!is_spent && !(is_for_header_ && header_steps_ > max_steps))
    return;
  const std::size_t dropped = std::erase_if(sema_.PendingInstantiations, [&](const auto& pending) {
    return is_spent || !is_own_(pending.second);
  });
  if (const auto& stack = sema_.CodeSynthesisContexts; dropped > 0 && first_dropped.isInvalid())
    first_dropped = (stack.empty() ? context : stack.front()).PointOfInstantiation;
}

} // namespace kernlint::cpp
