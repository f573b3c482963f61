// Questions about the typed tree that need no evaluation.
#pragma once

#include "analyzer/cpp/tree/tree.h"
#include "analyzer/ir/facts.h"
#include "analyzer/ir/foreign_call.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace kernlint::cpp {

/// Code of which Clang made no tree, so that only the names in it are known. It may do anything
/// with them.
struct Unparsed {
  enum class Kind : std::uint8_t {
    /// The text of a `Lost` node.
    Lost,
    /// What `#if` left out, and one `#define` in that.
    Inactive,
    InactiveMacro,
    Pragma,
  };
  Kind kind;
  Range range;
  std::set<std::string_view> names;
  /// It has an `#include`, which may declare any other name.
  bool has_include = false;

  /// Whether it has one of the space-separated `words`.
  bool has_any(std::string_view words) const;
};

/// A tree with the texts that its ranges point into.
struct Unit : Tree {
  /// One for each of `files`; null for one that cannot be read.
  std::vector<const SourceFile*> sources;
  /// The file that was parsed.
  const SourceFile* main = nullptr;
  /// What code in another language wants of it. Those with an instance go with `instantiations`.
  std::vector<ir::Demand> demands;
  std::vector<ir::ForeignCall> foreign_calls;
  /// The expression that makes each closure type.
  std::map<RecordId, NodeId> lambdas;
  std::vector<Unparsed> unparsed;
  /// The frameworks whose models it was parsed with.
  std::vector<std::string_view> frameworks;
  /// The unqualified names of the functions that the project binds for Python.
  std::set<std::string> bound_functions;
  /// The devices that it is for, such as `sm_90`, if they are known.
  std::vector<std::string> targets;

  Span span(Range range) const;
  Span span(const Node& node) const { return span(node.range); }
  /// The place of `name` at the end of `whole`, as `x` is in `a.x`. None if a macro spells it.
  static Span name_ending(Span whole, std::string_view name);
  /// The child at `index`, or the empty node.
  const Node& child(const Node& node, std::size_t index) const {
    return (*this)[index < node.children.size() ? node.children[index] : NodeId::None];
  }
  bool is_empty(const Node& node) const { return &node == nodes.data(); }
};

// Walks

/// Visits `node` and, wherever `visit` gives true, its parts: children, the initializer of a
/// declaration, and the body of a lambda.
void walk(const Unit& unit, const Node& node, llvm::function_ref<bool(const Node&)> visit);
bool contains(const Unit& unit, const Node& node, llvm::function_ref<bool(const Node&)> test);
bool mentions(const Unit& unit, const Node& node, VariableId variable);
void for_each_function(const Unit& unit,
                       llvm::function_ref<void(FunctionId, const Function&)> visit);

// Expressions

/// Past the conversions that the compiler added.
const Node& as_written(const Unit& unit, const Node& node);
/// Whether it only passes on the truth of its operands, as `!` and `&&` do.
bool is_connective(const Node& node);
bool is_variable(const Unit& unit, const Node& node, VariableId variable);
/// `left - right`, if they are one expression but for constants that are added or subtracted.
std::optional<std::int64_t> constant_difference(const Unit& unit, const Node& left,
                                                const Node& right);
/// Whether it holds a `throw`, or a call that does not return.
bool may_fail(const Unit& unit, const Node& node);
/// The qualified name of what a call calls, resolved or not.
std::string_view callee_name(const Unit& unit, const Node& call);
/// What follows the last `::`.
std::string_view short_name(std::string_view qualified);
/// Whether a floating-point expression in `body` can only be a whole number, as `ceil(x)` is. It
/// may rely on an assumption, so ask only where a fraction would be a fault.
bool is_whole(const Unit& unit, const Node& expression, const Node& body);

/// The `return` statements of the function itself whose operand is known not to be `void`.
std::vector<const Node*> returns_with_values(const Unit& unit, const Function& function);
const Type& returned_type(const Unit& unit, const Node& statement);

struct Capture {
  /// None for `this`.
  VariableId variable;
  bool is_reference;
  /// Its first use in the body, or else its place in the list.
  Range range;
};
/// In a template Clang lists only the captures that are spelled out. This adds the others.
std::vector<Capture> captures_of(const Unit& unit, const Node& lambda);

// Declarations

const Mark* find_mark(const std::vector<Mark>& marks, std::string_view name);
/// Clang's first error in `range`.
const Problem* first_problem(const Unit& unit, Range range);

// Types

/// Without `&` and `const`.
const Type& plain(const Unit& unit, TypeId type);
/// The empty record unless it is a class.
const Record& record_of(const Unit& unit, TypeId type);
/// The class or the first of its bases for which `test` holds, or null.
const Record* find_in_bases(const Unit& unit, const Record& record,
                            llvm::function_ref<bool(const Record&)> test);
/// A member type, own or inherited.
TypeId alias_of(const Unit& unit, TypeId type, std::string_view name);
/// What an array or a pointer holds, past all array levels.
const Type& element_of(const Unit& unit, TypeId type);
DType dtype_of(const Type& type);
bool is_integral(const Type& type);
bool is_arithmetic(const Type& type);
/// A float of 8 or 16 bits, which a framework declares as a class.
bool is_small_float(const Unit& unit, TypeId type);

} // namespace kernlint::cpp
