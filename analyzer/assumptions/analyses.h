// The assumptions of the analyses that all frameworks share.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr Assumption read_before_atomic{
    "read-before-atomic",
    "A plain read just before an atomic on the same element is only an optimization.",
    "In `if (x > best) atomicMax(&best, x)`, reading a stale value costs one needless atomic and "
    "does not change the result. So the read is not reported as a race."};

inline constexpr Assumption relaxation_keeps_pivot{
    "relaxation-keeps-pivot",
    "A shortest-path update does not change the pivot row that other iterations read.",
    "In the Floyd-Warshall update `d[i, j] = min(d[i, j], d[i, k] + d[k, j])`, every iteration "
    "reads row `k` while one of them writes it. That write stores the same values again, since "
    "`d[k, k]` is 0."};

inline constexpr Assumption columns_fit_stride{
    "columns-fit-stride",
    "If the row stride is a constant, callers never pass more columns than that.",
    "`out[3 * i + j]` with `j < m` races only if `m > 3`. Code with a hard-coded stride is written "
    "for callers that respect it."};

inline constexpr Assumption data_points_elsewhere{
    "data-points-elsewhere",
    "If a fixed index covers only a part of an array, a loaded index stays in the rest.",
    "In `tile[t] = x[t]; tile[halo_slots[t]] = halo[t];`, the loaded slots lie past the threads' "
    "own. "
    "So no race between the two is reported."};

inline constexpr Assumption count_is_one{
    "count-is-one",
    "A kernel that only combines scalars runs on one thread, if no launch of it is visible.",
    "Such a kernel often keeps the usual `if (i >= n) return;`, so that a common helper can launch "
    "it with `n = 1`. A kernel that accesses just one scalar, or any array, is still reported."};

inline constexpr Assumption blocks_are_flat{
    "blocks-are-flat", "`blockDim.z` is 1 if no launch of the kernel is visible.",
    "Many kernels read `threadIdx.z` only for generality. So a race that needs two threads with "
    "different `threadIdx.z` is not reported without a launch."};

inline constexpr Assumption backward_loop_is_short{
    "backward-loop-is-short",
    "Callers keep a loop with a decreasing index short enough that the index never goes negative.",
    "`a[1 - k]` with `k < depth` is a common way to fill halo cells, and `depth` is then 1 or 2. "
    "The access is still reported if an extent of `a` depends on `depth`."};

inline constexpr Assumption chosen_extent_fits{
    "chosen-extent-fits",
    "An array whose extent is the `min` or the `max` of two sizes is large enough for its use.",
    "Code such as `zeros(min(m, n))` is often written for callers that know which size is smaller. "
    "The example sizes that kernlint tries do not follow that order, so an overrun that they find "
    "may never happen."};

inline constexpr Assumption margin_is_wide_enough{
    "margin-is-wide-enough",
    "A margin that is subtracted from a loop bound is at least as large as the offsets in the "
    "index.",
    "In `a[i + 2]` with `i < n - halo`, callers pass a `halo` that fits the stencil."};

inline constexpr Assumption flag_chooses_safe_variant{
    "flag-chooses-safe-variant",
    "Callers set the flag that selects the masked or atomic variant when it is needed.",
    "A kernel with `if EVEN: load(p)` and `else: load(p, mask)` relies on its caller to set `EVEN` "
    "only if the size is a multiple of the block size. The same applies to any access under a flag "
    "that the host computes from a size. The access is still reported if the launch passes a "
    "constant for the flag."};

inline constexpr Assumption load_runs_into_next_row{
    "load-runs-into-next-row",
    "A load whose mask stops only at the end of the last row is meant to read across rows.",
    "With `mask=offsets < rows * width`, the tensor is read as one flat array."};

inline constexpr Assumption exchange_is_a_lock{
    "exchange-is-a-lock",
    "A kernel that uses an atomic compare-and-swap or exchange protects its stores with a lock.",
    "`while tl.atomic_cas(lock, 0, 1) == 1: pass` lets one program at a time update a shared "
    "buffer."};

inline constexpr Assumption argument_extent_is_one{
    "argument-extent-is-one",
    "A grid extent that comes directly from an argument may always be 1 for this kernel.",
    "With `grid = (blocks, split_k)`, callers that pass `split_k > 1` usually also select an "
    "atomic variant, so no race along that axis is reported. This does not apply to extents that "
    "come from a tensor's shape."};

inline constexpr Assumption inclusive_mask_is_too_wide{
    "inclusive-mask-is-too-wide",
    "If a mask uses `<=`, the mask is off by one and the grid is correct.",
    "With `offsets <= n` and a grid that covers exactly `n` elements, the grid could seem one "
    "element too small. The likelier mistake is the mask, which the out-of-bounds rule reports."};

inline constexpr Assumption remainder_is_handled{
    "remainder-is-handled",
    "Code that computes a size modulo the block size also handles the leftover elements.",
    "A grid of `n // BLOCK` programs is enough if the caller checks `n % BLOCK`, pads the input, "
    "or processes the remaining elements itself."};

