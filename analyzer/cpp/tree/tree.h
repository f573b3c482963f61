// The typed tree: what Clang made of one translation unit, as plain data that names no framework.
//
// Items live in vectors and are named by their index; index 0 of each vector stands for "none".
// Whatever rests on a name that Clang could not resolve has the unknown type, never Clang's guess.
#pragma once

#include "analyzer/cpp/tree/listing.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kernlint::cpp {

enum class TypeId : std::uint32_t { None };
enum class RecordId : std::uint32_t { None };
enum class VariableId : std::uint32_t { None };
enum class FunctionId : std::uint32_t { None };
enum class NodeId : std::uint32_t { None };

/// The bytes `[begin, end)` of one of `Tree::files`. What a macro's body spells stands at its use.
struct Range {
  std::uint32_t file = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  explicit operator bool() const { return file != 0; }
  bool contains(Range other) const {
    return file == other.file && begin <= other.begin && other.end <= end;
  }
  auto operator<=>(const Range&) const = default;
};

/// Whose header declares something. Only the user's have ranges.
enum class Origin : std::uint8_t { User, Model, System };

/// An `annotate` attribute, which is what the models make of `__device__` and its kin.
struct Mark {
  std::string name;
  /// Its first argument, if that is a constant.
  std::optional<std::int64_t> value;
};

struct Type {
  // clang-format off
  enum class Kind : std::uint8_t {
    Unknown, Void, Bool, Integer, Enum, Float, Pointer, Reference, Array, Record,
    /// A template's type parameter, whose position is `count`.
    Parameter,
    /// A template argument that is the integer `count`.
    Constant,
  };
  // clang-format on
  /// The `count` of an array such as `extern float a[]`.
  static constexpr std::int64_t no_length = -1;
  /// The `count` of an array whose length depends on a template's argument or on a variable.
  static constexpr std::int64_t unknown_length = -2;

  Kind kind = Kind::Unknown;
  bool is_const = false;
  bool is_volatile = false;
  bool is_signed = false;
  /// 0 if it is not known.
  std::int64_t bytes = 0;
  TypeId element = {};
  /// The length of an array.
  std::int64_t count = no_length;
  /// In a template, the expression for that length.
  NodeId length = {};
  RecordId record = {};
  /// The same type without `const`.
  TypeId plain = {};
  std::string spelling;
};

/// A class, or the closure type of a lambda.
struct Record {
  struct Alias {
    std::string name;
    TypeId type;
  };
  /// Qualified, with no template arguments and no inline namespaces.
  std::string name;
  Range range;
  Origin origin = Origin::User;
  bool is_lambda = false;
  bool is_union = false;
  /// It may have members and bases that Clang could not read, or that a template has yet to give.
  bool is_open = false;
  /// Where its first virtual base is named, if it has one.
  Range virtual_base;
  /// Its template arguments, with packs spread.
  std::vector<TypeId> arguments;
  std::vector<TypeId> bases;
  std::vector<Alias> aliases;
  std::vector<VariableId> fields;
  std::vector<std::string> method_names;
  /// What a look-up of `operator()` finds in the class itself.
  std::vector<FunctionId> call_operators;
  /// None unless the user wrote one.
  FunctionId destructor = {};
};

struct Variable {
  /// A `Constant` is a parameter of a template, such as the `N` of `template <int N>`.
  enum class Storage : std::uint8_t { Local, Parameter, Field, StaticLocal, Global, Constant };
  std::string name;
  /// Of its name.
  Range range;
  Origin origin = Origin::User;
  Storage storage = Storage::Local;
  TypeId type = {};
  /// Other translation units can name it.
  bool is_external = false;
  /// A parameter with a default, or a pack.
  bool is_optional = false;
  std::vector<Mark> marks;
  NodeId initializer = {};
};

struct Function {
  enum class Kind : std::uint8_t { Free, Method, Constructor, Copy, Destructor, Lambda };
  /// Qualified, with no template arguments and no inline namespaces.
  std::string name;
  /// Of its name, in its definition if there is one. A template and its instances share it.
  Range range;
  /// Of the whole definition or declaration.
  Range extent;
  Range result_range;
  /// Where a template was first asked for this instance.
  Range instantiated_at;
  Origin origin = Origin::User;
  Kind kind = Kind::Free;
  bool is_const = false;
  bool is_constexpr = false;
  bool is_virtual = false;
  bool is_noreturn = false;
  /// The compiler supplies its body.
  bool is_implicit = false;
  /// It is a template, or stands in one, and has no arguments put in.
  bool is_dependent = false;
  /// Clang could not read its declaration, or could not instantiate it.
  bool is_damaged = false;
  /// One of the user's macros stands before its name, and may be a mark in another build.
  bool has_macro = false;
  /// It stands in a header that another unit checks, so it runs only where this one calls it.
  bool is_borrowed = false;
  RecordId owner = {};
  TypeId result = {};
  std::vector<VariableId> parameters;
  std::vector<TypeId> arguments;
  std::vector<Mark> marks;
  NodeId body = {};
  /// The template that Clang could not make this instance of, and its parameters that are
  /// constants, by their positions in `arguments`.
  FunctionId pattern = {};
  std::vector<VariableId> constants;
  /// How other code can name it, with its template arguments. See `Request::with_listing`.
  std::string spelling;
};

