// The functions of an extension, run with the tensors that Python passes.
#include "analyzer/frameworks/cuda/python_calls.h"

#include "analyzer/frameworks/torch/torch.h"

namespace kernlint::libtorch {
namespace {

using namespace cpp;
using Given = ir::ForeignCall::Argument;

Value import_tensor(Context& cx, const Given& given, Span call, cuda::ForeignSizes& sizes) {
  const Tensor& tensor = given.tensor;
  TensorState state{.python_call = call};
  if (const std::optional<std::int64_t> code = code_of(tensor.dtype))
    state.dtype = *code;
  if (tensor.device == Device::Accelerator)
    state.device = gpu;
  else if (tensor.device == Device::Host)
    state.device = cpu;
  if (tensor.is_contiguous)
    state.is_contiguous = 1;
  if (given.has_rank)
    set_shape(state, sizes(tensor.extents));
  else
    state.count = sizes(tensor.count);
  return make_tensor(cx, std::move(state), given.origin);
}

void run_python_calls(Context& cx) {
  for (const ir::ForeignCall& call : cx.unit.foreign_calls) {
    const auto convert = [&](const Given& given, TypeId type, cuda::ForeignSizes& sizes) {
      return is_tensor(cx.unit, type) ? import_tensor(cx, given, call.span, sizes) : Value();
    };
    // For any other tensors, the dispatcher may pick another function.
    const bool is_this_function = call.convention == ir::ForeignCall::Convention::Function ||
                                  std::ranges::any_of(call.arguments, [](const Given& one) {
                                    return one.tensor.device == Device::Accelerator;
                                  });
    if (!call.is_launch())
      cuda::enter_from_python(cx, call, convert,
                              [&](FunctionId id, const std::vector<Argument>& arguments,
                                  cuda::ForeignSizes& /*sizes*/) {
                                if (is_this_function)
                                  run_function(cx, id, nullptr, arguments, {});
                              });
  }
}

} // namespace

void add_python_calls(Library& library) { library.reviews.push_back(run_python_calls); }

} // namespace kernlint::libtorch
