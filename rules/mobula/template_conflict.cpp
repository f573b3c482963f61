#include "analyzer/frameworks/mobula/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::mobula_template_conflict {
namespace {

using mobula::Argument;

Verdict verdict(const mobula::KernelCall& call) {
  const std::vector<mobula::Parameter>& parameters = call.declaration.parameters;
  for (std::size_t i = 0; i < parameters.size() && call.is_complete(); ++i) {
    const mobula::Parameter& second = parameters[i];
    const Argument& given = call.arguments[i];
    const auto binder = second.kind == mobula::Parameter::Kind::Template
                            ? call.binder_of(second.type)
                            : std::nullopt;
    if (!binder ||
        given.kind != (second.is_pointer ? Argument::Kind::Array : Argument::Kind::CtypesScalar) ||
        !given.dtype.is_known() || given.dtype == call.arguments[*binder].dtype)
      continue;
    const mobula::Parameter& first = parameters[*binder];
    const std::string bound = to_string(call.arguments[*binder].dtype);
    return Finding{
        .message = concat('`', first.name, "` and `", second.name, "` share the type `",
                          second.type, "`, but are ", bound, " and ", to_string(given.dtype)),
        .primary = {call.span.before('('), concat("this makes `", second.type, "` both")},
        .labels = {{call.arguments[*binder].origin, concat('`', first.name, "` is ", bound)},
                   {given.origin, concat('`', second.name, "` is ", to_string(given.dtype))},
                   {second.span,
                    concat("declared with `", second.type, "`, as `", first.name, "` is")}},
        .help =
            concat("make `", second.name, "` ", bound, " too, or give it a `typename` of its own"),
        .cause = call.span};
  }
  return std::nullopt;
}

} // namespace

extern const Rule definition{
    "mobula-template-conflict",
    Severity::Error,
    "A call passes arrays of different dtypes for the same template type.",
    R"(
The first array passed for a `T*` parameter determines `T`, and MobulaOP does not convert the
others. A later array with a different dtype fails an assertion, often inside a framework's
callback.

Not reported: different dtypes for different template types (`T1` and `T2`) or in different calls,
and a Python number passed for a scalar `T`.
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
x = np.ones(8, dtype=np.float32)
y = np.empty(8)
mobula.func.scale(x.size, 2.0, x, y)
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
x = np.ones(8, dtype=np.float32)
y = np.empty_like(x)
mobula.func.scale(x.size, 2.0, x, y)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::mobula_template_conflict
