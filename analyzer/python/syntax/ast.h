// The syntax tree of a Python module. It follows CPython's `ast`, except that flat source stays
// flat: `a + b - c` is one `Arithmetic` and an `elif` chain is one `If`. So the depth of a tree is
// bounded by the nesting limit, and its users may recurse.
#pragma once

#include "analyzer/source/source_file.h"
#include "analyzer/support/lazy.h"

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kernlint::python {
class Bindings;
struct Changes;
struct ImportPlan;
struct Scope;
} // namespace kernlint::python

namespace kernlint::python::ast {

struct Expr;
struct Stmt;
struct Function;
using Exprs = std::vector<const Expr*>;
using Block = std::vector<const Stmt*>;

// clang-format off
enum class BinaryOp : std::uint8_t {
  Add, Subtract, Multiply, MatMul, Divide, FloorDivide, Modulo, Power,
  ShiftLeft, ShiftRight, BitAnd, BitOr, BitXor,
};
enum class UnaryOp : std::uint8_t { Plus, Minus, Invert, Not };
enum class CompareOp : std::uint8_t {
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, Is, IsNot, In, NotIn,
};
// clang-format on

std::string_view spelling(BinaryOp op);
std::string_view spelling(UnaryOp op);
std::string_view spelling(CompareOp op);

// Expressions.

struct Name {
  /// Interned: within a module, equal names have equal addresses.
  std::string_view id;
  /// For a local variable, its place in `Scope::slots`. `scope_of` sets it: see `slot_of`.
  mutable std::uint32_t slot = 0;
};
struct NoneLiteral {};
struct EllipsisLiteral {};
struct BoolLiteral {
  bool value;
};
struct IntLiteral {
  /// Empty if it needs more than 63 bits.
  std::optional<std::int64_t> value;
};
struct FloatLiteral {
  double value;
  bool imaginary;
};
struct StringLiteral {
  std::string value;
  bool bytes;
};
struct FormattedString {
  /// Literal text, then the `{value}` that follows it, if any.
  struct Part {
    std::string text;
    const Expr* value = nullptr;
    /// No conversion, format specification or `=`.
    bool plain = true;
    Exprs nested;
  };
  std::vector<Part> parts;
};
struct Attribute {
  const Expr* object;
  std::string_view name;
};
struct Subscript {
  const Expr* object;
  const Expr* index;
};
/// Each bound may be null.
struct Slice {
  const Expr* start;
  const Expr* stop;
  const Expr* step;
};
struct Keyword {
  /// Empty for `**value`.
  std::string_view name;
  const Expr* value;
  Span span;
};
struct Call {
  const Expr* callee;
  Exprs arguments;
  std::vector<Keyword> keywords;
};
struct Starred {
  const Expr* value;
};
struct Unary {
  UnaryOp op;
  const Expr* operand;
};
/// Operators of one precedence, applied from the left.
struct Arithmetic {
  struct Step {
    BinaryOp op;
    const Expr* operand;
    /// Where the expression so far ends.
    std::uint32_t end;
  };
  const Expr* first;
  std::vector<Step> steps;
};
struct Logical {
  bool is_and;
  Exprs operands;
};
struct Comparison {
  struct Step {
    CompareOp op;
    const Expr* operand;
  };
  const Expr* first;
  std::vector<Step> steps;
};
struct Conditional {
  const Expr* test;
  const Expr* then;
  const Expr* otherwise;
};
struct Lambda {
  const Function* function;
};
enum class Collection : std::uint8_t { Tuple, List, Set, Dict, Generator };
/// A tuple, list or set display.
struct Display {
  Collection kind;
  Exprs items;
};
struct DictDisplay {
  struct Item {
    /// Null for `**value`.
    const Expr* key;
    const Expr* value;
  };
  std::vector<Item> items;
};
struct Comprehension {
  struct Clause {
    const Expr* target;
    const Expr* iterable;
    Exprs conditions;
  };
  Collection kind;
  /// Only in a dict comprehension.
  const Expr* key;
  const Expr* element;
  std::vector<Clause> clauses;
};
struct Walrus {
  const Expr* target;
  const Expr* value;
};
struct Await {
  const Expr* value;
};
struct Yield {
  /// May be null.
  const Expr* value;
  bool from;
};

struct Expr {
  Span span;
  std::variant<Name, NoneLiteral, EllipsisLiteral, BoolLiteral, IntLiteral, FloatLiteral,
               StringLiteral, FormattedString, Attribute, Subscript, Slice, Call, Starred, Unary,
               Arithmetic, Logical, Comparison, Conditional, Lambda, Display, DictDisplay,
               Comprehension, Walrus, Await, Yield>
      node;

