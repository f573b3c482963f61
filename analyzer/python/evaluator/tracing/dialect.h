// How a kernel language departs from the Python that it is written in.
#pragma once

#include "analyzer/python/evaluator/arrays/misfit.h"
#include "analyzer/python/evaluator/values/value.h"

namespace kernlint::python {

/// Something that the kernel did, shown to its dialect afterwards.
struct Event {
  enum class Kind : std::uint8_t {
    /// An operator or a ufunc.
    Elementwise,
    /// `target op= value`, on an array.
    InPlace,
    /// The operands are the array, the subscript and the value. For a framework's own reference,
    /// the result is like the part that is stored to.
    Store,
    /// The operands are the array and the subscript.
    Subscript,
    /// A library's function, or a method or attribute of an array, which is then the first operand.
    Function,
    /// An attribute of an array that has no model.
    Attribute,
    /// Python needs the truth of the operand, for the keyword `name`. With the name `index`, it
    /// needs it as the subscript of the second operand: a tuple, a list or a dict.
    Concrete,
    /// The operand is unpacked into as many names as the result says, with no star among them.
    Unpack,
    /// A call of something outside the project that has no model. `name` is its qualified name,
    /// and the operands are its positional arguments.
    Foreign,
  };
  Kind kind;
  /// The operator, or the last part of the function's name.
  std::string_view name;
  Values operands;
  Value result;
  Span span;
  /// The call of a library's function, with its qualified name and its keywords. May be null.
  const Call* call = nullptr;
  /// Why the array library refuses it. May be null.
  const Misfit* misfit = nullptr;
};

/// Whether evaluation is inside a kernel whose dialect `is_compiled`.
bool in_compiled_code(const Context& cx);

/// Notes what the event says of its result, and shows it to the dialect, if there is one.
void announce(Context& cx, Event event);
/// The operation at `misfit.span`, which is yet to be announced, cannot succeed.
void refuse(Context& cx, Misfit misfit);

/// One side of an arithmetic operator.
struct Operand {
  DType dtype;
  Backend backend = Backend::Unknown;
  bool is_array = false;
  /// Its rank is not known, and may be 0.
  bool may_be_scalar = false;
};

class Dialect {
public:
  virtual ~Dialect() = default;

  /// Whether loops and branches become machine code. Otherwise Python runs them while tracing.
  virtual bool is_compiled() const { return false; }
  /// Whether `//` and `%` are C's.
  virtual bool truncates() const { return false; }
  /// The type of `left op right`, if it is not the array library's.
  virtual std::optional<DType> promote(ast::BinaryOp /*op*/, Operand /*left*/,
                                       Operand /*right*/) const {
    return std::nullopt;
  }
  /// The type of a literal, of which `python` is Python's.
  virtual DType converted(DType python) const { return python; }
  /// The same for `int(x)` or `float(x)`, where `x` has the type `source`.
  virtual DType converted_from(DType python, DType /*source*/) const { return converted(python); }
  /// What the kernel sees of a variable of `owner`, which is not the running function's frame.
  virtual Value outer_variable(Context& /*cx*/, const Frame& /*owner*/, std::string_view /*name*/,
                               Value value, Span /*span*/) {
    return value;
  }
  /// What a variable that `loop` assigns holds at its head, or null.
  virtual Value loop_variable(Context& /*cx*/, const ast::Stmt& /*loop*/,
                              std::string_view /*name*/) {
    return {};
  }
  /// What a local holds once `value` is assigned to it. `annotation` may be null.
  virtual Value assigned(Context& /*cx*/, std::string_view /*name*/,
                         const ast::Expr* /*annotation*/, Value value) {
    return value;
  }
  /// The meaning of a name that nothing binds, or null.
  virtual Value free_name(Context& /*cx*/, std::string_view /*name*/) { return {}; }
  /// Whether calls of plain Python functions of the project run as part of the kernel.
  virtual bool follows_plain_functions() const { return true; }
  /// What `kernlint kernels -v` shows of a local, if that is more than its shape and dtype.
  virtual std::string describe_local(Context& /*cx*/, Span /*target*/, Value /*value*/) {
    return {};
  }
  /// A language whose values are not Python's takes over the statements and expressions that it has
  /// a meaning for. For the others these give false, and null.
  virtual bool take_statement(const ast::Stmt& /*stmt*/) { return false; }
  virtual Value take_expression(const ast::Expr& /*expr*/) { return {}; }
  /// `object.name`, and `object[index]`. `plain` gives what Python would make of them. All three
  /// results may be null.
  virtual Value attribute(Context& /*cx*/, Value /*object*/, std::string_view /*name*/,
                          Span /*span*/, llvm::function_ref<Value()> plain) {
    return plain();
  }
  virtual Value item(Context& /*cx*/, Value /*object*/, Value /*index*/, Span /*span*/,
                     llvm::function_ref<Value()> plain) {
    return plain();
  }
  /// `object[index] = value` is about to run, on any kind of object.
  virtual void before_store(Context& /*cx*/, Value /*object*/, Value /*index*/, Value /*value*/,
                            Span /*span*/) {}
  /// Something that is no function, such as a number or an array, is about to be called.
  virtual void before_call_of_data(Context& /*cx*/, Value /*callee*/, Span /*span*/) {}

  virtual void observe(Context& /*cx*/, const Event& /*event*/) {}
};

} // namespace kernlint::python
