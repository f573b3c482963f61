#include "analyzer/frameworks/mobula/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::mobula_kernel_signature {
namespace {

Verdict flawed(const mobula::Flaw& flaw) {
  Finding finding{.message = flaw.message,
                  .primary = {flaw.span, ""},
                  .labels = {{flaw.load, "loaded here"}},
                  .help = flaw.help};
  for (const Span span : flaw.alike)
    finding.labels.push_back({span, "this declaration has the same problem"});
  return finding;
}

/// A scalar binds its type only if it is a `ctypes` value.
Verdict unbound(const mobula::KernelCall& call) {
  const std::vector<mobula::Parameter>& parameters = call.declaration.parameters;
  for (const std::string& type : call.declaration.templates) {
    const mobula::Parameter* scalar = nullptr;
    bool may_be_bound = false;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (parameters[i].type == type) {
        scalar = &parameters[i];
        may_be_bound |=
            scalar->is_pointer || call.arguments[i].kind != mobula::Argument::Kind::Number;
      }
    }
    if (scalar && !may_be_bound) {
      return Finding{.message = concat("nothing binds `", type,
                                       "` in this call: only an array or a `ctypes` value can"),
                     .primary = {call.span.before('('),
                                 concat("passes a Python number for `", scalar->name, '`')},
                     .labels = {{scalar->span, concat("no pointer has the type `", type, '`')}},
                     .help =
                         concat("declare `", scalar->name,
                                "` with a concrete type, or with the type of one of the arrays"),
                     .cause = call.span};
    }
  }
  return std::nullopt;
}

void check(const ir::Facts& facts, Findings& findings) {
  judge(facts, flawed, findings);
  judge(facts, unbound, findings);
}

} // namespace

extern const Rule definition{
    "mobula-kernel-signature",
    Severity::Error,
    "A function is declared in a way that MobulaOP cannot load or cannot call.",
    R"(
MobulaOP's loader parses the file line by line, without a preprocessor. One line that it cannot
parse makes the whole load fail. It requires that:

- each parameter is written `[const] type[*] name`, with single spaces;
- each type is a `typename` from the `template` line, a type that `ctypes` has (`long`, but not
  `int64_t`), or a registered struct;
- a kernel's name ends in `_kernel`, and is on the same line as `MOBULA_KERNEL`;
- `template <...>` is on an earlier line.

Every call fails if the function is in a namespace other than `mobula`, if no argument determines
one of its template types, or if a kernel's first parameter is not an integer count.

Not reported: `T *x`, parameter lists that span several lines, and the parameters of `MOBULA_DEVICE`
functions.
)",
    R"code(
--- Clear/Clear.cpp
template <typename T>
MOBULA_KERNEL clear_kernel(const unsigned int n, T* x) {
  parfor(n, [&](int i) { x[i] = 0; });
}
)code",
    R"code(
--- Clear/Clear.cpp
template <typename T>
MOBULA_KERNEL clear_kernel(const int n, T* x) {
  parfor(n, [&](int i) { x[i] = 0; });
}
)code",
    check,
};

} // namespace kernlint::rules::mobula_kernel_signature
