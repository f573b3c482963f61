// Running what Python calls, with what Python passes.
#pragma once

#include "analyzer/cpp/evaluator/evaluate.h"

namespace kernlint::cuda {

/// Brings the sizes of one call into the evaluation of C++.
class ForeignSizes {
public:
  explicit ForeignSizes(SizeTable& table) : table_(table) {}
  Size operator()(Size size);
  Shape operator()(Shape shape);

private:
  SizeTable& table_;
  std::map<AtomId, Size> symbols_;
};

/// Gives the value of a parameter that is no number.
using Converter =
    llvm::function_ref<cpp::Value(const ir::ForeignCall::Argument&, cpp::TypeId, ForeignSizes&)>;
using Runner = llvm::function_ref<void(cpp::FunctionId, std::vector<cpp::Argument>, ForeignSizes&)>;

/// Records a `PythonCall`. If the arguments fit in number, calls `run` with them in a root of its
/// own.
void enter_from_python(cpp::Context& cx, const ir::ForeignCall& call, Converter convert,
                       Runner run);
void run_python_launches(cpp::Context& cx);

} // namespace kernlint::cuda
