#include "analyzer/frameworks/mobula/facts.h"
#include "rules/edits.h"
#include "rules/rule.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace kernlint::rules::mobula_unknown_kernel {
namespace {

Verdict unknown_function(const mobula::UnknownFunction& use) {
  Finding finding{.message = concat("no loaded operator provides `mobula.func.", use.name, '`'),
                  .primary = {use.span, "this is an `AttributeError`"},
                  .help = "load the operator that declares it with `mobula.op.load`"};
  const auto distance = [&](const auto& provided) {
    return use.name == provided.first + "_kernel"
               ? 0
               : llvm::StringRef(use.name).edit_distance(provided.first);
  };
  const auto nearest = std::ranges::min_element(use.provided, {}, distance);
  if (use.hidden) {
    finding.labels = {{use.hidden, "declared here"},
                      {use.load, "this loads MobulaOP's own operator of that name"}};
    finding.help = "rename the operator, or pass its parent folder as `path`";
  } else if (use.in_header) {
    finding.labels = {{use.in_header, "the loader does not read headers"}};
    finding.help = "move it into the operator's `.cpp` file";
  } else if (nearest != use.provided.end()) {
    finding.labels = {{nearest->second, concat("this is `mobula.func.", nearest->first, '`')}};
    if (distance(*nearest) > use.name.size() / 3)
      return finding;
    const bool is_exact = distance(*nearest) == 0;
    finding.help = concat("write `mobula.func.", nearest->first,
                          is_exact ? "`: the loader drops `_kernel`" : "`");
    if (const auto pieces = pieces_of(use.span);
        !pieces.empty() && pieces.back().text() == use.name)
      finding.fix = replacement(pieces.back().span, nearest->first, is_exact);
  }
  return finding;
}

Verdict missing_operator(const mobula::MissingOperator& load) {
  if (!load.load)
    return std::nullopt;
  const llvm::StringRef name = llvm::StringRef(load.name).drop_front(load.name.rfind('/') + 1);
  return Finding{.message = concat("there is no operator in `", load.name, '`'),
                 .primary = {load.load, "this finds no file"},
                 .help = concat("the folder must hold `", name.str(), ".cpp`, `", name.str(),
                                ".py` or `__init__.py`")};
}

void check(const ir::Facts& facts, Findings& findings) {
  judge(facts, unknown_function, findings);
  judge(facts, missing_operator, findings);
}

} // namespace

extern const Rule definition{
    "mobula-unknown-kernel",
    Severity::Error,
    "`mobula.func` has no function of this name, or `mobula.op.load` finds no file.",
    R"(
`MOBULA_KERNEL x_kernel` is called as `mobula.func.x`, without the suffix. The loader reads only
`Name/Name.cpp`, so it does not find kernels in headers. If `mobula.op.load` gets no `path`, a
built-in operator (`Softmax`, `Sum` and others) takes precedence over your folder of the same name.

Not reported:

- a load whose path is unknown, or is outside the project;
- a name that another operator in the project provides;
- a file that already has a `mobula-kernel-signature` finding.
)",
    R"code(
--- Scale/Scale.cpp
template <typename T>
MOBULA_KERNEL scale_kernel(const int n, const T factor, const T* x, T* y) {
  parfor(n, [&](int i) { y[i] = factor * x[i]; });
}
--- main.py
import mobula
import numpy as np

mobula.op.load("./Scale")
x = np.ones(8)
mobula.func.scale_kernel(x.size, 2.0, x, np.empty_like(x))
)code",
    R"code(
--- Scale/Scale.cpp
template <typename T>
MOBULA_KERNEL scale_kernel(const int n, const T factor, const T* x, T* y) {
  parfor(n, [&](int i) { y[i] = factor * x[i]; });
}
--- main.py
import mobula
import numpy as np

mobula.op.load("./Scale")
x = np.ones(8)
mobula.func.scale(x.size, 2.0, x, np.empty_like(x))
)code",
    check,
};

} // namespace kernlint::rules::mobula_unknown_kernel
