// Cooperative groups: where a thread stands in one, and whom it waits for.
#include "analyzer/cpp/evaluator/evaluate.h"
#include "analyzer/cpp/evaluator/lowering/emit.h"
#include "analyzer/cpp/evaluator/memory/memory.h"
#include "analyzer/frameworks/cuda/cuda.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::cuda {
namespace {

using namespace cpp;

/// The class of the group that a method is called on, or that a function gets first.
const Record& group_of(const Context& cx, const Call& call) {
  const Node* group = call.object.node         ? call.object.node
                      : call.arguments.empty() ? nullptr
                                               : call.arguments[0].node;
  return record_of(cx.unit, group ? as_written(cx.unit, *group).type : TypeId::None);
}

/// Unknown unless the group is a tile.
Size tile_size(const Context& cx, const Record& group) {
  const bool is_tile = short_name(group.name) == "thread_block_tile" && !group.arguments.empty() &&
                       cx.unit[group.arguments[0]].kind == Type::Kind::Constant;
  return is_tile ? cx.unit[group.arguments[0]].count : Size::unknown();
}

/// The group that a tile was cut from, or the empty record if its type does not say.
const Record& parent_of(const Context& cx, const Record& tile) {
  return record_of(cx.unit, tile.arguments.size() > 1 ? tile.arguments[1] : TypeId::None);
}

/// A `thread_block_tile<32>`, whose type names no parent, is taken to be a warp of the block.
bool is_cut_from_block(const Context& cx, const Record& tile) {
  const std::string_view parent = short_name(parent_of(cx, tile).name);
  return parent == "thread_block" ||
         (parent.empty() && tile_size(cx, tile) == warp_of(cx.unit).size);
}

Size builtin(const Context& cx, std::string_view name, char axis) {
  const auto found = cx.lowering ? cx.lowering->builtins.find(concat(name, '.', axis))
                                 : std::map<std::string, Value, std::less<>>::iterator();
  return cx.lowering && found != cx.lowering->builtins.end() ? found->second.size()
                                                             : Size::unknown();
}

Size count_of(const Context& cx, std::string_view extents) {
  return builtin(cx, extents, 'x') * builtin(cx, extents, 'y') * builtin(cx, extents, 'z');
}

Size rank_of(const Context& cx, std::string_view ids, std::string_view extents) {
  return builtin(cx, ids, 'x') +
         (builtin(cx, extents, 'x') *
          (builtin(cx, ids, 'y') + (builtin(cx, extents, 'y') * builtin(cx, ids, 'z'))));
}

Size rank_in_block(const Context& cx) { return rank_of(cx, "threadIdx", "blockDim"); }

Model number(Size (*find)(const Context&, const Call&)) {
  return [find](Context& cx, const Call& call) { return integer(find(cx, call), call.span); };
}

Model coordinates(std::string_view name) {
  return [name](Context& cx, const Call& call) {
    Fields fields;
    for (const auto [field, axis] :
         llvm::zip(record_of(cx.unit, call.node.type).fields, std::string_view("xyz")))
      fields[field] = integer(builtin(cx, name, axis));
    return make_object(cx, std::move(fields), call.span);
  };
}

Value run_collective(Context& cx, const Call& call) {
  const Record& group = group_of(cx, call);
  const std::int64_t warp_size = warp_of(cx.unit).size;
  const std::int64_t size = short_name(group.name) == "coalesced_group"
                                ? warp_size
                                : tile_size(cx, group).constant().value_or(warp_size + 1);
  Values operands;
  for (const Argument& argument : call.arguments)
    operands.push_back(value_of(cx, argument));
  if (is_one_of(short_name(group.name), "thread_block grid_group"))
    emit(cx, ir::Barrier{.is_for_grid = short_name(group.name) == "grid_group"}, {}, call.span);
  else if (size <= warp_size)
    emit(cx, ir::Barrier{ir::Barrier::Scope::Warp}, {}, call.span);
  else
    return emit_opaque(cx, call.name, operands, call.node.type, call.span,
                       ir::Opaque::Effect::Order);
  return emit_opaque(cx, call.name, operands, call.node.type, call.span);
}

} // namespace

void add_groups(Library& library) {
  const auto add = [&](std::string_view scope, std::string_view names, const Model& model) {
    library.add(concat("cooperative_groups::", scope), names, model);
  };
  add("", "sync grid_group::sync reduce inclusive_scan exclusive_scan thread_block_tile::shfl_xor",
      run_collective);
  add("coalesced_group::", "sync shfl shfl_up shfl_down any all ballot match_any", run_collective);
  library.add("cooperative_groups::",
              "thread_group::sync cluster_group::sync wait wait_prior memcpy_async invoke_one "
              "invoke_one_broadcast "
              "reduce_update_async reduce_store_async inclusive_scan_update exclusive_scan_update",
              ir::Opaque::Effect::Order);
  for_each_word("thread_block grid_group cluster_group", [&](std::string_view group) {
    library.add(concat("cooperative_groups::", group), "::barrier_arrive ::barrier_wait",
                ir::Opaque::Effect::Order);
  });
  add("", "this_thread_block this_grid tiled_partition coalesced_threads",
      [](Context&, const Call&) { return Value(); });
  add("thread_block::", "thread_rank",
      number([](const Context& cx, const Call&) { return rank_in_block(cx); }));
  add("thread_block::", "size num_threads",
      number([](const Context& cx, const Call&) { return count_of(cx, "blockDim"); }));
  add("thread_block::", "group_index", coordinates("blockIdx"));
  add("thread_block::", "thread_index", coordinates("threadIdx"));
  add("thread_block::", "group_dim dim_threads", coordinates("blockDim"));
  add("grid_group::", "thread_rank", number([](const Context& cx, const Call&) {
        return (rank_of(cx, "blockIdx", "gridDim") * count_of(cx, "blockDim")) + rank_in_block(cx);
      }));
  add("grid_group::", "size num_threads", number([](const Context& cx, const Call&) {
        return count_of(cx, "gridDim") * count_of(cx, "blockDim");
      }));
  add("coalesced_group::", "thread_rank", number([](const Context& cx, const Call& call) {
        return modulo(rank_in_block(cx), tile_size(cx, group_of(cx, call)));
      }));
  add("coalesced_group::", "meta_group_rank", number([](const Context& cx, const Call& call) {
        const Record& tile = group_of(cx, call);
        const Size rank = is_cut_from_block(cx, tile)
                              ? rank_in_block(cx)
                              : modulo(rank_in_block(cx), tile_size(cx, parent_of(cx, tile)));
        return floor_divide(rank, tile_size(cx, tile));
      }));
  add("coalesced_group::", "meta_group_size", number([](const Context& cx, const Call& call) {
        const Record& tile = group_of(cx, call);
        const Size whole = is_cut_from_block(cx, tile) ? count_of(cx, "blockDim")
                                                       : tile_size(cx, parent_of(cx, tile));
        return ceil_divide(whole, tile_size(cx, tile));
      }));
}

} // namespace kernlint::cuda
