// What the evaluator knows of a Python value.
//
// A `Value` points to a `Data` header in the arena of its `Context`, which is followed by one of
// the kinds below and takes only that kind's room. The address is the value's identity, and is
// never used again. What Python can mutate is kept in cells.
#pragma once

#include "analyzer/diagnostics/finding.h"
#include "analyzer/domain/condition.h"
#include "analyzer/domain/dtype.h"
#include "analyzer/domain/shape.h"
#include "analyzer/domain/tensor.h"
#include "analyzer/python/syntax/ast.h"
#include "analyzer/support/arena.h"
#include "analyzer/support/budget.h"
#include "analyzer/support/text.h"

#include <array>
#include <map>
#include <memory>
#include <set>

namespace kernlint::python {

struct Call;
struct Context;
struct Data;
struct Frame;
struct ModuleState;

/// Null stands for no value at all: an unbound variable, or an argument that was left out.
struct Value {
  Data* data = nullptr;
  /// Where it was made.
  Span origin;

  explicit operator bool() const { return data != nullptr; }
  template <typename Kind>
  Kind* as() const;
  /// The `Object` of that class, if it is one.
  template <typename Derived>
  Derived* object() const;
  Value at(Span place) const { return {data, place}; }
};
using Values = std::vector<Value>;

struct Cell {
  Value value;
  /// The paths on which the cell exists. A write on all of them needs no `Choice`.
  Condition home = Condition::True;
  /// The variable's name in its last assignment.
  Span assigned;
};

/// Whose rules of promotion and mutation a number or an array follows.
enum class Backend : std::uint8_t { Python, Unknown, NumPy, Jax };

/// A shape whose rank may be learned later, on some paths. Extents get symbols when asked for.
struct OpenShape {
  std::string name;
  Size rank;
  /// A negative key counts from the end.
  std::map<std::int64_t, Size> axes;
  /// Axis `i`, unless it is in `axes`, is axis `i + shift` of `parent`.
  OpenShape* parent = nullptr;
  std::int64_t shift = 0;
  /// The `n` of `zeros(n)`, which may turn out to be a scalar.
  Value source;
  /// The number of elements, once asked for.
  std::optional<Size> count;
};

/// What has been asked of an `Unknown` by name. Few have any: see `answers_of`.
struct Answers {
  /// Attributes by name, and items by `[key]`.
  std::map<std::string_view, Value, NameOrder> parts;
  /// Whether it equals a constant, by the constant's text. At most one of these holds.
  std::map<std::string, Condition> equals;
};

/// Where the elements of one array lie. It is made when something is learned: see `tensors.h`.
struct Storage {
  Device device = Device::Unknown;
  bool is_contiguous = false;
  /// See `Tensor`.
  bool is_padded = false;
  /// PyTorch made it.
  bool is_torch = false;
  /// By axis, as the code has asked for them. A negative key counts from the end.
  std::map<std::int64_t, Size> strides;
};

/// Anything at all. Each question about it gets a flag or a symbol, the same whenever it is asked.
/// Most values are of this kind, so it owns nothing and needs no destructor.
struct Unknown {
  /// How the user would spell it, if it has a name. It is a literal, source text, or from `intern`.
  std::string_view name;
  /// It is imported from outside the project, and `name` is its qualified name.
  bool is_external = false;
  /// It is a parameter that any caller may choose.
  bool is_free = false;
  /// Its default or its annotation invites callers to pass `None`, or either truth value.
  bool is_optional = false;
  bool is_switch = false;
  /// A comparison gave it, so it is a bool unless an operand is an array.
  bool is_comparison = false;
  /// Its `shape` or the like was read.
  bool is_array = false;
  /// It is an argument that `jax.jit` traces, or is computed from one.
  bool is_traced = false;
  std::optional<Condition> is_none;
  std::optional<Condition> is_true;
  /// The paths on which it was used as one number, and as one integer.
  Condition is_scalar = Condition::False;
  Condition is_integer = Condition::False;
  std::optional<Size> number;
  OpenShape* shape = nullptr;
  Storage* storage = nullptr;
  /// The operands of the arithmetic that gave it.
  std::span<const Value> operands;
  Answers* answers = nullptr;
};
static_assert(std::is_trivially_destructible_v<Unknown>);

struct None {};
struct Ellipsis {};
struct Bool {
  Condition holds;
};
/// A Python number, which has a weak dtype, or an array of rank 0.
struct Number {
  DType dtype;
  Size integer = Size::unknown();
  std::optional<double> real;
  Backend backend = Backend::Python;
};
struct String {
  std::string text;
};
/// A tuple, or the contents of a list, set or iterator.
struct Tuple {
  Values items;
  /// An unknown number of items follow `items`.
  bool is_open = false;
  /// Values that may be among those.
  Values later;
  /// The class of a named tuple.
  Value type;
};
/// The contents of a dict, in order.
struct Mapping {
  std::vector<std::pair<Value, Value>> entries;
  bool is_open = false;
};
struct Container {
  /// `Generator` stands for any iterator.
  ast::Collection kind;
  Cell contents;
  /// Of a dict: what `keys()`, `values()` and `items()` have given. They change with it.
  std::vector<Value> views;
};
/// Each bound may be `None`.
struct Slice {
  Value start;
  Value stop;
  Value step;
};
struct Range {
  Value start;
  Value stop;
  Value step;
  bool is_parallel = false;
};
struct Array {
  DType dtype;
  /// Of rank 1 or more. Ignored if there is an `open` one.
  Shape shape;
  OpenShape* open = nullptr;
  Backend backend = Backend::Unknown;
  Layout layout = Layout::Unknown;
  bool is_readonly = false;
  Storage* storage = nullptr;
};
/// The `.shape` of an array whose rank was not known.
struct ShapeOf {
  OpenShape* shape;
};
struct ScalarType {
  DType dtype;
  Backend backend = Backend::NumPy;
  /// The library's models of `family.__call__` and `family.__getitem__` give it its behaviour.
  std::string_view family = "dtype";
};

struct Function {
  enum class Role : std::uint8_t { Plain, Static, ClassMethod, Property };
  const ast::Function* syntax;
  Frame* closure;
  /// One for each parameter; null where it has no default.
  Values defaults;
  Role role = Role::Plain;
  /// What a decorator that otherwise leaves the function alone does to each argument. May be null.
  Value (*adapt)(Context&, Value, bool is_traced) = nullptr;
  /// The positions of the parameters whose arguments `jax.jit` is known to trace.
  std::set<std::size_t> traced;
};
struct Keyword {
  std::string_view name;
  Value value;
  Span span;
};
/// `functools.partial`, or a method bound to its object.
struct Partial {
  Value callee;
  Values positional;
  std::vector<Keyword> keywords;
  bool more_keywords = false;
  bool is_method = false;
};

struct Class {
  enum class Kind : std::uint8_t { Plain, Dataclass, NamedTuple, Enum };
  struct Field {
    std::string_view name;
    Value default_value;
    bool takes_position = true;
  };
  std::string_view name;
  Frame* members;
  Values bases;
  /// The classes of the project that it inherits from, in the order in which Python searches them.
  Values ancestors;
  Kind kind = Kind::Plain;
  /// The annotated names of its body, after those of its bases.
  std::vector<Field> fields;
  /// A base or a metaclass is not known, so it may have any attribute and behaviour.
  bool is_open = false;
  bool is_frozen = false;
  /// The qualified name of its first base outside the project.
  std::string_view foreign_base;
};
struct Instance {
  Value type;
  std::map<std::string_view, Cell, NameOrder> attributes;
  /// Holds a value once the instance may have attributes that we have not seen set.
  Cell opened;
  /// It is the `self` of a method that anyone may call, so it may be of any subclass.
  bool is_symbolic = false;
};
struct Module {
  ModuleState* state;
};
/// `from module import name`, not yet followed. Reading the variable follows it.
struct LazyImport {
  Value module;
  std::string_view name;
};

/// A library's object with named fields, such as a `BlockSpec`. They are seldom assigned to, and
/// one that is becomes unknown for good.
struct Record {
  std::string_view type;
  std::map<std::string_view, Value> fields;

