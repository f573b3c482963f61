// What a kernel's barriers, atomics and cached accesses mean.
#include "analyzer/frameworks/cuda/cuda.h"

namespace kernlint::cuda {
namespace {

using namespace cpp;

Value barrier(Context& cx, const Call& call) {
  emit(cx, ir::Barrier{}, {}, call.span);
  return call.arguments.empty()
             ? Value()
             : trace_opaque(cx, call.name, {value_of(cx, call, 0)}, call.node.type, call.span);
}

/// Only a block's `sync` is a barrier for all its threads.
Value sync_group(Context& cx, const Call& call) {
  const bool is_block =
      !call.arguments.empty() &&
      record_of(cx.unit, call.arguments[0].node->type).name == "cooperative_groups::thread_block";
  return is_block ? emit(cx, ir::Barrier{}, {}, call.span) : call_unseen(cx, call);
}

Value atomic(Context& cx, const Call& call) {
  const Value address = value_of(cx, call, 0);
  return trace_atomic(cx, call.name, address, value_of(cx, call, call.arguments.size() - 1),
                      call.node.type, call.span);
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
              "cooperative_groups::thread_block::sync",
              barrier);
  library.add("cooperative_groups::", "sync", sync_group);
  for_each_word("Add Sub Exch Min Max Inc Dec And Or Xor CAS", [&](std::string_view update) {
    library.add("atomic", concat(update, ' ', update, "_block ", update, "_system"), atomic);
  });
  library.add("__ld", "g ca cg cs lu cv", cached_load);
  library.add("__st", "wb cg cs wt", cached_store);
  library.add("", "__mul24 __umul24", multiply);
}

} // namespace kernlint::cuda
