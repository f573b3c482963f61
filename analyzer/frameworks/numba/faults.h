// Facts that are recorded only where Numba refuses the code, or gets it wrong.
#pragma once

#include "analyzer/diagnostics/project_fact.h"
#include "analyzer/domain/shape.h"
#include "analyzer/frameworks/call_facts.h"
#include "analyzer/python/evaluator/constructs/bind_failure.h"
#include "analyzer/python/names/version.h"

namespace kernlint::numba {

/// A value, with its type as a signature would spell it.
struct Typed {
  std::string type;
  Span span;
};

/// Two definitions or returns that meet. `second` comes later in the source.
struct TypeClash {
  /// Empty for returns, and for the arms of an `expression`.
  std::string_view variable;
  Typed first;
  Typed second;
  bool differs_in_dtype = false;
  Span read;
  /// `a if test else b`.
  Span expression;
};

/// An operation that Numba has no implementation of, for these types.
struct UnsupportedType {
  enum class Kind : std::uint8_t {
    /// `name` is the function's qualified name, the operator, or the attribute.
    Argument,
    Operands,
    Attribute,
    Index,
    Store,
    Call,
    Iteration,
    MixedTuple,
    /// A complex number is stored into an array of real ones.
    Complex,
    /// The function `name` does not get what it needs, which `second.type` says in words.
    Requirement,
    /// `name` calls itself on all paths.
    Recursion,
  };
  Kind kind;
  Span span;
  std::string name;
  Typed first;
  Typed second;
  /// The attributes that it does have.
  std::vector<std::string> members;
  /// What a project would overload to make it work.
  std::string extension;
  bool depends_on_version = false;
};

struct ContainerFault {
  enum class Kind : std::uint8_t {
    Item,
    Key,
    /// A plain list or set as a value of a dict, and anything mutable as a key.
    ForbiddenValue,
    Unhashable,
    TypeBuiltHere,
    DTypeAsType,
  };
  Kind kind;
  Span span;
  Typed container;
  std::string given;
};

/// Host code passes something that Numba has no type for.
struct UntypedArgument {
  enum class Kind : std::uint8_t { Dict, Pandas, MixedList, NestedList };
  Kind kind;
  Span call;
  Span value;
};

/// The arguments of a call do not fit the parameters of a jitted function.
struct BadCall {
  python::BindFailure failure;
  std::string_view function;
  Arity arity;
  std::size_t given;
  std::vector<std::string> parameters;
  Span span;
  Span definition;
};

struct BadOption {
  std::string_view decorator;
  std::string_view name;
  std::vector<std::string> known;
  Span span;
};

struct ClassFault {
  enum class Kind : std::uint8_t {
    NoField,
    NoMember,
    FieldType,
    InitReturns,
    ClassVariable,
    Global
  };
  Kind kind;
  Span span;
  std::string_view type;
  std::string name;
  Span decorator;
  std::vector<std::string> members;
  /// For a field: its type, and what it is given.
  std::string declared;
  std::string given;
};

struct BadIndex {
  enum class Kind : std::uint8_t {
    TooMany,
    PastTuple,
    Unpack,
    OfScalar,
    MethodOfScalar,
    ArrayInElement,
    Float,
    FloatExtent,
    List,
    SeveralArrays,
  };

  Kind kind;
  Span span;
  Typed subject;
  std::int64_t given = 0;
  std::size_t available = 0;
};

struct LooseReshape {
  Span span;
  Span array;
  Layout layout;
  /// It is `a.reshape(...)`, and not `np.reshape(a, ...)`.
  bool is_method;
};

struct BuiltinDType {
  std::string_view builtin;
  std::string_view function;
  Span span;
  /// How `numpy` is spelled here. May be empty.
  std::string numpy;
};

struct UnsupportedCall {
  enum class Kind : std::uint8_t {
    Missing,
    Keyword,
    Position,
    /// `detail` says what the argument is.
    List,
    Argument,
    Operands,
  };