  Value operator[](std::string_view name) const {
    const auto field = fields.find(name);
    return field == fields.end() ? Value() : field->second;
  }
};

/// A library's object with behaviour of its own. A null result means "not known".
class Object {
public:
  virtual ~Object() = default;
  virtual Value attribute(Context& /*cx*/, Value /*self*/, std::string_view /*name*/,
                          Span /*span*/) {
    return {};
  }
  virtual Value call(Context& /*cx*/, Value /*self*/, const Call& /*call*/) { return {}; }
  virtual Value subscript(Context& /*cx*/, Value /*self*/, Value /*index*/, Span /*span*/) {
    return {};
  }
  virtual void store(Context& /*cx*/, Value /*self*/, Value /*index*/, Value /*value*/,
                     Span /*span*/) {}
  /// `object.name = value`, in the user's own statement.
  virtual void set_attribute(Context& /*cx*/, std::string_view /*name*/, Value /*value*/,
                             Span /*span*/) {}
  /// Whether, as an attribute of a class, it takes the instance as its first argument.
  virtual bool is_method() const { return false; }
  /// The array whose shape and dtype it has, if any.
  virtual Value array() const { return {}; }
  /// The name in the definition of the kernel that `object[...](...)` launches, if it is one.
  virtual Span kernel() const { return {}; }
  /// What it was made from, for an editor to show.
  virtual std::vector<Label> sources() const { return {}; }
};
struct Native {
  std::unique_ptr<Object> object;
};

struct Alternative {
  Condition when;
  Value value;
};
/// One of several values, by path. The conditions are disjoint, and no value is a `Choice`.
struct Choice {
  std::vector<Alternative> alternatives;
  /// What `narrow` made of a subset of the alternatives, by bit mask.
  std::vector<std::pair<std::uint64_t, Value>> merged;
};

struct Data {
  /// See `ValueKinds`.
  std::uint8_t kind;
  /// A budget was spent on the way to it, so more might have been known of it.
  Budget spent;
  /// Its dtype is not known, but it holds no integers, as the result of `/` does not.
  bool is_fractional;
  /// How many values were made before it, which tells what is older than a kernel.
  std::uint32_t number;
};

template <typename Kind>
struct DataOf : Data {
  Kind node;
};

template <typename... Kinds>
struct KindList {
  template <typename Kind>
    requires(std::is_same_v<Kind, Kinds> || ...)
  static constexpr std::uint8_t number = [] {
    std::uint8_t before = 0;
    static_cast<void>(((std::is_same_v<Kind, Kinds> || (++before, false)) || ...));
    return before;
  }();

