// cub's collectives. One for a block writes its `TempStorage`, waits at a barrier, and then reads
// the storage. So a second use of that storage races with the first unless a barrier stands between
// them.
#include "analyzer/frameworks/cuda/cuda.h"

namespace kernlint::cuda {
namespace {

using namespace cpp;

/// A collective is known by the storage that it was given.
Value keep_storage(Context& cx, const Call& call) {
  const Place* storage = call.arguments.empty() ? nullptr : call.arguments[0].place;
  if (!storage || !storage->allocation || storage->allocation->memory != Memory::Shared ||
      storage->allocation->is_dynamic)
    return {};
  // All members of a union are one place.
  const bool is_whole = !storage->subscripts && storage->allocation->shape == Shape();
  return {Pointer{is_whole
                      ? add_place(cx, {.allocation = storage->allocation, .subscripts = Values()})
                      : storage}};
}

std::int64_t constant_at(const Unit& unit, const Record& collective, std::size_t position) {
  const bool is_known = position < collective.arguments.size() &&
                        unit[collective.arguments[position]].kind == Type::Kind::Constant;
  return is_known ? unit[collective.arguments[position]].count : -1;
}

/// The direct, striped and vectorised algorithms of a load or a store need no other thread.
bool may_exchange(const Unit& unit, const Record& collective) {
  constexpr std::int64_t first_transposing = 3;
  const std::int64_t algorithm = constant_at(unit, collective, 3);
  return !is_one_of(short_name(collective.name), "BlockLoad BlockStore") || algorithm < 0 ||
         algorithm >= first_transposing;
}

Value run_for_block(Context& cx, const Call& call) {
  const Record& collective = record_of(cx.unit, call.object.node->type);
  if (!cx.lowering || !may_exchange(cx.unit, collective))
    return call_unknown(cx, call);
  const Value storage = peek(cx, *call.object.place);
  const auto thread = cx.lowering->builtins.find("threadIdx.x");
  // Within one warp, shuffles do the work.
  const bool uses_storage = storage.as<Pointer>() && thread != cx.lowering->builtins.end() &&
                            constant_at(cx.unit, collective, 1) > warp_of(cx.unit).size;
  if (uses_storage) {
    const auto write = [&] {
      store(cx, *target_of(cx, storage), {}, {}, call.span);
      return Value();
    };
    branch(cx, {compute(cx, "==", thread->second, integer(0), {}, call.span)}, write,
           [] { return Value(); });
  }
  // In a template, the algorithm may turn out to be one with no barrier.
  if (collective.is_open)
    emit_opaque(cx, call.name, {}, {}, call.span, ir::Opaque::Effect::Order);
  else
    emit(cx, ir::Barrier{}, {}, call.span);
  if (uses_storage)
    emit_opaque(cx, call.name, {load(cx, *target_of(cx, storage), {}, call.span)}, {}, call.span);
  return call_unknown(cx, {call.node, call.span, call.name, call.function, {}, call.arguments});
}

Value run_for_warp(Context& cx, const Call& call) {
  emit(cx, ir::Barrier{ir::Barrier::Scope::Warp}, {}, call.span);
  return call_unknown(cx, call);
}

} // namespace

void add_collectives(Library& library) {
  for_each_word("Reduce Scan Load Store Exchange RadixSort RadixRank RadixRankMatch MergeSort "
                "Discontinuity AdjacentDifference Histogram Shuffle",
                [&](std::string_view kind) {
                  library.add("cub::Block", concat(kind, "::Block", kind), keep_storage);
                  library.methods[concat("cub::Block", kind)] = run_for_block;
                  library.methods[concat("cub::Warp", kind)] = run_for_warp;
                });
}

} // namespace kernlint::cuda
