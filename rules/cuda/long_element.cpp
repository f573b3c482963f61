#include "analyzer/frameworks/torch/facts.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_long_element {
namespace {

/// The fix is unsafe, since on Windows the variables that take the result must change too.
Verdict verdict(const libtorch::LongElement& element) {
  return Finding{.message = "`long` is the element type of an `int64` tensor only on Linux",
                 .primary = {element.span, "not `int64_t` on Windows and macOS"},
                 .help = "write `int64_t`",
                 .fix = replacement(element.span, "int64_t", false)};
}

} // namespace

extern const Rule definition{
    "cuda-long-element",
    Severity::Note,
    "A PyTorch extension names `long` as the type of a tensor's elements.",
    R"text(
PyTorch defines `data_ptr`, `item` and the accessors for `int64_t`. That is `long` on Linux, but
`long long` on Windows and macOS. There, an extension that asks for `long` fails to compile or to link.

Not reported: `long` behind a type alias or in the body of a macro.
)text",
    R"code(
#include <torch/extension.h>

__global__ void clear(long* ids) { ids[threadIdx.x] = 0; }

void run(torch::Tensor ids) { clear<<<1, 32>>>(ids.data_ptr<long>()); }
)code",
    R"code(
#include <torch/extension.h>

__global__ void clear(int64_t* ids) { ids[threadIdx.x] = 0; }

void run(torch::Tensor ids) { clear<<<1, 32>>>(ids.data_ptr<int64_t>()); }
)code",
    check_each<verdict>,
    nullptr,
    hazards,
};

} // namespace kernlint::rules::cuda_long_element
