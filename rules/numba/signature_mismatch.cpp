#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_signature_mismatch {
namespace {

Verdict on_count(const numba::SignatureCount& count) {
  return Finding{concat("the signature has ", counted(count.types, "type"), ", but `",
                        count.function, "` has ", counted(count.parameters, "parameter")),
                 {count.signature, counted(count.types, "type")},
                 {{count.definition, counted(count.parameters, "parameter")}},
                 "give one type for each parameter, also for those with defaults"};
}

Verdict on_misfit(const numba::SignatureMisfit& misfit) {
  const std::string given = concat('`', misfit.given.type, '`');
  const std::string declared =
      concat('`', misfit.declared == "None" ? "void" : misfit.declared, '`');
  Finding finding{.primary = {misfit.span, misfit.signatures > 1 ? "no signature fits"
                                                                 : "does not fit the signature"},
                  .labels = {{misfit.signature, "declares " + declared},
                             {misfit.is_omitted ? Span() : misfit.given.span, "this is " + given}}};
  if (misfit.parameter.empty()) {
    finding.message =
        concat('`', misfit.function, "` returns ", given, ", but its signature says ", declared);
    finding.help = "change the signature's result, or leave it out and let Numba infer it";
  } else if (misfit.is_omitted) {
    finding.message = concat("this call leaves out `", misfit.parameter, "`, but no signature of `",
                             misfit.function, "` allows that");
    finding.help = "pass the value, or add a signature with `types.Omitted(default)`";
  } else {
    finding.message = concat('`', misfit.function, "` takes ", declared, " for `", misfit.parameter,
                             "`, but gets ", given);
    finding.help = misfit.given.type.starts_with("read-only")
                       ? "a global array is read-only in jitted code: pass a `.copy()`, or declare "
                         "`readonly=True`"
                   : misfit.declared.find("::1") != std::string::npos
                       ? "pass `np.ascontiguousarray(...)`, or declare `:` in place of `::1`"
                       : "convert the argument, or add a signature for it";
  }
  return finding;
}

void check(const ir::Facts& facts, Findings& findings) {
  judge(facts, on_count, findings);
  judge(facts, on_misfit, findings);
}

} // namespace

extern const Rule definition{
    "numba-signature-mismatch",
    Severity::Error,
    "A function's parameters, its return value or a call of it do not match its explicit "
    "signature.",
    R"text(
A signature must have one type per parameter, and every returned value must be convertible to its
return type.

Numba compiles such a function only for the listed signatures, so each call must match one:

- An array must have the declared dtype and rank, and must be contiguous if it is declared with
  `::1`.
- A global array that jitted code passes is read-only, and does not match a writable array type.
- A call can omit an argument with a default only if a signature has `types.Omitted` for it.
- A ufunc accepts an array only if its dtype can be cast safely.

Not reported: scalar numbers, which Numba always converts; a contiguous array passed for `[:]`; a
call that matches a later signature in the list; a call that Numba inlines.
)text",
    R"code(
import numpy as np
from numba import float32, njit

@njit("float32(float32[:])")
def total(x):
    return x.sum()

total(np.ones(3))
)code",
    R"code(
import numpy as np
from numba import float32, njit

@njit("float32(float32[:])")
def total(x):
    return x.sum()

total(np.ones(3, np.float32))
)code",
    check,
};

} // namespace kernlint::rules::numba_signature_mismatch
