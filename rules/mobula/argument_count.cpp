#include "analyzer/frameworks/mobula/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::mobula_argument_count {
namespace {

Verdict verdict(const mobula::KernelCall& call) {
  const mobula::Declaration& declaration = call.declaration;
  const std::string wanted =
      join(declaration.parameters, ", ",
           [](const mobula::Parameter& parameter) { return parameter.name; });
  Finding finding{
      .primary = {call.span.before('('), ""},
      .labels = {{declaration.name_span,
                  concat("takes ", counted(declaration.parameters.size(), "parameter"))}},
      .help = concat("call it as `", declaration.name, '(', wanted, ")`"),
      .cause = call.span};
  std::vector<std::string_view> missing;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (call.arguments[i].kind == mobula::Argument::Kind::Missing)
      missing.push_back(declaration.parameters[i].name);
  }
  if (!missing.empty()) {
    finding.message =
        concat('`', declaration.name, "` gets no argument for ", quoted_list(missing));
    finding.primary.message =
        concat("fills ", call.arguments.size() - missing.size(), " of ", call.arguments.size());
    return finding;
  }
  finding.severity = Severity::Warning;
  if (call.surplus > 0) {
    finding.message = concat('`', declaration.name, "` gets ", counted(call.surplus, "argument"),
                             " too many, which MobulaOP drops silently");
    finding.primary.message = concat("passes ", call.arguments.size() + call.surplus);
    return finding;
  }
  if (call.dropped_keywords.empty())
    return std::nullopt;
  const auto& [keyword, span] = call.dropped_keywords.front();
  finding.message = concat('`', declaration.name, "` has no unfilled parameter `", keyword,
                           "`, and MobulaOP drops the keyword silently");
  finding.primary = {span.or_else(call.span), "this has no effect"};
  return finding;
}

} // namespace

extern const Rule definition{
    "mobula-argument-count",
    Severity::Error,
    "A call passes too few or too many arguments to a kernel.",
    R"(
MobulaOP binds positional arguments first, then keywords by the C++ parameter names. A missing
argument raises `KeyError`, and is an error. An extra argument or an unknown keyword is silently
ignored, and is a warning.

Not reported: keywords in any order, and calls with `*args` or `**kwargs` whose contents are
unknown.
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
y = np.empty(8)
mobula.func.scale(2.0, x, y)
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
y = np.empty(8)
mobula.func.scale(x.size, 2.0, x, y)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::mobula_argument_count
