#include "analyzer/cpp/evaluator/host/products.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::cpp {
namespace {

struct Products {
  std::map<Size, Shape> factors;
  std::set<AtomId> large;
};

} // namespace

Size multiply_on_host(Context& cx, Size left, Size right) {
  Shape factors = factors_of(cx, left);
  llvm::append_range(factors, factors_of(cx, right));
  const BudgetWatch ignored;
  Size product = left * right;
  auto& products = state_of<Products>(cx);
  if (product.is_unknown()) {
    product = cx.sizes.symbol("?");
    products.large.insert(*product.atom());
  }
  products.factors.emplace(product, std::move(factors));
  return product;
}

Shape factors_of(Context& cx, Size size) {
  const std::map<Size, Shape>& factors = state_of<Products>(cx).factors;
  const auto known = factors.find(size);
  return known == factors.end() ? Shape{size} : known->second;
}

void note_factors_used(Context& cx, Size product) {
  if (const std::optional<AtomId> symbol = product.atom())
    state_of<Products>(cx).large.erase(*symbol);
}

bool holds_large_product(Context& cx, Size size) {
  const std::set<AtomId>& large = state_of<Products>(cx).large;
  return !large.empty() && std::ranges::any_of(size.terms(), [&](const Summand& term) {
    return std::ranges::any_of(term.first, [&](AtomId id) { return large.contains(id); });
  });
}

} // namespace kernlint::cpp
