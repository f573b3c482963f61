#pragma once

#include "analyzer/domain/dtype.h"
#include "analyzer/support/result.h"

#include <vector>

namespace kernlint::backends {

struct NpyHeader {
  DType dtype;
  std::vector<std::int64_t> shape;
};

/// It fails unless the file holds exactly the numbers of one array, in C's order.
Result<NpyHeader> read_npy_header(const std::string& path);

} // namespace kernlint::backends
