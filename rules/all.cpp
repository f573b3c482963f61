#include "rules/all.h"

#include <algorithm>
#include <array>

// Each rule, by the name of its definition.
#define KERNLINT_RULES(rule)                                                                       \
  rule(pallas_pytree_mismatch) rule(pallas_block_rank) rule(pallas_kernel_returns)                 \
      rule(pallas_kernel_arity) rule(pallas_index_map) rule(numba_undecided_type)                  \
          rule(numba_untyped_container) rule(numba_broadcast_mismatch)                             \
              rule(numba_parallel_broadcast) rule(pykokkos_functor_signature)                      \
                  rule(pykokkos_launch_arguments) rule(pykokkos_printf_format)

namespace kernlint::rules {

#define KERNLINT_DECLARE(name) extern const Rule name;
KERNLINT_RULES(KERNLINT_DECLARE)

std::span<const Rule* const> all_rules() {
#define KERNLINT_ADDRESS(name) &(name),
  static constexpr std::array all{KERNLINT_RULES(KERNLINT_ADDRESS)};
  return all;
}

const Rule* find_rule(std::string_view name) {
  const auto rule = std::ranges::find(all_rules(), name, &Rule::name);
  return rule == all_rules().end() ? nullptr : *rule;
}

} // namespace kernlint::rules
