// What Kokkos code does on a GPU build, for the rules to judge.
#pragma once

#include "analyzer/ir/facts.h"

namespace kernlint::kokkos {

enum class Pattern : std::uint8_t { For, Reduce, Scan };

/// What a dispatch passes to its functor, and what the functor takes.
struct Signature {
  enum class Role : std::uint8_t { Tag, Index, Team, Accumulator, Final };
  struct Passed {
    Role role;
    /// Without `&` and `const`. Empty if it is not known.
    std::string type;
    /// The argument that decides it.
    Span source;
  };
  struct Parameter {
    Span span;
    std::string name;
    std::string spelling;
    std::string type;
    /// The roles that a parameter of this type could have.
    std::vector<Role> roles;
    bool is_generic;
    bool is_optional;
    /// What is written to it reaches the caller.
    bool is_shared;
    bool is_scalar;
    /// It is a `float`, or a shorter real type.
    bool is_short_real = false;
  };
  struct Overload {
    Span span;
    bool is_const;
    std::vector<Parameter> parameters;
  };
  Span dispatch;
  /// Empty for a lambda.
  std::string functor;
  std::vector<Passed> passed;
  std::vector<Overload> overloads;
  /// `overloads` holds only the one that takes what is passed.
  bool is_matched;
  /// Clang chose it. In a template, only the number of parameters was matched.
  bool is_resolved;
};

/// What a body does to one arithmetic accumulator.
struct Reduction {
  enum class Operation : std::uint8_t { Sum, Product, Min, Max, Overwrite, Constant, Other };
  struct Update {
    Operation operation;
    Span span;
    bool is_unconditional;
    /// A floating-point term that need not be whole, and its type.
    Span fraction;
    std::string fraction_type;
  };
  std::string name;
  Span accumulator;
  std::string type;
  bool is_integer;
  std::vector<Update> updates;
  /// The body also reads it in other ways, or hands it on.
  bool has_other_uses;
  /// How partial results are joined. `Other` if that is the user's own business.
  Operation join;
  Span result;
  bool has_reducer;
  bool has_one_iteration;
};

/// What the lambda of a device kernel captures other than by value.
struct Captures {
  struct Item {
    std::string name;
    Span use;
  };
  Span lambda;
  std::vector<Item> references;
  /// The first member that is reached through a captured `this`.
  std::optional<Item> member;
  bool is_method;
};

/// A call that leaves device code.
struct HostCall {
  Span call;
  /// A function, or a class of the standard library.
  std::string name;
  /// None for the standard library.
  Span declaration;
  Span dispatch;
};

struct AllocationInKernel {
  Span call;
  /// Empty for a constructor.
  std::string function;
  Span dispatch;
};

struct Construction {
  Span span;
  std::string type;
  /// For each axis, its extent if the type fixes it.
  std::vector<std::optional<std::int64_t>> fixed;
  std::vector<std::pair<std::optional<std::int64_t>, Span>> given;
  /// Its value type is a class, which may take one more extent for itself.
  bool may_hide_extent;
};

/// `view(...)`.
struct Subscripting {
  Span span;
  std::string name;
  std::string type;
  std::size_t rank;
  std::size_t indices;
  Span origin;
};

enum class Owner : std::uint8_t { Neither, Host, Device };

struct DeepCopy {
  struct End {
    Span span;
    Span origin;
    Shape shape;
    std::string value_type;
    bool is_const;
    std::string layout;
    Owner owner;
  };
  Span call;
  End to;
  End from;
};

/// A load or a store of an element, on the side that does not own the view.
struct ForeignAccess {
  Owner owner;
  Span access;
  bool is_write;
  std::string name;
  Span origin;
  Span dispatch;
  /// The function in which it stands.
  Span function;
  /// If that is for both sides: the call in host code that leads there.
  Span host_call;
};

/// A device kernel reaches host memory through something that is no view.
struct HostPointer {
  enum class Kind : std::uint8_t {
    /// `evidence` allocates it on the host.
    Memory,
    /// At `evidence`, host code follows the same pointer.
    Pointer,
    /// `evidence` declares a member of the functor, which is bound to a host variable.
    Reference,
    /// `use` names a virtual base of the functor.
    VirtualBase,
  };
  Kind kind;
  std::string name;
  Span use;
  Span evidence;
  Span dispatch;
};

/// A range from a positive constant to the size of a view, which nothing has tested.
struct OffsetRange {
  Span policy;
  std::int64_t start;
  Span stop;
};

/// The host uses a view or a variable that the device may still be writing.
struct EarlyUse {
  Span use;
  std::string name;
  Span work;
  /// The function that gets its `data()`, if that is the use.
  std::string function;
};

/// A variable that holds an allocation goes away after `finalize`.
struct LateDestruction {
  std::string name;
  Span variable;
  bool is_view;
  bool is_static;
  Span allocation;
  Span finalize;
  bool is_guard;
};

} // namespace kernlint::kokkos