  template <typename Node>
  const Node* as() const {
    return std::get_if<Node>(&node);
  }
};

// Definitions.

struct Parameter {
  enum class Kind : std::uint8_t { PositionalOnly, Ordinary, Star, KeywordOnly, DoubleStar };
  Kind kind = Kind::Ordinary;
  std::string_view name;
  Span span;
  const Expr* annotation = nullptr;
  const Expr* default_value = nullptr;

  bool is_positional() const { return kind <= Kind::Ordinary; }
  bool is_variadic() const { return kind == Kind::Star || kind == Kind::DoubleStar; }
};

/// A `def`, or a lambda, whose body is one `Return`.
struct Function {
  std::string_view name;
  /// The name of a `def`; `lambda` and the parameters of a lambda.
  Span name_span;
  Span span;
  std::vector<Parameter> parameters;
  const Expr* returns = nullptr;
  Exprs decorators;
  Block body;
  bool is_lambda = false;
  bool is_async = false;
  /// For `names/scope.h`, so that all files that use the function share them.
  Lazy<Scope> scope;
  Lazy<Changes> changes;
};

struct Pattern {
  enum class Kind : std::uint8_t { Value, Capture, Star, Sequence, Mapping, Class, Or };
  Kind kind = Kind::Capture;
  /// The value, or the class.
  const Expr* value = nullptr;
  /// The name that it binds, if any.
  std::string_view name;
  /// The attribute, for a keyword of a class pattern.
  std::string_view keyword;
  /// For a mapping, keys and values in turn.
  std::vector<Pattern> children;
};

// Statements.

struct ExprStatement {
  const Expr* value;
};
struct Assign {
  Exprs targets;
  /// Null for a bare annotation.
  const Expr* value;
  const Expr* annotation;
};
struct AugmentedAssign {
  const Expr* target;
  BinaryOp op;
  const Expr* value;
};
struct Return {
  const Expr* value;
};
struct Raise {
  const Expr* exception;
  const Expr* cause;
};
struct Assert {
  const Expr* test;
  const Expr* message;
};
struct Delete {
  Exprs targets;
};
struct Pass {};
struct Break {};
struct Continue {};
struct Declaration {
  /// `global`, else `nonlocal`.
  bool is_global;
  std::vector<std::string_view> names;
};
struct ImportedName {
  /// Dotted in `import a.b`; `*` in a star import.
  std::string name;
  std::string_view alias;
  /// The variable that it binds.
  std::string_view variable;
};
struct Import {
  std::vector<ImportedName> names;
};
struct ImportFrom {
  /// The number of leading dots.
  int level;
  std::string module;
  std::vector<ImportedName> names;
};
struct If {
  struct Arm {
    const Expr* test;
    Block body;
  };
  std::vector<Arm> arms;
  Block otherwise;
};
struct While {
  const Expr* test;
  Block body;
  Block otherwise;
};
struct For {
  const Expr* target;
  const Expr* iterable;
  Block body;
  Block otherwise;
};
struct Try {
  struct Handler {
    const Expr* type;
    std::string_view name;
    Block body;
  };
  Block body;
  std::vector<Handler> handlers;
  Block otherwise;
  Block finally;
};
struct With {
  struct Item {
    const Expr* context;
    const Expr* target;
  };
  std::vector<Item> items;
  Block body;
};
struct Match {
  struct Case {
    Pattern pattern;
    const Expr* guard;
    Block body;
  };
  const Expr* subject;
  std::vector<Case> cases;
};
struct FunctionDef {
  const Function* function;
};
struct ClassDef {
  std::string_view name;
  Exprs bases;
  std::vector<Keyword> keywords;
  Exprs decorators;
  Block body;
};
struct TypeAlias {
  std::string_view name;
  const Expr* value;
};
/// A top-level statement that could not be parsed. Whatever it mentions is unknown after it.
struct Unparsed {
  std::vector<std::string_view> names;
};

struct Stmt {
  Span span;
  std::variant<ExprStatement, Assign, AugmentedAssign, Return, Raise, Assert, Delete, Pass, Break,
               Continue, Declaration, Import, ImportFrom, If, While, For, Try, With, Match,
               FunctionDef, ClassDef, TypeAlias, Unparsed>
      node;

  template <typename Node>
  const Node* as() const {
    return std::get_if<Node>(&node);
  }
};

/// Owns its nodes; names point into the source file.
struct Module {
  const SourceFile* file = nullptr;
  Block body;
  /// Where parsing failed, once for each `Unparsed` statement.
  std::vector<Span> errors;
  std::deque<Expr> expressions;
  std::deque<Stmt> statements;
  std::deque<Function> functions;
  /// For `names/bindings.h` and `names/import_plan.h`.
  Lazy<Bindings> bindings;
  Lazy<ImportPlan> import_plan;
};

} // namespace kernlint::python::ast
