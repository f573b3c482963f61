#include "analyzer/frameworks/cuda/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_python_call {
namespace {

using Argument = ir::ForeignCall::Argument;
using Convention = ir::ForeignCall::Convention;
using Parameter = cuda::PythonCall::Parameter;

struct Misfit {
  std::string given;
  std::string effect;
  std::string help;
};

Finding about(const cuda::PythonCall& fact, std::string message, std::string help) {
  return {.message = std::move(message),
          .primary = {fact.call.span},
          .labels = {{fact.definition, "defined here"}},
          .help = std::move(help)};
}

Verdict check_count(const cuda::PythonCall& fact) {
  const ir::ForeignCall& call = fact.call;
  const std::string callee = concat('`', call.function, '`');
  const std::string help = concat(
      "it takes ",
      fact.parameters.empty() ? "none" : join(fact.parameters, ", ", [](const Parameter& one) {
        return concat('`', one.name, '`');
      }));
  const std::size_t most =
      fact.parameters.size() -
      std::ranges::count(call.parameters, true, &ir::ForeignCall::Parameter::is_keyword_only);
  const auto positional =
      static_cast<std::size_t>(std::ranges::count(call.arguments, "", &Argument::keyword));
  if (positional > most)
    return about(fact,
                 concat("this call passes ", counted(positional, "argument"), ", but ", callee,
                        " takes ", most),
                 help);
  for (const Argument& argument : call.arguments) {
    if (!argument.keyword.empty() && std::ranges::count(call.parameters, argument.keyword,
                                                        &ir::ForeignCall::Parameter::name) == 0)
      return about(fact,
                   concat("the binding of ", callee, " has no keyword `", argument.keyword, '`'),
                   "pass it by position, or name it in the binding");
  }
  for (std::size_t i = 0; i < fact.parameters.size() && !call.is_open; ++i) {
    if (!call.argument_for(i) && (call.parameters.empty() || !call.parameters[i].has_default))
      return about(
          fact, concat("this call passes nothing for `", fact.parameters[i].name, "` of ", callee),
          help);
  }
  return std::nullopt;
}

std::string name_of(DType number) {
  return !number.weak        ? concat("a NumPy `", to_string(number), '`')
         : number.is_float() ? "a Python `float`"
                             : "a Python `int`";
}

/// The GPU is little-endian, so an integer may be wider than its parameter.
std::optional<Misfit> check_bytes(const Argument& argument, const Parameter& parameter,
                                  Convention convention) {
  constexpr int word = 32;
  const DType given = argument.tensor.dtype;
  const DType wanted = parameter.dtype;
  if (!(given.is_integer() || given.is_float()) || !(wanted.is_integer() || wanted.is_float()))
    return std::nullopt;
  const bool differs = given.is_float() != wanted.is_float();
  if (argument.kind == Argument::Kind::Array && parameter.kind == Parameter::Kind::Pointer &&
      std::min<int>(given.bits, wanted.bits) >= word &&
      (given.bits != wanted.bits || (differs && wanted.is_float())))
    return Misfit{concat("an array of ", to_string(given)), "the kernel misreads its elements",
                  concat("make the array ", to_string(wanted))};
  if (argument.kind != Argument::Kind::Number || parameter.kind != Parameter::Kind::Number)
    return std::nullopt;
  const std::string help = concat("pass `numpy.", to_string(wanted), "(...)`");
  if (given.weak && convention == Convention::SizedBytes)
    return Misfit{name_of(given), "PyCUDA raises for a number with no size", help};
  // Zero has the same bytes in every type.
  if (argument.integer != 0 &&
      (differs || given.bits < wanted.bits || (given.is_float() && given.bits != wanted.bits)))
    return Misfit{name_of(given), "the kernel gets its bytes, unconverted", help};
  return std::nullopt;
}

std::optional<Misfit> check_conversion(const Argument& argument, const Parameter& parameter,
                                       Convention convention) {
  const DType given = argument.tensor.dtype;
  const bool is_number = argument.kind == Argument::Kind::Number && given.weak;
  if (parameter.kind == Parameter::Kind::Number && parameter.dtype.is_integer() && is_number &&
      given.is_float())
    return Misfit{name_of(given), "the binding raises",
                  "pass an `int`; use `//` for integer division"};
  if (parameter.kind != Parameter::Kind::Tensor)
    return std::nullopt;
  if (is_number)
    return Misfit{name_of(given), "the binding raises", "pass a tensor"};
  if (argument.kind == Argument::Kind::None && convention == Convention::Function)
    return Misfit{"`None`", "the binding raises",
                  "pass a tensor, or make the parameter a `std::optional<torch::Tensor>`"};
  return std::nullopt;
}

Verdict verdict(const cuda::PythonCall& fact) {
  const ir::ForeignCall& call = fact.call;
  if (!call.parameters.empty() && call.parameters.size() != fact.parameters.size())
    return std::nullopt;
  if (Verdict finding = check_count(fact))
    return finding;
  for (std::size_t i = 0; i < fact.parameters.size(); ++i) {
    const Parameter& parameter = fact.parameters[i];
    const Argument* argument = call.argument_for(i);
    const auto misfit = argument ? (call.is_launch() ? check_bytes : check_conversion)(
                                       *argument, parameter, call.convention)
                                 : std::nullopt;
    if (!misfit)
      continue;
    const bool is_written_here = call.span.contains(argument->origin);
    Finding finding{.message =
                        concat("this call passes ", misfit->given, " for `", parameter.name,
                               "`, which is `", parameter.type, "` in `", call.function, '`'),
                    .primary = {is_written_here ? argument->origin : call.span, misfit->effect},
                    .labels = {{parameter.span, "declared here"}},
                    .help = misfit->help};
    if (!is_written_here)
      finding.labels.push_back({argument->origin, "made here"});
    return finding;
  }
  return std::nullopt;
}

} // namespace

extern const Rule definition{
    "cuda-python-call",
    Severity::Error,
    "The arguments of a call from Python do not match the kernel or the C++ function that it "
    "calls.",
    R"text(
CuPy copies the raw bytes of each argument to the kernel, without checking or converting them. So:

- a Python `float` is passed as a `double`, and a `float` parameter gets only half of its bytes;
- a `float64` array that the kernel reads as `float` gives wrong numbers;
- a missing argument is read from arbitrary memory.

PyCUDA rejects a plain Python `int` or `float`, and needs a sized type such as `numpy.int32`.

A function bound with `PYBIND11_MODULE`, `TORCH_LIBRARY` or `load_inline` raises an exception if it
gets the wrong number of arguments, a keyword that its binding does not declare, a number for a
tensor, or a `float` for an integer.

Not reported:

- an array that the kernel reads as bytes, as a vector type or as integers of the same size, since
  that may be intended;
- a call whose arguments depend on which branch was taken;
- an overloaded function.
)text",
    R"code(
--- scale.py
import cupy as cp

scale = cp.RawKernel(r"""
extern "C" __global__ void scale(float* x, float factor) { x[threadIdx.x] *= factor; }
""", "scale")
x = cp.ones(64, dtype=cp.float32)
scale((1,), (64,), (x, 0.5))
)code",
    R"code(
--- scale.py
import cupy as cp

scale = cp.RawKernel(r"""
extern "C" __global__ void scale(float* x, float factor) { x[threadIdx.x] *= factor; }
""", "scale")
x = cp.ones(64, dtype=cp.float32)
scale((1,), (64,), (x, cp.float32(0.5)))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::cuda_python_call
