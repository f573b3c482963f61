#include "rules/all.h"

#include <algorithm>
#include <array>

// Each rule, by the name of its definition.
// clang-format off
#define KERNLINT_RULES(rule) \
  rule(pallas_pytree_mismatch) \
  rule(pallas_block_rank) \
  rule(pallas_kernel_returns) \
  rule(pallas_kernel_arity) \
  rule(pallas_index_map) \
  rule(numba_undecided_type) \
  rule(numba_untyped_container) \
  rule(numba_broadcast_mismatch) \
  rule(numba_parallel_broadcast) \
  rule(pykokkos_functor_signature) \
  rule(pykokkos_launch_arguments) \
  rule(pykokkos_printf_format) \
  rule(kokkos_functor_signature) \
  rule(kokkos_reduction_type) \
  rule(kokkos_reduction_join) \
  rule(kokkos_this_capture) \
  rule(kokkos_reference_capture) \
  rule(kokkos_host_call) \
  rule(kokkos_view_extents) \
  rule(kokkos_deep_copy_mismatch) \
  rule(kokkos_memory_space) \
  rule(kokkos_alloc_in_kernel) \
  rule(kokkos_view_lifetime) \
  rule(kokkos_missing_fence) \
  rule(cuda_template_conflict) \
  rule(cuda_kernel_returns) \
  rule(cuda_silent_conversion) \
  rule(cuda_double_promotion) \
  rule(cuda_launch_config) \
  rule(cuda_memory_space) \
  rule(cuda_memcpy_direction) \
  rule(cuda_byte_count) \
  rule(mobula_template_conflict) \
  rule(mobula_argument_count) \
  rule(mobula_argument_type) \
  rule(mobula_unknown_kernel) \
  rule(mobula_kernel_signature) \
  rule(mobula_kernel_body) \
  rule(mobula_narrowing)
// clang-format on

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
