// What the back ends cannot lower. `lowerings.txt` has the operations, which a script gets by
// lowering each with no hardware.
#include "analyzer/domain/interval.h"
#include "analyzer/frameworks/pallas/faults.h"
#include "analyzer/frameworks/pallas/pallas.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/support/table.h"
#include "analyzer/support/text.h"

namespace kernlint::pallas {
namespace {

using Refused = Unlowered::Kind;

struct BackEnds {
  /// As the table and as messages name them.
  std::string_view keys;
  std::string_view title;
};

BackEnds back_ends_of(Hardware hardware) {
  switch (hardware) {
  case Hardware::Tpu: return {"tpu", "TPU"};
  case Hardware::Triton: return {"triton", "Triton"};
  case Hardware::MosaicGpu: return {"mosaic_gpu", "Mosaic GPU"};
  case Hardware::AnyGpu: return {"triton mosaic_gpu", "GPU"};
  default: return {"tpu triton mosaic_gpu", ""};
  }
}

/// By each of them, in each release that was tried.
bool is_unimplemented(std::string_view operation, std::string_view back_ends) {
  static const WordTable table = read_word_table(
#include "tables/pallas/lowerings.inc"
  );
  return std::ranges::all_of(table, [&](const auto& row) {
    return !is_one_of(row.first().split(' ').first, back_ends) || is_one_of(operation, row.second);
  });
}

/// Its name in the table. A method of an array does what the function of `jax.numpy` does.
std::string operation_of(const Event& event) {
  const llvm::StringRef name = event.call ? event.call->name : "";
  if (name.starts_with("array.") && event.operands.front().as<Array>() &&
      event.operands.front().as<Array>()->backend == Backend::Jax)
    return concat("jax.numpy.", event.name);
  return name.starts_with("jax.") || name.starts_with("at.") ? name.str() : "";
}

std::optional<Refused> refusal_of_access(Context& cx, Hardware hardware, const Event& event) {
  const std::optional<Indices> indices = indices_of(cx, event.operands[1]);
  for (const Value entry : indices ? indices->values : Values()) {
    if (entry.as<Number>() && as_constant(cx, entry).value_or(0) < 0)
      return Refused::NegativeIndex;
    if (hardware == Hardware::Tpu && entry.as<Array>() && least_rank(array_type(cx, entry)) > 0)
      return Refused::ArrayIndex;
  }
  const bool stores_scalar = event.kind == Event::Kind::Store &&
                             array_type(cx, event.result).shape == Shape() &&
                             // A block with no axes is the fault of its spec.
                             array_type(cx, event.operands[0]).shape != Shape();
  return hardware == Hardware::Tpu && stores_scalar && is_staged(event.operands[0])
             ? std::optional(Refused::ScalarStore)
             : std::nullopt;
}

/// 0 if that is not known.
std::int64_t bytes_of(Context& cx, Value ref) {
  const ArrayType type = array_type(cx, ref);
  const Size count =
      type.shape && type.dtype.is_known() ? element_count(*type.shape) : Size::unknown();
  return (count * (narrowed_for_jax(type.dtype).bits / 8)).constant().value_or(0);
}

/// Of one core, in bytes. 0 for a target that names no chip.
std::int64_t vector_memory_of(std::string_view target) {
  constexpr std::int64_t mebibyte = 1 << 20;
  return mebibyte * (is_one_of(target, "tpu-v2 tpu-v3 tpu-v4 tpu-v4i") ? 16
                     : is_one_of(target, "tpu-v5p tpu-v7 tpu-v7x")     ? 64
                     : is_one_of(target, "tpu-v5e tpu-v6e")            ? 128
                                                                       : 0);
}

} // namespace

void check_lowering(Context& cx, const Launch& launch, const Event& event, Condition scope) {
  if (launch.hardware == Hardware::Other)
    return;
  const BackEnds back_ends = back_ends_of(launch.hardware);
  const std::string operation = operation_of(event);
  const bool is_access = is_ref_access(event);
  if (!is_access && (operation.empty() || !is_unimplemented(operation, back_ends.keys)))
    return;
  const std::optional<Refused> kind =
      is_access ? refusal_of_access(cx, launch.hardware, event) : Refused::Operation;
  if (kind)
    record(cx, {event.span, "", scope},
           Unlowered{*kind, event.span, operation, back_ends.title, launch.span});
}

void check_staged_blocks(Context& cx, const Launch& launch, const Values& refs) {
  constexpr std::int64_t warpgroup_size = 128;
  const SiteName site{launch.span, "blocks", launch.scope_here(cx)};
  std::int64_t total = 0;
  for (const Value each : refs) {
    const Value ref = narrow(cx, each);
    const std::int64_t bytes = is_staged(ref) ? bytes_of(cx, ref) : 0;
    if (launch.hardware == Hardware::MosaicGpu && bytes % warpgroup_size != 0)
      return record(
          cx, site,
          Unlowered{Refused::SmallCopy, launch.span, "", "Mosaic GPU", ref.origin, bytes});
    total = checked_add(total, bytes).value_or(total);
  }
  for (const std::string& target : cx.project.targets(launch.span.file->path())) {
    if (const std::int64_t capacity = vector_memory_of(target);
        launch.hardware == Hardware::Tpu && capacity > 0 && total > capacity)
      return record(cx, site,
                    Unlowered{Refused::Memory, launch.span, target, "TPU", {}, total, capacity});
  }
}

} // namespace kernlint::pallas
