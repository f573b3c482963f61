// What the two rules about a functor's parameters share.
#pragma once

#include "analyzer/frameworks/kokkos/facts.h"

#include <algorithm>

namespace kernlint::kokkos {

/// How many parameters are missing, too many, or of the wrong kind. A wrong tag counts most.
inline std::size_t misfits(const Signature& signature, const Signature::Overload& overload) {
  constexpr std::size_t wrong_tag = 10;
  std::size_t count = 0;
  for (std::size_t i = 0; i < std::max(signature.passed.size(), overload.parameters.size()); ++i) {
    if (i >= overload.parameters.size() || i >= signature.passed.size()) {
      count += i < overload.parameters.size() && overload.parameters[i].is_optional ? 0 : 1;
      continue;
    }
    const Signature::Parameter& parameter = overload.parameters[i];
    const Signature::Passed& passed = signature.passed[i];
    if (!parameter.is_generic && passed.role == Signature::Role::Tag)
      count += parameter.type == passed.type ? 0 : wrong_tag;
    else if (!parameter.is_generic)
      count += std::ranges::count(parameter.roles, passed.role) > 0 ? 0 : 1;
  }
  return count;
}

/// `signature.overloads` must not be empty.
inline const Signature::Overload& nearest_overload(const Signature& signature) {
  return *std::ranges::min_element(
      signature.overloads, {}, [&](const auto& overload) { return misfits(signature, overload); });
}

/// The position of the accumulator whose type is all that is wrong.
inline std::optional<std::size_t> wrong_accumulator(const Signature& signature) {
  if (signature.overloads.empty() || misfits(signature, nearest_overload(signature)) > 0)
    return std::nullopt;
  const Signature::Overload& nearest = nearest_overload(signature);
  for (std::size_t i = 0; i < signature.passed.size() && nearest.is_const; ++i) {
    const Signature::Passed& passed = signature.passed[i];
    const Signature::Parameter& taken = nearest.parameters[i];
    if (passed.role == Signature::Role::Accumulator && !passed.type.empty() && !taken.is_generic &&
        taken.type != passed.type &&
        (!signature.is_matched || (taken.is_scalar && taken.is_shared && !signature.is_resolved)))
      return i;
  }
  return std::nullopt;
}

} // namespace kernlint::kokkos
