#include "rules/all.h"

#include <algorithm>
#include <array>

// Each rule, by its namespace.
// clang-format off
#define KERNLINT_RULES(rule) \
  rule(pallas_pytree_mismatch) \
  rule(pallas_block_rank) \
  rule(pallas_kernel_returns) \
  rule(pallas_kernel_arity) \
  rule(pallas_index_map) \
  rule(pallas_grid_axis) \
  rule(pallas_invalid_argument) \
  rule(pallas_store_mismatch) \
  rule(pallas_shape_mismatch) \
  rule(pallas_ref_as_value) \
  rule(pallas_out_of_bounds) \
  rule(pallas_output_unwritten) \
  rule(pallas_uninitialized_read) \
  rule(pallas_captured_array) \
  rule(pallas_traced_value) \
  rule(pallas_tpu_block_shape) \
  rule(pallas_triton_power_of_two) \
  rule(pallas_removed_api) \
  rule(pallas_undefined_name) \
  rule(pallas_no_lowering) \
  rule(numba_undecided_type) \
  rule(numba_untyped_container) \
  rule(numba_type_unify) \
  rule(numba_non_jit_call) \
  rule(numba_unsupported_syntax) \
  rule(numba_unsupported_numpy) \
  rule(numba_invalid_dtype) \
  rule(numba_signature_mismatch) \
  rule(numba_invalid_index) \
  rule(numba_reshape_noncontiguous) \
  rule(numba_frozen_global) \
  rule(numba_broadcast_mismatch) \
  rule(numba_parallel_broadcast) \
  rule(numba_prange_race) \
  rule(numba_possible_race) \
  rule(numba_prange_reduction) \
  rule(numba_prange_serial) \
  rule(numba_prange_not_parallel) \
  rule(numba_gufunc_layout) \
  rule(numba_cuda_kernel_returns) \
  rule(numba_cuda_launch) \
  rule(numba_cuda_bounds_guard) \
  rule(numba_cuda_allocation) \
  rule(numba_cuda_divergent_barrier) \
  rule(numba_cuda_grid_coverage) \
  rule(numba_cuda_early_exit) \
  rule(numba_out_of_bounds) \
  rule(numba_uninitialized_output) \
  rule(numba_cuda_grid_limit) \
  rule(numba_repeated_index) \
  rule(numba_swapped_index) \
  rule(numba_fastmath_test) \
  rule(numba_division_guard) \
  rule(numba_undefined_name) \
  rule(numba_call_arguments) \
  rule(numba_decorator_option) \
  rule(numba_argument_type) \
  rule(numba_unsupported_type) \
  rule(numba_container_type) \
  rule(numba_jitclass) \
  rule(numba_cuda_uncoalesced_access) \
  rule(numba_cuda_bank_conflict) \
  rule(pykokkos_functor_signature) \
  rule(pykokkos_policy_mismatch) \
  rule(pykokkos_accumulator_signature) \
  rule(pykokkos_launch_arguments) \
  rule(pykokkos_reduction_operator) \
  rule(pykokkos_argument_type) \
  rule(pykokkos_index_rank) \
  rule(pykokkos_out_of_bounds) \
  rule(pykokkos_missing_annotation) \
  rule(pykokkos_undefined_name) \
  rule(pykokkos_unsupported_syntax) \
  rule(pykokkos_changed_meaning) \
  rule(pykokkos_printf_format) \
  rule(pykokkos_race) \
  rule(pykokkos_possible_race) \
  rule(pykokkos_memory_space) \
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
  rule(kokkos_view_race) \
  rule(kokkos_possible_race) \
  rule(kokkos_view_index) \
  rule(kokkos_divergent_barrier) \
  rule(kokkos_uninitialized_view) \
  rule(kokkos_repeated_index) \
  rule(kokkos_host_pointer) \
  rule(kokkos_reversed_range) \
  rule(kokkos_call_arguments) \
  rule(kokkos_layout_order) \
  rule(cuda_template_conflict) \
  rule(cuda_kernel_returns) \
  rule(cuda_silent_conversion) \
  rule(cuda_double_promotion) \
  rule(cuda_launch_config) \
  rule(cuda_memory_space) \
  rule(cuda_memcpy_direction) \
  rule(cuda_byte_count) \
  rule(cuda_shared_race) \
  rule(cuda_global_race) \
  rule(cuda_possible_race) \
  rule(cuda_divergent_barrier) \
  rule(cuda_missing_bounds_guard) \
  rule(cuda_shared_out_of_bounds) \
  rule(cuda_uninitialized_shared) \
  rule(cuda_dynamic_shared_size) \
  rule(cuda_warp_mask) \
  rule(cuda_index_overflow) \
  rule(cuda_grid_coverage) \
  rule(cuda_early_exit) \
  rule(cuda_wrong_rounding) \
  rule(cuda_null_pointer) \
  rule(cuda_uninitialized_output) \
  rule(cuda_narrow_offset) \
  rule(cuda_grid_limit) \
  rule(cuda_tensor_type) \
  rule(cuda_strided_tensor) \
  rule(cuda_assumed_contiguous) \
  rule(cuda_default_stream) \
  rule(cuda_missing_device_guard) \
  rule(cuda_wrong_device) \
  rule(cuda_launch_arguments) \
  rule(cuda_call_arguments) \
  rule(cuda_vacuous_check) \
  rule(cuda_long_element) \
  rule(cuda_missing_fence) \
  rule(cuda_integer_division) \
  rule(cuda_python_call) \
  rule(cuda_uncoalesced_access) \
  rule(cuda_bank_conflict) \
  rule(mobula_template_conflict) \
  rule(mobula_argument_count) \
  rule(mobula_argument_type) \
  rule(mobula_unknown_kernel) \
  rule(mobula_kernel_signature) \
  rule(mobula_kernel_body) \
  rule(mobula_narrowing) \
  rule(mobula_race) \
  rule(mobula_possible_race) \
  rule(mobula_out_of_bounds) \
  rule(triton_launch_args) \
  rule(triton_missing_constexpr) \
  rule(triton_power_of_two) \
  rule(triton_shape_mismatch) \
  rule(triton_dot) \
  rule(triton_type_change) \
  rule(triton_unsupported_python) \
  rule(triton_global) \
  rule(triton_kernel_return) \
  rule(triton_grid_axis) \
  rule(triton_grid_coverage) \
  rule(triton_dropped_remainder) \
  rule(triton_out_of_bounds) \
  rule(triton_masked_reduction) \
  rule(triton_write_race) \
  rule(triton_autotune_inplace) \
  rule(triton_block_pointer) \
  rule(triton_math_dtype) \
  rule(triton_unknown_name) \
  rule(triton_other_without_mask) \
  rule(triton_pointer_arithmetic) \
  rule(triton_specialized_argument) \
  rule(triton_index_overflow) \
  rule(triton_missing_mask) \
  rule(triton_wrong_stride) \
  rule(triton_uninitialized_output) \
  rule(triton_wrong_device) \
  rule(triton_narrow_offset) \
  rule(triton_grid_limit) \
  rule(triton_undefined_padding) \
  rule(triton_narrow_sum) \
  rule(triton_softplus_overflow) \
  rule(triton_argument_may_be_one) \
  rule(triton_assumed_stride) \
  rule(triton_shared_memory) \
  rule(kernlint_unknown_suppression) \
  rule(kernlint_unused_suppression)
// clang-format on

namespace kernlint::rules {

#define KERNLINT_DECLARE(name)                                                                     \
  namespace name {                                                                                 \
  extern const Rule definition;                                                                    \
  }
KERNLINT_RULES(KERNLINT_DECLARE)

std::span<const Rule* const> all_rules() {
#define KERNLINT_ADDRESS(name) &name::definition,
  static constexpr std::array all{KERNLINT_RULES(KERNLINT_ADDRESS)};
  return all;
}

const Rule* find_rule(std::string_view name) {
  const auto rule = std::ranges::find(all_rules(), name, &Rule::name);
  return rule == all_rules().end() ? nullptr : *rule;
}

} // namespace kernlint::rules