inline constexpr Assumption host_tests_constant{
    "host-tests-constant",
    "If host code compares a value with a constant, that check keeps the kernel's inputs valid "
    "with respect to the constant.",
    "The check may be far from the launch: `assert dim <= 4096` in a constructor or a forward "
    "pass, `n in (128, 256)`, or `if (mode == 1)` around another launch. So kernlint does not "
    "report a fault that such a check could rule out, such as a row longer than a block that is "
    "capped at 4096."};

inline constexpr Assumption tile_divides_padding{
    "tile-divides-padding",
    "A tile whose size is not known divides a size that is padded or round.",
    "Rows of `cdiv(n, 64) * 64` elements are padded so that tiles of up to 64 lanes need no mask, "
    "and the "
    "same tiles fit a constant size that is a multiple of 64. A larger tile is reported if "
    "kernlint can see its size."};

inline constexpr Assumption computed_tile_divides{
    "computed-tile-divides",
    "A block size that the host code computes at run time divides the data size evenly.",
    "A grid of `n // block` covers all elements with `block = gcd(n, 1024)`, or after `while n % "
    "block: block //= 2`. The same is assumed if an autotuner prunes its configs with a function "
    "that uses `%`."};

inline constexpr Assumption callers_fix_size{
    "callers-fix-size",
    "A C++ function that is called in its own file gets only the sizes that those calls pass.",
    "A program often calls `launch(x, 1024)` from `main`, and from nowhere else. So the grid is "
    "checked only for the sizes of such calls, and kernlint tries no others."};

inline constexpr Assumption other_launch_writes_rest{
    "other-launch-writes-rest",
    "Another launch in the same function writes the elements that this grid leaves out.",
    "A common pattern is one launch for the whole tiles and one for the tail."};

inline constexpr Assumption maximum_only_shifts{
    "maximum-only-shifts",
    "Padding does not matter in a maximum that is only subtracted from its tile.",
    "Softmax subtracts `max(x)` only for numerical stability. The result is the same if masked-off "
    "zeros change that maximum."};

inline constexpr Assumption maximum_is_length_or_scale{
    "maximum-is-length-or-scale",
    "If a maximum is used as a length, an offset or a scale, its inputs are not negative.",
    "Masked-off elements that hold 0 then do not change it. Examples are `tl.max(lengths)` as a "
    "loop bound, and `amax / 127`."};

inline constexpr Assumption partial_results_are_magnitudes{
    "partial-results-are-magnitudes",
    "Values that a kernel with `abs` stores for a later launch are not negative.",
    "A norm is often computed in two steps: one kernel stores the largest absolute value of each "
    "block, and the next takes the maximum of those. Padding with 0 does not change that maximum."};

inline constexpr Assumption extreme_is_only_compared{
    "extreme-is-only-compared",
    "Padding does not matter in a maximum that is only compared with a limit, or in a minimum that "
    "is only checked for its sign.",
    "`tl.max(x) > limit` and `tl.min(x) >= 0` give the same answer if masked-off elements hold 0."};

inline constexpr Assumption extreme_is_clamped_at_zero{
    "extreme-is-clamped-at-zero",
    "A maximum or a minimum that is clamped to include 0 is used only in its clamped form.",
    "`maximum(max(x), 0)` and `maximum(max(x), -min(x))`, which are common in quantisation, give "
    "the same result if masked-off elements hold 0."};

inline constexpr Assumption callers_fix_range_length{
    "callers-fix-range-length",
    "A loop between two parameters is never longer than in the calls that kernlint can see.",
    "A loop that fills ghost cells may be called only as `fill(n, n + 2)`. Its iterations would "
    "race only over a longer range."};

inline constexpr Assumption first_iteration_discards_read{
    "first-iteration-discards-read",
    "A loop that reads shared memory and then overwrites it does not use the value read in its "
    "first iteration.",
    "In `old = s[t]; s[t] = i == 0 ? x : old + x`, the uninitialized value is never used. The read "
    "is still reported if the stored value is directly computed from it."};

inline constexpr Assumption atomic_sets_first_value{
    "atomic-sets-first-value",
    "An atomic `and` or compare-and-swap on uninitialized shared memory is meant to initialize it.",
    "`atomicAnd(p, 0)` stores 0 whatever was there."};

inline constexpr std::array of_analyses{
    &callers_fix_range_length, &read_before_atomic,         &relaxation_keeps_pivot,
    &columns_fit_stride,       &data_points_elsewhere,      &count_is_one,
    &blocks_are_flat,          &backward_loop_is_short,     &chosen_extent_fits,
    &margin_is_wide_enough,    &flag_chooses_safe_variant,  &load_runs_into_next_row,
    &exchange_is_a_lock,       &argument_extent_is_one,     &inclusive_mask_is_too_wide,
    &remainder_is_handled,     &host_tests_constant,        &computed_tile_divides,
    &tile_divides_padding,     &callers_fix_size,           &other_launch_writes_rest,
    &maximum_only_shifts,      &maximum_is_length_or_scale, &partial_results_are_magnitudes,
    &extreme_is_only_compared, &extreme_is_clamped_at_zero, &first_iteration_discards_read,
    &atomic_sets_first_value};

} // namespace kernlint::assumptions
