// The translator's state, and its parts. Each construct has a file of free functions.
//
// A Python variable is one C++ variable for each type that it has. Where paths join, it is
// converted to the type that holds all of them, as Numba does. A function is translated again and
// again, until no join has widened.
#pragma once

#include "analyzer/python/names/definition.h"
#include "analyzer/python/names/scope.h"
#include "analyzer/support/text.h"
#include "backends/python/translate.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace kernlint::backends::emit {

namespace ast = python::ast;
using python::Definition;
using python::Meaning;

struct Type {
  // clang-format off
  enum class Kind : std::uint8_t {
    /// These four are known while translating, and take no memory. No code may read a `Clash`.
    None, Text, DType, Clash,
    Number, Array, List, Tuple, Team,
  };
  // clang-format on
  Kind kind = Kind::None;
  DType dtype;
  int rank = 0;
  std::vector<Type> items;
  /// The names of the items, if it is a functor.
  std::vector<std::string> fields;
  /// The type of a list's items, which each `append` may widen.
  DType* element = nullptr;
  /// The inputs that it is computed from; and those that it depends on in any way.
  Sources origins = 0;
  Sources sources = 0;
  /// Those that decide which part of its array a view is.
  Sources placement = 0;

  bool is(Kind other) const { return kind == other; }
  bool is_stored() const { return kind >= Kind::Number; }
  bool operator==(const Type&) const = default;
};
using Kind = Type::Kind;

/// An expression. Its code holds no statement, and may be repeated.
struct Term {
  std::string code;
  Type type;
  std::optional<std::int64_t> constant;
  /// Of a tuple that is spelled out. Of an array that is stored to, the mask that picks elements.
  std::vector<Term> items;
  /// It is an accumulator, which a callee may change.
  bool is_reference = false;
};
using Terms = std::vector<Term>;

struct Variable {
  Type type;
  /// Which of the scopes declares it.
  std::uint32_t scope = 0;
  std::optional<std::int64_t> constant;
};
using Variables = std::map<std::string_view, Variable>;

/// A function, or a lambda in it.
struct Scope {
  std::uint32_t id = 0;
  python::Names owned;
  /// By the C++ name.
  std::map<std::string, std::string> declarations;
};

/// Where paths meet: after a statement, or at the head of a loop.
struct Join {
  const ast::Stmt* statement;
  bool is_head = false;
  auto operator<=>(const Join&) const = default;
};

struct Function {
  const Definition& definition;
  /// These two last from pass to pass.
  std::map<Join, Variables> joins;
  std::optional<Type> result;

  std::string code;
  std::vector<Scope> scopes;
  Variables variables;
  std::map<std::string_view, const ast::Function*> nested;
  std::vector<const ast::Stmt*> loops;
  bool is_reachable = true;
  /// What decides whether this place is reached.
  Sources guard = 0;
};

struct Instance {
  std::string name;
  /// Absent while it is being translated.
  std::optional<Type> result;
};

struct Context {
  enum class Language : std::uint8_t { Numba, NumbaCuda, PyKokkos };
  Language language;
  std::vector<ir::Input>& inputs;
  /// The inputs whose rank, and whose dtype, are guesses.
  Sources guessed_ranks = 0;
  Sources guessed_dtypes = 0;
  /// By input: the extents that the analysis has for the axes that it may get.
  std::vector<Shape> extents;

  Translation result;
  std::string structures;
  std::map<std::string, std::string> structure_names;
  std::map<std::pair<const Definition*, std::string>, Instance> instances;
  std::map<const ast::Expr*, DType> lists;
  Function* function = nullptr;
  Span statement;
  bool in_parallel_loop = false;
  std::size_t changes = 0;
  std::size_t names = 0;

  bool is_pykokkos() const { return language == Language::PyKokkos; }
};

/// Thrown for what has no translation, and once a guess has been changed.
struct Opaque {
  Span span;
  std::string what;
};
struct NewGuess {};

/// A call's arguments, not yet translated.
struct Call {
  const ast::Call& node;
  Span span;
  /// The qualified name of a library's function, or the name of a method.
  std::string_view name;
  /// A method's object, which counts as the first argument. May be null.
  const ast::Expr* object = nullptr;

  std::size_t size() const { return node.arguments.size() + (object ? 1 : 0); }
  /// May be null.
  const ast::Expr* find(std::size_t position, std::string_view keyword = {}) const;
  const ast::Expr& at(std::size_t position, std::string_view keyword = {}) const;
  /// It is opaque if it has more arguments, or other keywords.
  void allow(std::size_t count, std::string_view keywords = {}) const;
};

// types.cpp

