#include "analyzer/frameworks/triton/lowering/intrinsics.h"

#include <llvm/ADT/StringMap.h>

namespace kernlint::triton {
namespace {

constexpr auto table = std::to_array<Intrinsic>({
    {"static_print device_print device_assert assume debug_barrier", intrinsics::no_result},
    {"static_assert", intrinsics::static_assertion},
    {"program_id num_programs", intrinsics::grid_query},
    {"to cast", intrinsics::cast, true},
    {"where", intrinsics::where},
    {"minimum maximum", intrinsics::extreme},
    {"cdiv", intrinsics::ceiling_quotient},
    {"abs exp exp2 log log2 cos sin sqrt rsqrt erf floor ceil sigmoid softmax",
     intrinsics::function_of_one, true},
    {"sqrt_rn", intrinsics::function_of_one},
    {"multiple_of max_contiguous max_constancy", intrinsics::compiler_hint},
    {"clamp fma fdiv div_rn umulhi add sub mul rand randn randint",
     intrinsics::function_of_several},
    {"arange", intrinsics::arange},
    {"zeros full", intrinsics::filled},
    {"zeros_like", intrinsics::zeros_like},
    {"reshape view broadcast_to", intrinsics::reshape_tile, true},
    {"trans permute expand_dims", intrinsics::rearrange, true},
    {"sum max min argmax argmin", intrinsics::reduce_tile, true},
    {"xor_sum reduce_or reduce", intrinsics::reduce_tile},
    {"cumsum cumprod flip sort", intrinsics::scan, true},
    {"load", intrinsics::load},
    {"store", intrinsics::store},
    {"atomic_add atomic_max atomic_min atomic_and atomic_or atomic_xor atomic_xchg atomic_cas",
     intrinsics::atomic, true},
    {"make_block_ptr", intrinsics::make_block_pointer},
    {"advance", intrinsics::advance, true},
    {"make_tensor_descriptor", intrinsics::make_descriptor},
    {"dot", intrinsics::dot},
});

} // namespace

const Intrinsic* find_intrinsic(std::string_view name) {
  static const llvm::StringMap<const Intrinsic*> by_name = [] {
    llvm::StringMap<const Intrinsic*> all;
    for (const Intrinsic& intrinsic : table)
      for_each_word(intrinsic.names, [&](std::string_view word) { all[word] = &intrinsic; });
    return all;
  }();
  return by_name.lookup(name);
}

} // namespace kernlint::triton
