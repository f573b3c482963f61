// What Numba refuses, found while a function is defined, typed or called. The facts are those of
// `faults.h`.
#pragma once

#include "analyzer/frameworks/numba/faults.h"
#include "analyzer/frameworks/numba/numba.h"

namespace kernlint::numba {

// indices.cpp, numpy.cpp: each is shown the events of a function that is being typed.

void check_indices(Context& cx, const Event& event);
void check_numpy(Context& cx, const Event& event, bool is_cuda);
/// Whether `place` is that of a subscript in the running function.
bool is_subscript_at(const Context& cx, Span place);
/// Whether NumPy's arrays have an attribute of that name.
bool is_array_attribute(std::string_view name);
bool is_array_with_axes(Context& cx, Value value);
/// An array of rank 0 has these methods, but a subscript gives a plain number, which lacks them.
inline constexpr std::string_view rank_zero_methods = "sum mean min max copy astype reshape";

// operations.cpp: what `types.txt` refuses.

void check_operation(Context& cx, const Event& event);
/// Gives whether the attribute may exist.
bool check_attribute(Context& cx, Value object, std::string_view name, Span span);
void check_index(Context& cx, Value object, Value index, Span span);
void check_item_store(Context& cx, Value object, Span span);
void check_callee(Context& cx, Value callee, Span span);
void check_iterable(Context& cx, Value iterable, const ast::Expr& expr);

// special_arguments.cpp: what single functions ask beyond the sorts of their arguments.

void check_special_arguments(Context& cx, const Call& call);

// arguments.cpp

void add_foreign_types(Library& library);
/// Whether it is a Python dict, or a tuple or a list with one in it.
bool holds_dict(Context& cx, Value value);
/// Host code passes these to a function with no signature.
void check_argument_types(Context& cx, const Call& call);
void note_bad_call(Context& cx, const Jitted& jitted, const Call& call, const BindFailure& failure);

// globals.cpp

/// What jitted code sees of a global or a closure variable. `is_own` unless another module has it.
Value frozen(Context& cx, const Jitted& jitted, std::string_view name, bool is_own, Value value,
             Span span);
/// Stores into what is frozen, and calls into modules that Numba does not know.
void check_globals(Context& cx, const Event& event);
/// Host code passes these to a jitted function.
void check_foreign_arguments(Context& cx, const Values& arguments, Span call);
void check_method(Context& cx, const Jitted& jitted);
/// A function with signatures is compiled where it is defined.
void take_snapshot(Context& cx, Jitted& jitted);
/// The globals that such a function reads must be defined by then.
void check_early_names(Context& cx, const Typing& typing);
/// Host code calls the function, which is compiled now unless it has been.
void check_snapshot(Context& cx, Jitted& jitted, const Typing& typing, Span call);

// options.cpp

/// `call` is that of a decorator.
void check_options(Context& cx, Options::Kind kind, const Call& call);

// syntax.cpp

void check_syntax(Context& cx, const Typing& typing);

// fastmath.cpp, divisions.cpp: code that compiles, and does not do what it says.

void check_fastmath(Context& cx, const Jitted& jitted);
void check_divisions(Context& cx, const ast::Function& function);

// signatures.cpp, gufuncs.cpp

void check_definition(Context& cx, const Jitted& jitted);
/// Whether that parameter of a gufunc is an output that Numba allocates. With no signatures,
/// callers must pass it.
bool is_allocated_output(const Jitted& jitted, std::size_t parameter);
void check_gufunc(Context& cx, const Jitted& jitted);
/// `arguments` are those of `call`, by parameter.
void check_call(Context& cx, const Jitted& jitted, const Call& call, const Values& arguments);
void check_ufunc_call(Context& cx, const Jitted& jitted, const Call& call);
/// The function that is being typed for `arguments` returns a value of that type.
void check_return(Context& cx, const Typing& typing, const Type& type, const ast::Stmt& statement);

// cuda.cpp

/// Gives whether the event allocates, which device code cannot.
bool check_allocation(Context& cx, const Event& event, const Jitted& jitted);
void check_configuration(Context& cx, Value index, Span span);
/// Host code calls a `cuda.jit` function.
void check_launch(Context& cx, const Jitted& jitted, const Call& call, bool is_configured);

} // namespace kernlint::numba
