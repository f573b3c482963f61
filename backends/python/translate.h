// From a Python kernel to C++ that computes the same.
//
// The kernel IR keeps what the engine needs: it has the launch's values folded in, and it drops the
// operands of what is opaque to the engine. So the code comes from the syntax tree, and from the IR
// come the inputs and the meaning of each name. What has no translation is opaque, and the kernel
// is then skipped: nothing is ever approximated.
#pragma once

#include "analyzer/support/result.h"
#include "backends/inputs/usage.h"

namespace kernlint::backends {

struct Translation {
  /// It defines `void run()`, which takes its inputs from the command line.
  std::string code;
  Usage usage;
  bool has_parallel_loop = false;
};

/// What `inputs` leave open is guessed from its use, and filled in: a float64 scalar, unless the
/// code subscripts it, or subscripts with it.
Result<Translation> translate(const ir::Kernel& kernel, std::vector<ir::Input>& inputs);

/// Such as `std::int32_t`. Empty for a dtype that C++ lacks.
std::string cpp_type(DType dtype);
/// A C++ string literal.
std::string quoted(std::string_view text);

} // namespace kernlint::backends
