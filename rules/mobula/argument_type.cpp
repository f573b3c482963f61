#include "analyzer/frameworks/mobula/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::mobula_argument_type {
namespace {

using mobula::Argument;
using mobula::Parameter;
using Kind = Argument::Kind;

struct Complaint {
  /// What the argument is, and what to do.
  std::string found;
  std::string help;
};

std::optional<Complaint> for_pointer(const Parameter& parameter, const Argument& argument) {
  const std::string dtype = to_string(argument.dtype);
  if (argument.kind == Kind::Number)
    return Complaint{"a number", "pass an array, or declare the parameter without `*`"};
  if (argument.kind == Kind::Sequence)
    return Complaint{"a list or a tuple", "make an array of it first"};
  if (argument.kind != Kind::Array)
    return std::nullopt;
  if (parameter.kind == Parameter::Kind::Void)
    return Complaint{"an array", "declare the parameter as `T*`, with a `typename T`"};
  const std::string_view supported = argument.library == Argument::Library::Torch
                                         ? "int32 float32 float64"
                                         : "int8 int16 int32 int64 float32 float64";
  if (argument.dtype.is_known() && !is_one_of(dtype, supported))
    return Complaint{concat("an array of ", dtype, ", which MobulaOP does not support"),
                     concat("convert it to one of: ", supported)};
  if (argument.dtype.is_known() && parameter.dtype.is_known() && argument.dtype != parameter.dtype)
    return Complaint{"an array of " + dtype,
                     concat("convert the array to ", to_string(parameter.dtype),
                            ", or declare the parameter with a `typename`")};
  return std::nullopt;
}

std::optional<Complaint> for_scalar(DType wanted, const Argument& argument) {
  if (argument.kind == Kind::NumPyScalar)
    return Complaint{
        "a NumPy scalar, which MobulaOP mistakes for an array",
        concat("convert it with `", argument.dtype.is_float() ? "float" : "int", "(...)`")};
  if (argument.kind == Kind::Array && argument.library == Argument::Library::NumPy &&
      less(1, argument.count) == Truth::Yes)
    return Complaint{"an array", "pass a number, or declare the parameter as a pointer"};
  if (argument.kind == Kind::Sequence && !wanted.is_bool())
    return Complaint{"a list or a tuple", "pass a number"};
  if (argument.kind == Kind::Number && argument.dtype.is_float() && wanted.is_integer())
    return Complaint{concat("a `float`, and here it is ", to_string(wanted)),
                     "pass an `int`; use `//` for integer division"};
  return std::nullopt;
}

Verdict verdict(const mobula::KernelCall& call) {
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const Parameter& parameter = call.declaration.parameters[i];
    const Argument& argument = call.arguments[i];
    const auto complaint = parameter.kind == Parameter::Kind::Other ? std::nullopt
                           : parameter.is_pointer ? for_pointer(parameter, argument)
                                                  : for_scalar(call.dtype_of(parameter), argument);
    if (complaint) {
      return Finding{.message = concat("the parameter `", parameter.type,
                                       parameter.is_pointer ? "* " : " ", parameter.name, "` of `",
                                       call.declaration.name, "` gets ", complaint->found),
                     .primary = {call.span.before('('), concat("in argument ", i + 1)},
                     .labels = {{argument.origin, concat("this becomes `", parameter.name, '`')},
                                {parameter.span, "declared here"}},
                     .help = complaint->help,
                     .cause = call.span};
    }
  }
  return std::nullopt;
}

} // namespace

extern const Rule definition{
    "mobula-argument-type",
    Severity::Error,
    "An argument does not match the type of its parameter.",
    R"(
MobulaOP requires that:

- an array has a dtype that MobulaOP supports, and exactly the pointer's element type (int32 for
  `int*`, int64 for `long*`);
- a pointer parameter gets an array, not a number or a list;
- a scalar parameter does not get an array, and an integer parameter does not get a `float`;
- a number is a Python number. A NumPy scalar, such as the result of `np.prod(shape)`, raises
  `KeyError`.

Not reported:

- `x.size`, `len(x)` and `x.shape[k]`, which are Python integers;
- an `int` passed to a `float` parameter;
- registered structs;
- an array that may have exactly one element, passed to a scalar parameter.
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
x = np.ones((2, 4))
y = np.empty_like(x)
mobula.func.scale(np.prod(x.shape), 2.0, x, y)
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
x = np.ones((2, 4))
y = np.empty_like(x)
mobula.func.scale(x.size, 2.0, x, y)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::mobula_argument_type
