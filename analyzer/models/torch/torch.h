// As much of PyTorch as binds a launch: the shapes, dtypes, strides and devices of tensors.
#pragma once

#include "analyzer/models/models.h"
#include "analyzer/python/evaluator/arrays/tensors.h"

namespace kernlint::torch {

using namespace python;

void add_models(Library& library);

/// With what assertions say of it.
DType dtype_of(Context& cx, Value tensor);
bool is_dtype(Value value);

// For the files of this folder.

/// `float32` for `float`, and so on.
DType dtype_called(std::string_view name);
/// The dtype that an argument names. It may be left out.
DType dtype_or(Context& cx, Value given, DType otherwise);
/// The device that an argument such as `"cpu"` names. It may be left out.
Device device_or(Context& cx, Value given, Device otherwise);
bool is_device(Context& cx, Value value);
/// `tensor.device`.
Value device_attribute(Context& cx, Value tensor, Span span);
/// As in `zeros(2, 3)` or `zeros((2, 3))`, from the argument at `first`.
ArrayType shape_from(Context& cx, const Call& call, std::size_t first);
Value make_tensor(Context& cx, ArrayType type, DType dtype, Storage storage, Span span);

void add_factories(Library& library);
void add_methods(Library& library);
void add_autograd(Library& library);

} // namespace kernlint::torch
