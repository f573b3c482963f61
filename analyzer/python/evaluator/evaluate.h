// Running Python. No function here throws, and none gives null unless it says so. A path on which
// Python would raise ends, and a value that is not understood is unknown.
#pragma once

#include "analyzer/python/evaluator/values/knowledge.h"

namespace kernlint::python {

// expression.cpp, comprehension.cpp

/// Narrowed to the current path.
Value evaluate(Context& cx, const ast::Expr& expr);
/// An item of a display, or an argument. One record may be put in many places, and each is its
/// origin there; its fields remember where they were made.
Value evaluate_item(Context& cx, const ast::Expr& expr);
Value evaluate_comprehension(Context& cx, const ast::Comprehension& node, Span span);

// operators.cpp, compare.cpp

Value binary(Context& cx, ast::BinaryOp op, Value left, Value right, Span span);
/// `left op= right`: changes a list or an array in place and gives it back.
Value augment(Context& cx, ast::BinaryOp op, Value left, Value right, Span span);
Value unary(Context& cx, ast::UnaryOp op, Value operand, Span span);
Value compare(Context& cx, ast::CompareOp op, Value left, Value right, Span span);
Condition are_equal(Context& cx, Value left, Value right, Span span);

// attribute.cpp, subscript.cpp

Value attribute(Context& cx, Value object, std::string_view name, Span span);
/// `span` is the target of the user's own assignment.
void set_attribute(Context& cx, Value object, std::string_view name, Value value, Span span = {});
Value subscript(Context& cx, Value object, Value index, Span span);
void store_item(Context& cx, Value object, Value index, Value value, Span span);

// variables.cpp

/// The cell that a read of `name` finds, or null.
Cell* find_variable(Context& cx, std::string_view name);
/// The cell that an assignment to `name` writes.
Cell& variable_for_writing(Context& cx, std::string_view name);
Value read_variable(Context& cx, std::string_view name, Span span);
/// The same, by its slot if it is a local.
Value read_variable(Context& cx, const ast::Name& name, Span span);
/// Messages call an unknown value or a symbol by the name of the first variable that holds it.
void name_after_variable(Context& cx, Value value, std::string_view name);
void assign_variable(Context& cx, std::string_view name, Value value, Span span,
                     const ast::Expr* annotation = nullptr);
/// `statement` is the span of the whole assignment.
void assign(Context& cx, const ast::Expr& target, Value value, Span statement);

// statement.cpp, loops.cpp, exceptions.cpp, match.cpp

void execute(Context& cx, const ast::Block& block);
void execute(Context& cx, const ast::Stmt& stmt);
void execute_for(Context& cx, const ast::Stmt& stmt, const ast::For& loop);
void execute_while(Context& cx, const ast::Stmt& stmt, const ast::While& loop);
void execute_try(Context& cx, const ast::Try& node);
void execute_with(Context& cx, const ast::With& node, Span span);
void execute_match(Context& cx, const ast::Match& node, Span span);
/// Any element of `iterable`.
Value element_of(Context& cx, Value iterable, Span span);
/// Runs `body` once, for any element of `iterable`, as a loop that may run any number of times.
/// What it writes is unknown afterwards, except for the `spared` cells.
void for_any_element(Context& cx, Value iterable, Span span, llvm::function_ref<void(Value)> body,
                     std::span<Cell* const> spared = {});

// imports.cpp

void execute_import(Context& cx, const ast::Import& node, Span span);
void execute_import(Context& cx, const ast::ImportFrom& node, Span span);
/// Runs a module of the project, unless it has run.
void load_module(Context& cx, const ModulePlace& place);
/// The project's module of that absolute name, or else an external one.
Value import_module(Context& cx, std::string_view name);
/// Null if the module has no such global or submodule.
Value module_attribute(Context& cx, ModuleState& module, std::string_view name);
/// What the configuration says that a global of the module stands for, or nothing.
Value alias_target(Context& cx, const ModuleState& module, std::string_view name);
/// Null unless one of the module's star imports gives `name`.
Value star_imported(Context& cx, ModuleState& module, std::string_view name);
/// Runs a module's top level in the current root, then forgets what its functions may change.
void run_module(Context& cx, ModuleState& module, const ast::Module& tree, Value name);

} // namespace kernlint::python
