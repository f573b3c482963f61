// `cuda::ptx`: a function for each PTX instruction. Its modifiers, such as `space_shared`, are
// passed as leading arguments, so most of these take any arguments.
#pragma once

#include <cuda-model/libcudacxx.h>

// clang-format off
namespace cuda::ptx {

#define KERNLINT_TAG(name) struct name##_t {}; inline constexpr name##_t name;
KERNLINT_TAG(sem_acq_rel) KERNLINT_TAG(sem_acquire) KERNLINT_TAG(sem_relaxed) KERNLINT_TAG(sem_release)
KERNLINT_TAG(sem_sc) KERNLINT_TAG(sem_weak) KERNLINT_TAG(space_global) KERNLINT_TAG(space_cluster)
KERNLINT_TAG(space_shared) KERNLINT_TAG(scope_cta) KERNLINT_TAG(scope_cluster) KERNLINT_TAG(scope_gpu)
KERNLINT_TAG(scope_sys) KERNLINT_TAG(op_add) KERNLINT_TAG(op_dec) KERNLINT_TAG(op_inc)
KERNLINT_TAG(op_max) KERNLINT_TAG(op_min) KERNLINT_TAG(op_and_op) KERNLINT_TAG(op_or_op)
KERNLINT_TAG(op_xor_op) KERNLINT_TAG(op_cas) KERNLINT_TAG(op_exch) KERNLINT_TAG(cta_group_1)
KERNLINT_TAG(cta_group_2) KERNLINT_TAG(kind_f16) KERNLINT_TAG(kind_tf32) KERNLINT_TAG(kind_i8)
KERNLINT_TAG(kind_f8f6f4) KERNLINT_TAG(kind_mxf4) KERNLINT_TAG(kind_mxf4nvf4) KERNLINT_TAG(kind_mxf8f6f4)
template <int N> using n32_t = ::std::integral_constant<int, N>;

#define KERNLINT_INSTRUCTION(Result, name) template <class... Operands> Result name(Operands...);
#define KERNLINT_EFFECT(name) KERNLINT_INSTRUCTION(void, name)
KERNLINT_EFFECT(fence) KERNLINT_EFFECT(fence_mbarrier_init) KERNLINT_EFFECT(fence_proxy_alias)
KERNLINT_EFFECT(fence_proxy_async) KERNLINT_EFFECT(fence_proxy_async_generic_sync_restrict)
KERNLINT_EFFECT(fence_proxy_tensormap_generic) KERNLINT_EFFECT(fence_sync_restrict)
KERNLINT_EFFECT(barrier_cluster_arrive) KERNLINT_EFFECT(barrier_cluster_wait)

KERNLINT_EFFECT(mbarrier_init) KERNLINT_EFFECT(mbarrier_inval) KERNLINT_EFFECT(mbarrier_expect_tx)
KERNLINT_INSTRUCTION(uint64_t, mbarrier_arrive) KERNLINT_INSTRUCTION(uint64_t, mbarrier_arrive_expect_tx)
KERNLINT_INSTRUCTION(uint64_t, mbarrier_arrive_no_complete)
KERNLINT_INSTRUCTION(bool, mbarrier_test_wait) KERNLINT_INSTRUCTION(bool, mbarrier_test_wait_parity)
KERNLINT_INSTRUCTION(bool, mbarrier_try_wait) KERNLINT_INSTRUCTION(bool, mbarrier_try_wait_parity)

KERNLINT_EFFECT(cp_async_bulk) KERNLINT_EFFECT(cp_async_bulk_commit_group)
KERNLINT_EFFECT(cp_async_bulk_wait_group) KERNLINT_EFFECT(cp_async_bulk_wait_group_read)
KERNLINT_EFFECT(cp_async_mbarrier_arrive) KERNLINT_EFFECT(cp_async_mbarrier_arrive_noinc)
KERNLINT_EFFECT(cp_reduce_async_bulk) KERNLINT_EFFECT(st_async) KERNLINT_EFFECT(st_bulk)
KERNLINT_EFFECT(red_async)
// These spell out their parameters, since the coordinates may be written as `{x, y}`.
template <class To, size_t Rank, class... Rest>
void cp_async_bulk_tensor(To, space_global_t, void*, const void*, const int32_t (&)[Rank], Rest...);
template <size_t Rank>
void cp_async_bulk_tensor(space_global_t, space_shared_t, const void*, const int32_t (&)[Rank], const void*);
template <class Op, size_t Rank>
void cp_reduce_async_bulk_tensor(space_global_t, space_shared_t, Op, const void*, const int32_t (&)[Rank], const void*);

KERNLINT_EFFECT(tensormap_cp_fenceproxy) KERNLINT_EFFECT(tensormap_replace_global_address)
KERNLINT_EFFECT(tensormap_replace_rank) KERNLINT_EFFECT(tensormap_replace_box_dim)
KERNLINT_EFFECT(tensormap_replace_global_dim) KERNLINT_EFFECT(tensormap_replace_global_stride)
KERNLINT_EFFECT(tensormap_replace_element_size) KERNLINT_EFFECT(tensormap_replace_elemtype)
KERNLINT_EFFECT(tensormap_replace_interleave_layout) KERNLINT_EFFECT(tensormap_replace_swizzle_mode)
KERNLINT_EFFECT(tensormap_replace_fill_mode)

KERNLINT_EFFECT(clusterlaunchcontrol_try_cancel) KERNLINT_EFFECT(clusterlaunchcontrol_try_cancel_multicast)
KERNLINT_INSTRUCTION(bool, clusterlaunchcontrol_query_cancel_is_canceled)
template <class T, class Answer> T clusterlaunchcontrol_query_cancel_get_first_ctaid_x(Answer);
template <class T, class Answer> T clusterlaunchcontrol_query_cancel_get_first_ctaid_y(Answer);
template <class T, class Answer> T clusterlaunchcontrol_query_cancel_get_first_ctaid_z(Answer);

KERNLINT_EFFECT(tcgen05_alloc) KERNLINT_EFFECT(tcgen05_dealloc) KERNLINT_EFFECT(tcgen05_commit)
KERNLINT_EFFECT(tcgen05_relinquish_alloc_permit) KERNLINT_EFFECT(tcgen05_commit_multicast)
KERNLINT_EFFECT(tcgen05_fence_before_thread_sync) KERNLINT_EFFECT(tcgen05_fence_after_thread_sync)
KERNLINT_EFFECT(tcgen05_mma) KERNLINT_EFFECT(tcgen05_wait_ld) KERNLINT_EFFECT(tcgen05_wait_st)
KERNLINT_EFFECT(tcgen05_ld_32x32b) KERNLINT_EFFECT(tcgen05_st_32x32b)

bool elect_sync(uint32_t);
uint32_t getctarank(space_cluster_t, const void*);
template <class T> uint32_t bfind(T);
template <class T> T shl(T, uint32_t);
template <class T> T shr(T, uint32_t);
template <class T> uint32_t prmt(T, T, uint32_t);

// Special registers.
#define KERNLINT_AXES(name) uint32_t get_sreg_##name##_x(), get_sreg_##name##_y(), get_sreg_##name##_z();
KERNLINT_AXES(tid) KERNLINT_AXES(ntid) KERNLINT_AXES(ctaid) KERNLINT_AXES(nctaid)
KERNLINT_AXES(clusterid) KERNLINT_AXES(nclusterid) KERNLINT_AXES(cluster_ctaid) KERNLINT_AXES(cluster_nctaid)
uint32_t get_sreg_laneid(), get_sreg_warpid(), get_sreg_nwarpid(), get_sreg_smid(), get_sreg_nsmid(),
    get_sreg_cluster_ctarank(), get_sreg_cluster_nctarank(), get_sreg_lanemask_eq(),
    get_sreg_lanemask_le(), get_sreg_lanemask_lt(), get_sreg_lanemask_ge(), get_sreg_lanemask_gt(),
    get_sreg_clock(), get_sreg_clock_hi(), get_sreg_globaltimer_lo(), get_sreg_globaltimer_hi(),
    get_sreg_total_smem_size(), get_sreg_aggr_smem_size(), get_sreg_dynamic_smem_size();
uint64_t get_sreg_gridid(), get_sreg_clock64(), get_sreg_globaltimer();
bool get_sreg_is_explicit_cluster();

} // namespace cuda::ptx
// clang-format on
