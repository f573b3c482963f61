// PyTorch's C++ API, as far as it binds and checks a launch.
//
// A tensor is a `Handle`, with a `TensorState` on the side. Each of its properties is an integer:
// a constant if the tensor was made in sight, and else a symbol. So `TORCH_CHECK(x.dim() == 2)` and
// a case of `AT_DISPATCH_*` are bounds on the path like any others, and hold just where they
// should.
#pragma once

#include "analyzer/cpp/evaluator/evaluate.h"
#include "analyzer/frameworks/cpp_frameworks.h"
#include "analyzer/frameworks/torch/facts.h"

namespace kernlint::libtorch {

extern const CppFramework framework;

/// The values of `c10::DeviceType`.
inline constexpr std::int64_t cpu = 0;
inline constexpr std::int64_t gpu = 1;

struct TensorState {
  /// The values of `c10::ScalarType` and `c10::DeviceType`.
  Size dtype = Size::unknown();
  Size device = Size::unknown();
  Size rank = Size::unknown();
  Size is_contiguous = Size::unknown();
  /// Those that are known or were asked for. A negative axis counts from the end.
  std::map<std::int64_t, Size> extents;
  std::map<std::int64_t, Size> strides;
  Size count = Size::unknown();
  bool is_pinned = false;
  /// The code has asked for its strides, or has handed it to code out of sight.
  bool may_mind_layout = false;
  /// The code has tested whether it is contiguous, or has made a contiguous copy.
  bool is_layout_checked = false;
  /// What its pointers lead to, by the kind of memory and the size of an element.
  std::map<std::pair<cpp::Memory, std::int64_t>, cpp::Allocation*> memories;
  cpp::Allocation* handle = nullptr;
  /// The call in Python that passes it, if any.
  Span python_call;
};

// tensors.cpp

bool is_tensor(const cpp::Unit& unit, cpp::TypeId type);
/// What `state` leaves unknown gets a symbol.
cpp::Value make_tensor(cpp::Context& cx, TensorState state, Span origin);
/// A new state for anything that is not known to be a tensor.
TensorState& tensor_of(cpp::Context& cx, const cpp::Value& value);
/// Null unless it is known to be one, or to point to the memory of one.
TensorState* find_tensor(cpp::Context& cx, const cpp::Value& value);
const std::deque<TensorState>& all_tensors(cpp::Context& cx);
/// The object of a method, or the first argument of a function.
TensorState& subject_of(cpp::Context& cx, const cpp::Call& call);
void set_shape(TensorState& tensor, const Shape& shape);
/// Absent if the rank is not known on this path.
std::optional<Shape> shape_of(cpp::Context& cx, TensorState& tensor);
Size extent_of(cpp::Context& cx, TensorState& tensor, std::int64_t axis);
Size count_of(cpp::Context& cx, TensorState& tensor);
void add_properties(cpp::Library& library);

// dtypes.cpp

/// The `c10::ScalarType` of a dtype or of a C++ type, if it has one.
std::optional<std::int64_t> code_of(DType dtype);
std::optional<std::int64_t> code_of(const cpp::Unit& unit, cpp::TypeId type);
/// These give nothing and 0 for a code that is not known.
std::string_view dtype_name(std::int64_t code);
std::int64_t dtype_bytes(std::int64_t code);
void record_long_elements(cpp::Context& cx);

// options.cpp

/// A `c10::TensorOptions`. What it leaves to a default is absent.
struct Options {
  std::optional<Size> dtype;
  std::optional<Size> device;
  bool is_pinned = false;
  /// It names a layout or a memory format, or may.
  bool has_layout = false;
};
/// What those of the arguments say that are options, dtypes or devices.
Options options_in(cpp::Context& cx, std::span<const cpp::Argument> arguments);
/// The expression that a parameter of any type was made from.
const cpp::Node& unwrapped(const cpp::Unit& unit, const cpp::Node& argument);
void add_options(cpp::Library& library);

// operations.cpp, memory.cpp, launches.cpp, python_calls.cpp

void add_operations(cpp::Library& library);
void add_memory(cpp::Library& library);
void add_launches(cpp::Library& library);
void add_python_calls(cpp::Library& library);

// checks.cpp

void record_vacuous_checks(cpp::Context& cx);

} // namespace kernlint::libtorch