  /// Calls `visitor` with the node that follows `data`.
  template <typename Visitor>
  static void visit(Data& data, Visitor visitor) {
    static constexpr std::array cases{
        +[](Data& one, Visitor& use) { use(static_cast<DataOf<Kinds>&>(one).node); }...};
    cases[data.kind](data, visitor);
  }
};
using ValueKinds = KindList<Unknown, None, Ellipsis, Bool, Number, String, Tuple, Mapping,
                            Container, Slice, Range, Array, ShapeOf, ScalarType, Function, Partial,
                            Class, Instance, Module, LazyImport, Record, Native, Choice>;

template <typename Kind>
Kind* Value::as() const {
  return data && data->kind == ValueKinds::number<Kind> ? &static_cast<DataOf<Kind>*>(data)->node
                                                        : nullptr;
}

/// Holds the values of one `Context`, and whatever else lives as long.
class Heap : public Arena {
public:
  template <typename Kind>
  Data* add(Kind node) {
    return &make<DataOf<Kind>>(Data{ValueKinds::number<Kind>, spent_budget(), false, size_++},
                               std::move(node));
  }
  /// The number of values so far.
  std::size_t size() const { return size_; }

private:
  std::uint32_t size_ = 0;
};

template <typename Derived>
Derived* Value::object() const {
  const auto* native = as<Native>();
  return native ? dynamic_cast<Derived*>(native->object.get()) : nullptr;
}

/// The arguments of a call, evaluated.
struct Call {
  Values positional;
  std::vector<Keyword> keywords;
  Span span;
  /// An unknown number of arguments follow `positional`; `later` may be among them.
  bool more_positional = false;
  Values later;
  bool more_keywords = false;
  /// The qualified name, in a call of a library's function.
  std::string_view name;

  Value keyword(std::string_view keyword_name) const;
  /// The argument at `position` or of that name, or null.
  Value argument(std::size_t position, std::string_view keyword_name = {}) const;
  /// Whether there may be arguments that we cannot see.
  bool is_open() const { return more_positional || more_keywords; }
  /// The same call without its first `count` positional arguments.
  Call after(std::size_t count) const;
};

} // namespace kernlint::python
