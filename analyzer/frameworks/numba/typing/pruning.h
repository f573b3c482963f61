// Which tests Numba may decide before it types a function. It then drops the other branch. Any
// other test leaves both, even if we know its truth.
#pragma once

#include "analyzer/frameworks/numba/numba.h"

namespace kernlint::numba {

class Pruning {
public:
  Pruning(const ast::Function& function, const Structure& structure,
          const std::vector<Type>& arguments);

  /// What the test depends on, if it may be decided. `Prunable::No` if it may not.
  Prunable judge(const ast::Expr& test) const;
  /// Whether `name` is a parameter that nothing assigns.
  bool is_fixed(std::string_view name) const { return fixed_.contains(name); }

private:
  std::optional<Prunable> constancy(const ast::Expr& expr) const;
  std::optional<Prunable> of_call(const ast::Call& call) const;
  const Type* parameter(const ast::Expr& expr) const;

  const Names& locals_;
  /// With their other names.
  std::map<std::string_view, const Type*> fixed_;
  /// The locals whose one assignment gives a constant.
  std::map<std::string_view, Prunable> constants_;
};

} // namespace kernlint::numba
