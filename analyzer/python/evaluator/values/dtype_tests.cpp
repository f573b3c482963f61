#include "analyzer/python/evaluator/values/dtype_tests.h"

#include "analyzer/python/evaluator/values/paths.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::python {

Condition is_same_dtype(Context& cx, DType symbol, DType other) {
  for (const auto& [tested, flag] : cx.knowledge.dtypes[symbol.symbol]) {
    if (tested == other)
      return flag;
  }
  const Condition flag = cx.conditions.flag();
  cx.knowledge.dtypes[symbol.symbol].emplace_back(other, flag);
  if (other.kind == DType::Kind::Symbol)
    cx.knowledge.dtypes[other.symbol].emplace_back(symbol, flag);
  return flag;
}

DType tested_dtype(Context& cx, DType dtype) {
  std::vector<DType> equals{dtype};
  for (std::size_t next = 0; next < equals.size(); ++next) {
    if (equals[next].kind != DType::Kind::Symbol)
      return equals[next];
    for (const auto& [other, flag] : cx.knowledge.dtypes[equals[next].symbol]) {
      if (!llvm::is_contained(equals, other) && decide(cx, flag) == Truth::Yes)
        equals.push_back(other);
    }
  }
  return dtype;
}

} // namespace kernlint::python
