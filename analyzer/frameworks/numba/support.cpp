#include "analyzer/frameworks/numba/numba.h"

namespace kernlint::numba {

void record_support(Context& /*cx*/, const Event& /*event*/, bool /*is_cuda*/) {}

} // namespace kernlint::numba
