// Numba. A jitted function is evaluated twice for each set of argument types, as Numba treats it:
// types by a fixpoint over the control-flow graph, then shapes and the kernel IR, in source order.
#pragma once

#include "analyzer/python/flow/graph.h"
#include "analyzer/python/library/models.h"

namespace kernlint::numba {

using namespace python;

void add_models(Library& library);

/// All that Numba knows of a value when it compiles.
struct Type {
  enum class Kind : std::uint8_t { Unknown, None, Scalar, Array, Tuple, Constant };
  Kind kind = Kind::Unknown;
  DType dtype;
  std::optional<std::size_t> rank;
  std::vector<Type> items;
  /// A function or a dtype, each of which has a type of its own.
  Data* constant = nullptr;

  bool operator==(const Type&) const = default;
};
using Types = std::map<std::string_view, Type>;

// types.cpp

Type type_of(Context& cx, Value value);
/// Any value of that type. Its extents are named after `name`.
Value value_of(Context& cx, const Type& type, std::string_view name, Span span);
/// The type at a join. Unknown where Numba would refuse, or make an optional type.
Type unify(const Type& left, const Type& right);

/// What both passes share.
class Compiled : public Dialect {
public:
  bool is_compiled() const override { return true; }
  bool follows_plain_functions() const override { return false; }
  std::optional<DType> promote(ast::BinaryOp op, Operand left, Operand right) const override;
};

// signatures.cpp

void add_types(Library& library);
/// The parameter types of each signature in what a decorator was given.
std::vector<std::vector<Type>> signatures_in(Context& cx, Value value);

// typing.cpp

/// A function as typed for one set of argument types.
struct Typing {
  std::vector<Type> arguments;
  Type result;
  /// The types of the variables at the head of each loop.
  std::map<const ast::Stmt*, Types> loops;
  /// By block: whether control can reach it, once constant tests are decided.
  std::vector<bool> reached;
};
const flow::Graph& graph_for(Context& cx, const ast::Function& function);
const Typing& infer_types(Context& cx, const Function& function,
                          const std::vector<Type>& arguments);
/// Records a fact that holds as soon as the code at `place` is compiled, whether or not it runs.
void record_typed(Context& cx, Span place, std::any fact, std::string detail = {});
/// Whether the types of a caller are being inferred.
bool is_inferring(const Context& cx);

// sweeps.cpp

/// Follows Numba's sweeps over the function, and records what gets its type late or never.
void record_late_types(Context& cx, const Function& function, const Typing& typing);

// dispatcher.cpp

struct Options {
  enum class Kind : std::uint8_t {
    Function,
    /// `register_jitable`, which host code runs as plain Python.
    Helper,
    /// Host code calls it with other arguments than its body gets: ufuncs, stencils, callbacks.
    Wrapped,
    Cuda,
  };
  Kind kind = Kind::Function;
  /// Known to be set.
  bool is_parallel = false;
  /// It may be inlined before its caller is typed.
  bool may_inline = false;
  bool is_inlined = false;
  /// `locals=` may give any variable its type.
  bool declares_locals = false;
  std::vector<std::vector<Type>> signatures;
};
void add_decorators(Library& library);
/// The options of a jitted function, or null for any other value.
const Options* options_of(Value value);

// promotion.cpp has `Compiled::promote`.

// support.cpp

/// Records what the event asks of Numba's NumPy, as types are checked.
void record_support(Context& cx, const Event& event, bool is_cuda);

// intrinsics.cpp

void add_intrinsics(Library& library);

// cuda.cpp

/// `kernel[grid, block]`. An extent that is not known is unknown.
struct Configuration {
  Shape grid{Size::unknown(), Size::unknown(), Size::unknown()};
  Shape block = grid;
};
Configuration read_configuration(Context& cx, Value index);
/// Gives the kernel that is being traced its ids.
void define_ids(Context& cx, Configuration configuration, ir::Kernel& kernel);
void add_cuda(Library& library);

} // namespace kernlint::numba
