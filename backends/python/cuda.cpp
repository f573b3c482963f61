// The variables and functions of `numba.cuda`.
#include "backends/python/context.h"

namespace kernlint::backends::emit {
namespace {

Term per_axis(Context& cx, std::string_view name, const Call& call) {
  const std::int64_t count = term_for(cx, call.at(0)).constant.value_or(0);
  if (count < 1 || count > 3)
    opaque(call.span);
  Terms items;
  for (const char axis : std::string_view("xyz").substr(0, static_cast<std::size_t>(count))) {
    items.push_back({name == "grid"
                         ? concat("(kl::Index(blockIdx.", axis, ") * blockDim.", axis,
                                  " + threadIdx.", axis, ')')
                         : concat("(kl::Index(gridDim.", axis, ") * blockDim.", axis, ')'),
                     number_type(dtypes::int64)});
  }
  return count == 1 ? items.front() : tuple(cx, std::move(items));
}

Term fixed_array(Context& cx, bool is_shared, const Call& call) {
  call.allow(2, "shape dtype");
  const Terms extents = items_of(term_for(cx, call.at(0, "shape")));
  const DType dtype = dtype_argument(cx, call.at(1, "dtype"));
  if (extents.empty() ||
      std::ranges::any_of(extents, [](const Term& extent) { return extent.constant < 1; }))
    opaque(call.span);
  const auto number = [](const Term& extent) { return concat(*extent.constant); };
  const std::string name = concat("memory", call.span.begin);
  cx.function->scopes.front().declarations[name] =
      concat(is_shared ? "KERNLINT_SHARED(" : "KERNLINT_LOCAL(", cpp_type(dtype), ", ", name, ", ",
             join(extents, " * ", number), ");");
  return {concat("kl::array_at(", name, ", kl::shape(", join(extents, ", ", number), "))"),
          array_type(dtype, static_cast<int>(extents.size()))};
}

} // namespace

std::optional<Term> cuda_variable(std::string_view qualified) {
  llvm::StringRef name = qualified;
  if (!name.consume_front("numba.cuda."))
    return std::nullopt;
  const auto [variable, axis] = name.split('.');
  if (name == "warpsize")
    return Term{"32", number_type(dtypes::int32)};
  if (!is_one_of(variable, "threadIdx blockIdx blockDim gridDim") || !is_one_of(axis, "x y z"))
    return std::nullopt;
  return Term{concat("std::int32_t(", name.str(), ')'), number_type(dtypes::int32)};
}

std::optional<Term> call_cuda(Context& cx, const Call& call) {
  llvm::StringRef name = call.name;
  if (!name.consume_front("numba.cuda."))
    return std::nullopt;
  if (is_one_of(name, "grid gridsize"))
    return per_axis(cx, name, call);
  if (is_one_of(name, "shared.array local.array"))
    return fixed_array(cx, name == "shared.array", call);
  if (name.consume_front("atomic."))
    return atomic(cx, name.rtrim('_'), call);
  if (is_one_of(name, "syncthreads syncwarp threadfence threadfence_block") && call.size() == 0)
    return Term{concat("__", name.str(), "()")};
  if (is_one_of(name, "syncthreads_and syncthreads_or syncthreads_count"))
    return Term{concat("__", name.str(), '(', truth_of(cx, call.at(0)).code, ')'),
                number_type(dtypes::int32)};
  if (!is_one_of(name, "shfl_sync shfl_up_sync shfl_down_sync shfl_xor_sync"))
    return std::nullopt;
  call.allow(3);
  const Term value = as_number(term_for(cx, call.at(1)), call.span);
  const auto word = [&](std::size_t position) {
    return as_integer(cx, term_for(cx, call.at(position)), call.span).code;
  };
  return Term{concat("__", name.str(), '(', word(0), ", ", value.code, ", ", word(2), ')'),
              value.type};
}

} // namespace kernlint::backends::emit
