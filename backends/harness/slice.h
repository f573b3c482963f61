// Cuts a CUDA kernel's source from its file's listing, as C++ for the host.
//
// The slice has the declarations whose names the kernel spells, and so on from those. Functions and
// variables of the host are left out, so that neither launches nor missing libraries matter. Three
// things are rewritten:
//
//     __shared__ float tile[32];    a reference to memory that the scheduler keeps for each block
//     asm("...");                   a call that does not link, if the kernel can reach it
//     return;                       a note that barriers need not wait for this thread
//
// `#line` directives keep each token on its line.
#pragma once

#include "analyzer/driver/analyze.h"

namespace kernlint::backends {

/// `root` is C++ that names the kernel. A failure says what the kernel lacks.
Result<std::string> slice_for(const driver::Evaluation& unit, std::string_view root);

} // namespace kernlint::backends
