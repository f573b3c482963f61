// What a kernel's barriers, atomics and cached accesses mean.
#include "analyzer/frameworks/cuda/cuda.h"

namespace kernlint::cuda {
namespace {

using namespace cpp;

Value barrier(Context& cx, const Call& call) {
  emit(cx, ir::Barrier{}, {}, call.span);
  return call.arguments.empty()
             ? Value()
             : emit_opaque(cx, call.name, {value_of(cx, call, 0)}, call.node.type, call.span);
}

/// `has_mask`: the first argument names the lanes, as in all primitives since CUDA 9.
template <bool has_mask>
Value warp_primitive(Context& cx, const Call& call) {
  Values operands;
  for (const Argument& argument : call.arguments)
    operands.push_back(value_of(cx, argument));
  if (!cx.lowering)
    return {};
  ir::Barrier barrier{ir::Barrier::Scope::Warp};
  if (has_mask && !operands.empty())
    barrier.mask = operation_of(cx, operands.front());
  emit(cx, barrier, {}, call.span);
  return emit_opaque(cx, call.name, operands, call.node.type, call.span);
}

Value atomic(Context& cx, const Call& call) {
  const Value address = value_of(cx, call, 0);
  return emit_atomic(cx, call.name, address, value_of(cx, call, call.arguments.size() - 1),
                     call.node.type, call.span, call.name.ends_with("_block"));
}

/// AMD's atomic additions that may be done in hardware.
Value atomic_add(Context& cx, const Call& call) {
  const Value address = value_of(cx, call, 0);
  return emit_atomic(cx, "add", address, value_of(cx, call, 1), call.node.type, call.span);
}

Value block_fence(Context& cx, const Call& call) {
  return emit(cx,
              ir::Opaque{.what = std::string(call.name),
                         .effect = ir::Opaque::Effect::Order,
                         .is_block_fence = true},
              {}, call.span);
}

/// An update through a `cuda::atomic_ref` for one block. With a wider scope it may order anything.
Value update_by_reference(Context& cx, const Call& call) {
  constexpr std::int64_t block_scope = 2;
  const std::vector<TypeId>& arguments = record_of(cx.unit, call.object.node->type).arguments;
  const Value address = value_of(cx, call.object);
  if (arguments.size() != 2 || cx.unit[arguments[1]].count != block_scope ||
      !allocation_of(address))
    return call_unknown(cx, call);
  return emit_atomic(cx, short_name(call.name), address, value_of(cx, call, 0), call.node.type,
                     call.span, true);
}

Value cached_load(Context& cx, const Call& call) {
  return load(cx, *target_of(cx, value_of(cx, call, 0)), call.node.type, call.span);
}

Value cached_store(Context& cx, const Call& call) {
  if (call.arguments.size() == 2)
    store(cx, *target_of(cx, value_of(cx, call, 0)), value_of(cx, call, 1),
          call.arguments[1].node->type, call.span);
  return {};
}

Value multiply(Context& cx, const Call& call) {
  const Value left = value_of(cx, call, 0);
  return compute(cx, "*", left, value_of(cx, call, 1), call.node.type, call.span);
}

} // namespace

void add_intrinsics(Library& library) {
  library.add("",
              "__syncthreads __syncthreads_or __syncthreads_and __syncthreads_count "
              "cooperative_groups::thread_block::sync cub::CTA_SYNC __builtin_amdgcn_s_barrier",
              barrier);
  for_each_word("all any uni ballot match_any shfl shfl_up shfl_down shfl_xor reduce_add "
                "reduce_min reduce_max reduce_and reduce_or reduce_xor",
                [&](std::string_view name) {
                  library.add("__", name, warp_primitive<false>);
                  library.add("__", concat(name, "_sync"), warp_primitive<true>);
                });
  library.add("", "__syncwarp", warp_primitive<true>);
  for_each_word("Add Sub Exch Min Max Inc Dec And Or Xor CAS", [&](std::string_view update) {
    library.add("atomic", concat(update, ' ', update, "_block ", update, "_system"), atomic);
  });
  library.add("", "unsafeAtomicAdd safeAtomicAdd atomicAddNoRet", atomic_add);
  library.add("", "__threadfence_block", block_fence);
  library.add("cuda::atomic_ref::", "atomic_ref", [](Context& /*cx*/, const Call& call) {
    return call.arguments[0].place ? Value{Pointer{call.arguments[0].place}} : Value();
  });
  library.add("cuda::atomic_ref::fetch_", "add sub min max and or xor", update_by_reference);
  library.add("",
              "__ballot64 __match_any __builtin_amdgcn_wave_barrier cub::WARP_SYNC cub::ShuffleUp "
              "cub::ShuffleDown cub::ShuffleIndex",
              warp_primitive<false>);
  library.add("__ld", "g ca cg cs lu cv", cached_load);
  library.add("__st", "wb cg cs wt", cached_store);
  library.add("", "__mul24 __umul24", multiply);

  using Effect = ir::Opaque::Effect;
  library.add("",
              "__threadfence __threadfence_cluster __threadfence_system __match_all_sync "
              "__match_all __builtin_amdgcn_fence "
              "__cluster_barrier_arrive __cluster_barrier_arrive_relaxed __cluster_barrier_wait "
              "__pipeline_memcpy_async __pipeline_commit __pipeline_wait_prior "
              "cudaDeviceSynchronize cudaGridDependencySynchronize",
              Effect::Order);
  library.add("cuda::",
              "atomic atomic_ref barrier pipeline make_pipeline pipeline_consumer_wait_prior "
              "memcpy_async latch counting_semaphore init atomic_thread_fence "
              "pipeline_producer_commit device ptx",
              Effect::Order);
  library.add("__nv_atomic_",
              "load load_n store store_n exchange exchange_n compare_exchange compare_exchange_n "
              "thread_fence",
              Effect::Order);
  for_each_word("add sub min max and or xor", [&](std::string_view update) {
    library.add("__nv_atomic_", concat(update, " fetch_", update), Effect::Order);
  });
  library.add("nvcuda::wmma::", "load_matrix_sync store_matrix_sync mma_sync", Effect::Order);
  library.add("", "__activemask clock64", Effect::Private);
}

} // namespace kernlint::cuda