/// An expression or a statement. Each kind lists its children; a missing one is `NodeId::None`.
struct Node {
  enum class Kind : std::uint8_t {
    /// Any expression that is not understood. Its children may be read or written.
    Unknown,
    /// A number, or a string in `text`.
    Literal,
    Null,
    Variable,
    Function,
    This,
    /// object. `text` is the name of a member that only an instantiation can resolve.
    Member,
    /// pointer or array, index
    Subscript,
    Dereference,
    AddressOf,
    /// `text` is the operator of this and the next three kinds.
    Unary,
    Binary,
    /// target, value. `text` is empty for `=`, and `+` for `+=`.
    Assign,
    /// target. `flag`: postfix.
    Increment,
    /// condition, then, otherwise
    Conditional,
    /// operand. `flag`: the user wrote it.
    Cast,
    /// The operand, if it is an expression. It is never evaluated.
    SizeOf,
    /// Arguments. `flag`: the object comes first. Where the callee is not resolved, `text` is its
    /// name, `candidates` its overloads, and `constant` the number of explicit template arguments.
    Call,
    /// call, then the operands of `<<<>>>`
    Launch,
    /// Arguments. `function` is the constructor, if it is known.
    Construct,
    /// Items, or an `Initialize` for each base and field.
    List,
    /// value. `variable` is the field, or none for a base.
    Initialize,
    /// A `Capture` for each. `text` is the default: `=`, `&` or empty.
    Lambda,
    /// `variable`, or `this` if there is none. `flag`: by reference.
    Capture,
    /// count, initializer. `flag`: the standard allocator gives the memory.
    New,
    Throw,

    Block,
    Declare,
    /// condition, then, otherwise. `flag`: `if constexpr`.
    If,
    /// start, condition, step, body. `flag`: `do`.
    Loop,
    /// range, body
    ForEach,
    /// value, then the statements of its body, among which stand its `Case`s
    Switch,
    /// `flag`: `default`.
    Case,
    Break,
    Continue,
    /// value
    Return,
    Goto,
    Label,
    /// body, handlers
    Try,
    /// Text of which Clang kept nothing.
    Lost,
  };
  /// What the code around an expression can do to the object that it names.
  enum class Use : std::uint8_t { Value, ConstReference, Reference };

  Kind kind = Kind::Unknown;
  Use use = Use::Value;
  bool flag = false;
  /// A call gives a reference.
  bool is_lvalue = false;
  /// It holds something that Clang could not resolve.
  bool is_damaged = false;
  TypeId type = {};
  Range range;
  VariableId variable = {};
  FunctionId function = {};
  /// The value, where Clang knows it and the children do not show it.
  std::optional<std::int64_t> constant;
  std::optional<double> real;
  std::string text;
  std::vector<NodeId> children;
  std::vector<FunctionId> candidates;
};

/// One of Clang's errors.
struct Problem {
  // clang-format off
  enum class Kind : std::uint8_t {
    Other, UnknownName, UnknownType, NoMatchingCall, WriteToConst, BadOperands, Redefinition,
    TooDeep, Syntax,
  };
  // clang-format on
  Kind kind = Kind::Other;
  /// The nearest place in the user's files.
  Range range;
  std::string message;
  /// Which of `Request::instantiations` led to it.
  std::optional<std::int64_t> instantiation;
  /// The name that is not known or is defined twice, and the namespace that lacks it, if any.
  std::string name;
  std::string scope;
  /// It arose while Clang read a header that another unit checks.
  bool is_borrowed = false;

  bool is_unknown_name() const { return kind == Kind::UnknownName || kind == Kind::UnknownType; }
};

/// A call of a function by name, with a number of arguments that none of its overloads takes.
struct Miscount {
  Range call;
  /// Qualified.
  std::string name;
  std::size_t given = 0;
  /// The nearest number that an overload takes.
  std::size_t taken = 0;
  /// That overload. None for a function of the standard library.
  Range declaration;
};

/// A template argument that is written as `long`. In a `Type`, that is the same as `int64_t`.
struct LongArgument {
  /// The template's name, unqualified.
  std::string of;
  Range range;
};

struct Include {
  std::string name;
  Range range;
  bool is_found = false;
};

struct Tree {
  /// Why there is nothing else, or empty.
  std::string failure;
  /// The absolute paths of the user's files that were read.
  std::vector<std::string> files{1};
  std::vector<Type> types{1};
  std::vector<Record> records{1};
  std::vector<Variable> variables{1};
  std::vector<Function> functions{1};
  std::vector<Node> nodes{1};
  std::vector<Problem> problems;
  std::vector<Miscount> miscounts;
  std::vector<LongArgument> long_arguments;
  /// Those in the user's files.
  std::vector<Include> includes;
  /// The files that were included, or looked for in vain, apart from what the prelude includes.
  std::vector<std::string> inputs;
  /// What `#if` left out, from the directive on.
  std::vector<Range> inactive;
  /// What each of `Request::instantiations` gave, or none.
  std::vector<FunctionId> instantiations;
  Listing listing;

  const Type& operator[](TypeId id) const { return types[static_cast<std::size_t>(id)]; }
  const Record& operator[](RecordId id) const { return records[static_cast<std::size_t>(id)]; }
  const Node& operator[](NodeId id) const { return nodes[static_cast<std::size_t>(id)]; }
  const Variable& operator[](VariableId id) const {
    return variables[static_cast<std::size_t>(id)];
  }
  const Function& operator[](FunctionId id) const {
    return functions[static_cast<std::size_t>(id)];
  }
};

} // namespace kernlint::cpp
