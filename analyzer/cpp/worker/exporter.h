// From Clang's tree to ours. It starts at the user's declarations and takes what they reach, so the
// standard library and the models cost nothing until they are named.
#pragma once

#include "analyzer/cpp/worker/observations.h"
#include "analyzer/support/text.h"

#include <clang/AST/ASTContext.h>
#include <deque>

namespace kernlint::cpp {

/// State only. Each kind of item has a file of free functions.
struct Exporter {
  Exporter(clang::ASTContext& of, Observations& with) : context(of), seen(with), tree(with.tree) {}
  clang::ASTContext& context;
  Observations& seen;
  Tree& tree;
  llvm::DenseMap<void*, TypeId> types;
  llvm::DenseMap<const clang::Decl*, RecordId> records;
  llvm::DenseMap<const clang::Decl*, VariableId> variables;
  llvm::DenseMap<const clang::Decl*, FunctionId> functions;
  /// Variables whose type is Clang's guess.
  llvm::DenseSet<const clang::Decl*> damaged;
  bool with_spellings = false;
  /// Some type is opaque.
  bool has_opaque_types = false;
  /// Whether the `sizeof` of one goes into a constant or a function.
  llvm::DenseMap<const clang::Decl*, bool> measures_opaque;
  /// Functions whose bodies are still to be exported.
  std::deque<std::pair<FunctionId, const clang::FunctionDecl*>> pending;
};

/// Fills the tree of `seen`.
void export_unit(clang::ASTContext& context, Observations& seen, bool with_spellings);

// export_types.cpp

TypeId export_type(Exporter& out, clang::QualType type);
RecordId export_record(Exporter& out, const clang::CXXRecordDecl& record);
void export_arguments(Exporter& out, llvm::ArrayRef<clang::TemplateArgument> arguments,
                      std::vector<TypeId>& into);
/// Whether it is spelled with a name that Clang could not resolve, and so is `int` or a guess.
bool is_guessed(Exporter& out, clang::QualType type);

/// Whether it stands for a type of a missing library: see `project/opaque.h`. It is exported as the
/// unknown type.
bool is_opaque(clang::QualType type);
/// Whether it is such a type, or has a part that is. Its size is then not the real one.
bool holds_opaque(clang::QualType type);

// export_declarations.cpp

std::string qualified_name(const clang::NamedDecl& declaration);
VariableId export_variable(Exporter& out, const clang::ValueDecl& variable);
FunctionId export_function(Exporter& out, const clang::FunctionDecl& any);

// export_statements.cpp, export_expressions.cpp

NodeId add_node(Exporter& out, Node node);
/// The body, after a constructor's initializers.
NodeId export_body(Exporter& out, const clang::FunctionDecl& function);
/// Null gives none.
NodeId export_statement(Exporter& out, const clang::Stmt* statement);
NodeId export_expression(Exporter& out, const clang::Expr* expression);
/// In a template, the arguments in `T x(a, b)` stand alone. This makes a construction of them.
NodeId export_initializer(Exporter& out, const clang::Expr* initializer, clang::QualType type);
std::optional<std::int64_t> constant_of(Exporter& out, const clang::Expr& expression);

// export_spellings.cpp

/// `parts` are the callee and the arguments of a call that Clang has refused.
void note_miscount(Exporter& out, const clang::Expr& call,
                   llvm::ArrayRef<const clang::Expr*> parts);
void note_long_argument(Exporter& out, clang::DeclarationName of,
                        llvm::ArrayRef<clang::TemplateArgumentLoc> arguments);
void note_long_argument(Exporter& out, const clang::ValueDecl& variable);

template <typename Id, typename Item>
Id append(std::vector<Item>& items, Item item = {}) {
  items.push_back(std::move(item));
  return static_cast<Id>(items.size() - 1);
}

/// Exporting anything may move the vectors, so no reference into them is kept.
template <typename Id, typename Item>
Item& at(std::vector<Item>& items, Id id) {
  return items[static_cast<std::size_t>(id)];
}

} // namespace kernlint::cpp
