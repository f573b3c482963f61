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
    finding.labels.push_back({span, "nor this one"});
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
    "MobulaOP cannot load a declaration, or no call of it can work.",
    R"(
The loader reads the file line by line, with no preprocessor, and one line that it cannot read fails the
whole load. Each parameter must be `[const] type[*] name`, with single spaces. Its type is a `typename`
of the template line, a type that `ctypes` has (`long`, but not `int64_t`), or a registered struct. A
kernel's name ends in `_kernel` and stands on the line of `MOBULA_KERNEL`; `template <...>` stands on
an earlier one.

No call can work if the function is in a namespace other than `mobula`, if nothing binds one of its
template types, or if a kernel's first parameter is not an integer count.

Not reported: `T *x`, lists over several lines, and the parameters of `MOBULA_DEVICE` functions.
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
