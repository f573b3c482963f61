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

/// The mask comes first, but for the functions of old that have none.
Value warp_primitive(Context& cx, const Call& call) {
  Values operands;
  for (const Argument& argument : call.arguments)
    operands.push_back(value_of(cx, argument));
  if (!cx.trace)
    return {};
  ir::Barrier barrier{ir::Barrier::Scope::Warp};
  if (call.name.find("sync") != std::string_view::npos && !operands.empty())
    barrier.mask = operation_of(cx, operands.front());
  emit(cx, barrier, {}, call.span);
  return trace_opaque(cx, call.name, operands, call.node.type, call.span);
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
  for_each_word("all any uni ballot match_any shfl shfl_up shfl_down shfl_xor reduce_add "
                "reduce_min reduce_max reduce_and reduce_or reduce_xor",
                [&](std::string_view name) {
                  library.add("__", concat(name, ' ', name, "_sync"), warp_primitive);
                });
  library.add("", "__syncwarp", warp_primitive);
  for_each_word("Add Sub Exch Min Max Inc Dec And Or Xor CAS", [&](std::string_view update) {
    library.add("atomic", concat(update, ' ', update, "_block ", update, "_system"), atomic);
  });
  library.add("__ld", "g ca cg cs lu cv", cached_load);
  library.add("__st", "wb cg cs wt", cached_store);
  library.add("", "__mul24 __umul24", multiply);
}

} // namespace kernlint::cuda
