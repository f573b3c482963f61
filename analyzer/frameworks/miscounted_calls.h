// Calls in device code that pass more or fewer arguments than their function takes.
#pragma once

#include "analyzer/cpp/evaluator/context.h"

namespace kernlint {

struct MiscountedCall {
  std::string_view framework;
  Span call;
  std::string name;
  std::size_t given;
  /// The nearest number that an overload takes.
  std::size_t taken;
  /// That overload. None for a function of the standard library.
  Span declaration;
};

void record_miscounted_calls(cpp::Context& cx);

} // namespace kernlint
