// What follows from an operation, in host code and in kernels alike.
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

/// These give floats. `floor` and the like keep an integer, but are seldom called on one.
constexpr std::string_view fractional =
    "/ float divide true_divide floor ceil rint trunc sqrt exp log log2 log10 log1p mean std var";
constexpr std::string_view keeping = "+ - * // % ** [] min max abs absolute minimum maximum sum";

void note_fraction(Context& cx, const Event& event) {
  const auto* number = event.result.as<Number>();
  const auto* array = event.result.as<Array>();
  if (number  ? number->dtype.is_known()
      : array ? array->dtype.is_known()
              : !event.result.as<Unknown>())
    return;
  const auto operands =
      std::span(event.operands).first(event.name == "[]" ? 1 : event.operands.size());
  const auto is_one = [&](Value operand) { return is_fractional(cx, operand); };
  // What rounds an integer that we know of may give an integer.
  const bool rounds_integer = is_one_of(event.name, "floor ceil trunc") && !operands.empty() &&
                              operand_of(cx, operands.front()).dtype.is_known();
  const bool is_compiled = in_compiled_code(cx);
  const bool keeps = is_one_of(event.name, keeping) &&
                     (!event.call || event.call->keywords.empty()) &&
                     (is_compiled || !is_one_of(event.name, "min max"));
  if ((is_one_of(event.name, fractional) && !rounds_integer) ||
      (keeps && std::ranges::any_of(operands, is_one)))
    event.result.data->is_fractional = true;
}

} // namespace

bool in_compiled_code(const Context& cx) { return cx.dialect && cx.dialect->is_compiled(); }

bool is_fractional(Context& /*cx*/, Value value) {
  const auto* number = value.as<Number>();
  const auto* array = value.as<Array>();
  return (number && number->dtype.is_inexact()) || (array && array->dtype.is_inexact()) ||
         (value && value.data->is_fractional);
}

void refuse(Context& cx, Misfit misfit) {
  if (cx.dialect)
    cx.misfit = std::move(misfit);
}

void announce(Context& cx, Event event) {
  note_fraction(cx, event);
  note_layout(cx, event);
  const std::optional<Misfit> misfit = std::exchange(cx.misfit, std::nullopt);
  event.misfit = misfit && misfit->span == event.span ? &*misfit : nullptr;
  // An event with no place is a model's own use of another, and none of the user's.
  if (cx.dialect && event.span)
    cx.dialect->observe(cx, event);
}

} // namespace kernlint::python
