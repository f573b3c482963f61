// What a PyTorch extension does with its tensors, for the rules to judge.
#pragma once

#include "analyzer/ir/facts.h"

namespace kernlint::libtorch {

/// A `data_ptr<T>` or an accessor of a tensor whose dtype or rank is known.
struct TypedAccess {
  Span span;
  std::string name;
  /// As PyTorch prints them, such as `float32`. Empty if not known.
  std::string wanted_dtype;
  std::string dtype;
  std::optional<std::int64_t> wanted_rank;
  std::optional<std::int64_t> rank;
  /// Where the tensor was made, or the Python argument that it is.
  Span origin;
  /// Only one case of a dispatch gives it that dtype.
  bool is_by_dispatch;
  /// The call in Python that passes the tensor, if any.
  Span python_call;
};

/// A kernel gets the bare pointer of a tensor that need not be contiguous, and none of its strides.
struct FlatUse {
  Span argument;
  std::string kernel;
  std::string name;
  /// The operation that leaves it strided. None for an argument that nothing checks.
  Span view;
  Span parameter;
  /// Another argument of the function, which is checked or made contiguous.
  Span checked_sibling;
};

/// A launch that gets the memory of tensors.
struct TensorLaunch {
  Span span;
  std::string kernel;
  std::string tensor;
  bool is_on_default_stream;
  /// Python calls the function, and nothing before the launch may have selected a device.
  bool lacks_device_guard;
};

/// A check that compares a property of a tensor with itself.
struct VacuousCheck {
  Span comparison;
  /// Where the variable on one side got that property. None if both sides spell it out.
  Span definition;
  /// With a `definition`: another tensor, whose extent along that axis the function never asks for.
  std::string unchecked;
  std::int64_t axis = 0;
};

/// `long`, written as the type of a tensor's elements.
struct LongElement {
  Span span;
};

} // namespace kernlint::libtorch