  Kind kind;
  /// Such as `numpy.mean` or `array.tolist`.
  std::string function;
  /// The keyword, the parameters that it does have, or the types of the arguments.
  std::string detail;
  Span span;
  bool is_cuda = false;
  /// Some of the releases that the project may run with accept it.
  bool depends_on_version = false;
  /// A later release that does.
  std::optional<python::Version> supported_since;
};

/// Something that Numba has no type for.
struct ForeignValue {
  enum class Kind : std::uint8_t { Function, Class, Instance, Module, Self };

  Kind kind;
  std::string name;
  Span span;
  Span definition;
  bool is_argument = false;
  std::vector<ProjectFact> unless;
};

struct FrozenUse {
  enum class Kind : std::uint8_t { Store, Assignment, List, Dict, Set, Rebinding };

  Kind kind;
  /// Empty for a store, whose `span` starts with the array.
  std::string_view name;
  Span span;
  /// Where jitted code reads it.
  Span read;
  /// For a rebinding: what compiled the function, and the call that gets the old value.
  Span compiled;
  Span call;
};

struct Construct {
  enum class Kind : std::uint8_t {
    Generator,
    SetComprehension,
    YieldFrom,
    Import,
    Class,
    Delete,
    StarredTarget,
    ExceptClass,
    ExceptName,
    With,
    FormatSpec,
    StringFormat,
    PrintKeyword,
    PrangeStep,
    EscapingClosure,
    /// These are refused in CUDA code only.
    Try,
    Comprehension,
  };

  Kind kind;
  Span span;
};

struct SignatureCount {
  std::string_view function;
  std::size_t types;
  std::size_t parameters;
  Span signature;
  Span definition;
};

/// An argument that no signature takes, or a result that its signature does not give.
struct SignatureMisfit {
  std::string_view function;
  /// Empty for the result.
  std::string_view parameter;
  Typed given;
  std::string declared;
  Span span;
  Span signature;
  std::size_t signatures = 1;
  bool is_omitted = false;
};

struct GufuncFault {
  enum class Kind : std::uint8_t {
    Parameters,
    Types,
    Rank,
    FreeDimension,
    Returns,
    ScalarOutput,
    /// `vectorize` is given the types of arrays.
    ArrayInUfunc,
    Rebound,
    Unwritten
  };

  Kind kind;
  Span span;
  Span decorator;
  /// The parameter, or the dimension.
  std::string name;
  /// What the layout has, and what the function or its types have.
  std::size_t expected = 0;
  std::size_t actual = 0;
};

/// A scalar that outlives the iterations of a `prange`, and is no reduction.
struct CarriedScalar {
  enum class Kind : std::uint8_t { Operator, Form, Mixed, Lost, Read };

  Kind kind;
  std::string_view name;
  Span span;
  /// The other update, or the read after the loop.
  Span other;
  Span loop;
};

struct SerialLoop {
  Span loop;
  Span exit;
};

struct PlainPrange {
  Span loop;
  Span definition;
  ProjectFact unless;
};

struct KernelResult {
  std::string_view kernel;
  Span span;
  bool is_declared = false;
};

struct BadLaunch {
  enum class Kind : std::uint8_t { Unconfigured, Nested, Count, Float, Axes, Threads, Depth };

  Kind kind;
  Span span;
  /// The kernel's name, or the dimension.
  Span subject;
  std::int64_t number = 0;
  Arity arity;
};

struct DeviceAllocation {
  enum class Kind : std::uint8_t { Parameter, Arithmetic, NumpyInteger, Computed, Array, List };

  Kind kind;
  Span span;
};

/// A test for a value that `fastmath` lets the compiler rule out.
struct FoldedTest {
  Span test;
  bool is_for_nan;
  Span decorator;
};

/// `x / a - b` under a test that `a - b` is not zero.
struct MisguardedDivision {
  Span divisor;
  Span tested;
};

} // namespace kernlint::numba
