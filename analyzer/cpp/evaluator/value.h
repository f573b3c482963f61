// What the evaluator knows of a C++ value. Values are small and immutable; what they point to lives
// as long as the root that is being evaluated.
#pragma once

#include "analyzer/cpp/tree/queries.h"
#include "analyzer/ir/kernel.h"

#include <map>
#include <variant>

namespace kernlint::cpp {

struct Place;
struct Value;

enum class Memory : std::uint8_t {
  Unknown,
  Host,
  Device,
  /// Host memory that the device can reach too.
  Pinned,
  Managed,
  /// One copy for each block, and one for each thread.
  Shared,
  Private,
};

/// A piece of memory whose contents are not followed: an array, a view, or what `malloc` gave.
struct Allocation {
  /// A size that the code uses for it.
  struct Count {
    Size size;
    Span span;
  };
  std::string name;
  /// Where it was made. None if that is out of sight.
  Span origin;
  Memory memory = Memory::Unknown;
  /// In elements.
  std::optional<Shape> shape;
  /// The memory is freed with the last handle to it.
  bool is_owned = false;
  /// It stands for any of several.
  bool is_merged = false;
  /// The size of the elements that `shape` counts, or 0 if that is not known.
  std::int64_t element_bytes = 0;
  /// The launch gives its size.
  bool is_dynamic = false;
  /// A kernel came by it in a way that we do not follow, so each thread may mean other memory.
  bool is_local = false;
  /// It holds nothing when it is made.
  bool starts_unwritten = false;
  /// It is a `const` variable, which keeps the values of its initializer.
  bool is_constant = false;
  /// It is the memory of a tensor, which a library manages.
  bool is_tensor = false;
  /// The first variable that gets it.
  VariableId holder = {};
  /// The limits of its subscripts.
  std::vector<Count> counts;
  /// The sizes with a `sizeof` in them that it was allocated, copied or filled with.
  std::vector<Count> byte_counts;
  /// Only of a library's array on a device.
  Layout layout = Layout::Unknown;
};

struct Unknown {
  bool operator==(const Unknown&) const = default;
};
/// A pointer with nothing behind it: null, or never given a value.
struct Null {
  bool is_unset = false;
  bool operator==(const Null&) const = default;
};
struct Integer {
  Size size;
  /// A `sizeof` went into it.
  bool is_bytes = false;
  /// It is the length of a container whose elements are wider than a byte.
  bool is_length = false;
  /// Those of the constants 2, 4, 8 and 16 by which it was multiplied, as bits.
  std::uint8_t factors = 0;
  /// The pointer whose own `sizeof` went into it.
  const Node* measured_pointer = nullptr;
  bool operator==(const Integer&) const = default;
};
struct Real {
  double number;
  bool operator==(const Real&) const = default;
};
struct Pointer {
  const Place* place;
  /// It stands for a reference: a member, a capture, or the result of a call in a template.
  bool is_reference = false;
  bool operator==(const Pointer&) const = default;
};
/// A library's object that is known by its memory, such as a view or a vector.
struct Handle {
  Allocation* allocation;
  bool operator==(const Handle&) const = default;
};
/// The fields of an object and of its bases, or the captures of a lambda with `this` under none.
/// The items of a list go by position. A field that is missing is unknown.
using Fields = std::map<VariableId, Value>;
struct Object {
  const Fields* fields;
  bool operator==(const Object&) const = default;
};
struct Callable {
  /// None if it is one of several `choices`, which are sorted.
  FunctionId function;
  const std::vector<FunctionId>* choices = nullptr;
  bool operator==(const Callable&) const = default;
};

struct Value {
  std::variant<Unknown, Null, Integer, Real, Pointer, Handle, Object, Callable> data;
  /// Where it was made.
  Span origin;
  /// In a kernel, the operation that gave it.
  std::optional<ir::OpId> op;

  template <typename Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&data);
  }
  /// Unknown unless it is an integer.
  Size size() const { return as<Integer>() ? as<Integer>()->size : Size::unknown(); }
  std::optional<std::int64_t> constant() const { return size().constant(); }
};
using Values = std::vector<Value>;

enum class CellId : std::uint32_t { None };

/// What an expression names: a variable or one of its fields, an element of an allocation, or,
/// with neither a cell nor an allocation, something that is not known.
struct Place {
  CellId cell = {};
  std::vector<VariableId> fields;
  Allocation* allocation = nullptr;
  /// Absent if which element it is is not known.
  std::optional<Values> subscripts;
  /// The type of the library's object through which the element was reached, if any.
  TypeId container = {};
  /// The bytes that the first subscript counts in, if a cast has changed that.
  std::int64_t unit = 0;
  /// A bit for each subscript that picks a field.
  std::uint32_t field_axes = 0;
  /// Its address was taken, and may lead on past the end of its row.
  bool is_flat = false;
  /// It has one subscript, which differs by path.
  bool is_joined = false;
  bool is_volatile = false;
};

} // namespace kernlint::cpp
