// The compiler's tests of sizes. One that a signature's symbols leave open is kept, and is made
// again for each launch.
#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/frameworks/triton/lowering/compiler.h"

#include <numeric>

namespace kernlint::triton {
namespace {

using Kind = Requirement::Kind;

/// True also of a multiple of an odd number, such as `3 * BLOCK`.
bool is_no_power_of_two(Size extent) {
  if (extent.is_unknown())
    return false;
  const auto magnitude = [](std::int64_t number) {
    return number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
  };
  std::uint64_t factor = magnitude(extent.offset());
  for (const auto& term : extent.terms())
    factor = std::gcd(factor, magnitude(term.second));
  return !std::has_single_bit(factor) || (extent.constant() && extent.offset() < 0);
}

} // namespace

bool Requirement::is_broken() const {
  switch (kind) {
  case Kind::Equal: return equal(left, right) == Truth::No;
  case Kind::Broadcasts: return cannot_broadcast({left}, {right});
  case Kind::AtLeast: return less(left, right) == Truth::Yes;
  case Kind::PowerOfTwo: return is_no_power_of_two(left);
  case Kind::Undecided: break;
  }
  return equal(left, right) != Truth::Maybe;
}

bool breaks(Compiler& k, Requirement requirement) {
  const auto [kind, left, right] = requirement;
  const bool is_met = kind != Kind::PowerOfTwo &&
                      (left == right || (kind == Kind::Broadcasts && (left == 1 || right == 1)));
  if (is_met || left.is_unknown() || right.is_unknown())
    return false;
  if (requirement.is_broken())
    return true;
  if (!left.constant() || !right.constant())
    k.result.requirements.insert(requirement);
  return false;
}

bool is_less(Compiler& k, Size left, Size right) { return breaks(k, {Kind::AtLeast, left, right}); }

bool fail_to_broadcast(Compiler& k, const Shape& left, const Shape& right) {
  return llvm::any_of(llvm::zip(llvm::reverse(left), llvm::reverse(right)), [&](const auto& pair) {
    return breaks(k, {Kind::Broadcasts, std::get<0>(pair), std::get<1>(pair)});
  });
}

bool differ(Compiler& k, const Shape& left, const Shape& right) {
  return !std::ranges::equal(left, right,
                             [&](Size a, Size b) { return !breaks(k, {Kind::Equal, a, b}); });
}

void need_numbers(Compiler& k, Value value) {
  if (const auto* number = value.as<Number>()) {
    analyses::add_symbols(number->integer, k.result.needed);
  } else if (const auto* items = value.as<Tuple>()) {
    std::ranges::for_each(items->items, [&](Value item) { need_numbers(k, item); });
  } else if (const auto* choice = value.as<Choice>()) {
    for (const Alternative& one : choice->alternatives)
      need_numbers(k, one.value);
  }
}

} // namespace kernlint::triton