[[noreturn]] void opaque(Span span, std::string what = {});
Type number_type(DType dtype, const Type& from = {});
Type array_type(DType dtype, int rank, const Type& from = {});
/// Adds the origins and the sources of `from`.
void depend(Type& type, const Type& from);
std::string spelling(Context& cx, const Type& type);
Type unify(const Type& left, const Type& right);
Term boolean(bool value);
Term integer(const Context& cx, std::int64_t value);
Term tuple(Context& cx, Terms items);
Term item_of(const Term& tuple, std::size_t position);
/// The items of a tuple, or else the term itself.
Terms items_of(const Term& term);
Term convert(Context& cx, const Term& term, const Type& type, Span span);
/// Of a number.
std::string cast(const Term& term, DType dtype);

/// Each gives the term as what it names. It changes a guess if that helps, or is opaque.
Term as_number(const Term& term, Span span);
Term as_integer(Context& cx, const Term& term, Span span);
Term as_array(Context& cx, const Term& term, int least_rank, Span span);
void guess_integers(Context& cx, const Type& type);

// variables.cpp

/// Adds a line of code, which counts as the current statement's.
void emit(Context& cx, std::string_view line);
std::string new_name(Context& cx, std::string_view stem);
/// Evaluates the term once, here.
Term pin(Context& cx, const Term& term);
std::string name_of(Context& cx, std::string_view name, const Variable& variable);
std::optional<Term> read_variable(Context& cx, std::string_view name, Span span);
void write_variable(Context& cx, std::string_view name, Term value, Span span);
/// `name` stands for the C++ reference `code` from here on.
void bind_reference(Context& cx, std::string_view name, const Type& type, const std::string& code);
void flow_into(Context& cx, Join join);
void resume_at(Context& cx, Join join);
/// The code that `body` emits, after the declarations of the names that it owns.
std::string in_scope(Context& cx, std::uint32_t id, python::Names owned,
                     llvm::function_ref<void()> body);

// statements.cpp, loops.cpp

void emit_block(Context& cx, const ast::Block& block);
void assign(Context& cx, const ast::Expr& target, const Term& value);
void emit_return(Context& cx, const Term& value, Span span);
void emit_for(Context& cx, const ast::Stmt& stmt, const ast::For& loop);
void emit_while(Context& cx, const ast::Stmt& stmt, const ast::While& loop);
void emit_jump(Context& cx, bool is_break);

// expressions.cpp

Term term_for(Context& cx, const ast::Expr& expr);
/// As a `bool`.
Term truth_of(Context& cx, const ast::Expr& expr);
/// Null if the expression is no name from outside the function.
const Meaning* meaning_of(const Context& cx, const ast::Expr& expr);
Term term_for(Context& cx, const Meaning& meaning, Span span);
/// Of a call of a library's function, or empty.
std::string_view callee_name(const Context& cx, const ast::Expr& expr);

// operators.cpp

Term binary(Context& cx, ast::BinaryOp op, const Term& left, const Term& right, Span span);
Term unary(Context& cx, ast::UnaryOp op, const Term& operand, Span span);
Term compare(Context& cx, ast::CompareOp op, const Term& left, const Term& right, Span span);
/// `code` gives the result for numbers. If an operand is an array, it is applied to each element.
Term elementwise(Context& cx, Terms operands, DType dtype, Span span,
                 llvm::function_ref<std::string(const Terms&)> code);

// subscripts.cpp

/// An element's code can be assigned to.
Term subscript(Context& cx, const Term& object, const Terms& indices, bool is_store, Span span);
Term subscript(Context& cx, const ast::Subscript& node, bool is_store, Span span);
void store(Context& cx, const Term& target, const Term& value, Span span);
/// Gives the old value. `update` is such as `add`.
Term atomic(Context& cx, std::string_view update, const Call& call);

// calls.cpp

Term call(Context& cx, const ast::Call& node, Span span);
/// An argument that is null stands for the default.
Term call(Context& cx, const Definition& callee, std::vector<std::optional<Term>> arguments,
          Span span);

// numbers.cpp, state.cpp, numpy.cpp, pykokkos.cpp, cuda.cpp: each gives nothing for a name that it
// lacks.

std::optional<Term> call_scalar_function(Context& cx, const Call& call);
std::optional<Term> call_with_state(Context& cx, const Call& call);
std::optional<Term> call_array_function(Context& cx, const Call& call);
std::optional<Term> array_attribute(Context& cx, const Term& object, std::string_view name,
                                    Span span);
Term matrix_product(Context& cx, const Term& left, const Term& right, Span span);
DType dtype_argument(Context& cx, const ast::Expr& expr);
std::optional<Term> call_pykokkos(Context& cx, const Call& call);
/// What an annotation declares, or nothing. `expr` may be null.
std::optional<Type> declared_type(const Definition& definition, const ast::Expr* expr);
bool is_accumulator(const Definition& definition, const ast::Parameter& parameter);
std::optional<Term> call_cuda(Context& cx, const Call& call);
std::optional<Term> cuda_variable(std::string_view qualified);

} // namespace kernlint::backends::emit
