// PyKokkos, which translates annotated Python into C++.
#pragma once

#include "analyzer/frameworks/pykokkos/facts.h"
#include "analyzer/models/models.h"

namespace kernlint::pykokkos {

using namespace python;

void add_models(Library& library);

// annotations.cpp

struct Annotation {
  Parameter::Kind kind = Parameter::Kind::Other;
  DType dtype;
  /// Of a view.
  std::size_t rank = 0;
};
void add_types(Library& library);
/// What an annotation says, in the current frame. `expr` may be null.
Annotation read_annotation(Context& cx, const ast::Expr* expr);
/// The same for an annotation in `function`, or of its parameters.
Annotation annotation_of(Context& cx, const Function& function, const ast::Expr* annotation);
/// `value` as a variable with that annotation holds it. `value` may be null.
Value declared(Context& cx, const Annotation& annotation, Value value, std::string_view name,
               Span span);

// translation.cpp

/// Python as C++ runs it.
class Translated final : public Dialect {
public:
  /// `entry` is the path on which the kernel begins.
  explicit Translated(Condition entry) : entry_(entry) {}

  bool is_compiled() const override { return true; }
  bool truncates() const override { return true; }
  bool follows_plain_functions() const override { return false; }
  std::optional<DType> promote(ast::BinaryOp op, Operand left, Operand right) const override;
  DType converted(DType python) const override;
  Value loop_variable(Context& cx, const ast::Stmt& loop, std::string_view name) override;
  Value assigned(Context& cx, std::string_view name, const ast::Expr* annotation,
                 Value value) override;
  Value free_name(Context& cx, std::string_view name) override;

  void observe(Context& cx, const Event& event) override;

private:
  Condition entry_;
  /// The declarations so far.
  std::map<const Cell*, Annotation> variables_;
};
void add_intrinsics(Library& library);
bool is_c_function(std::string_view name);
/// Whether the statement is like `row = a[i, :]`.
bool is_subview(const ast::Assign& node);
/// Whether the file that holds `span` uses the execution space or the trait of that name, under any
/// alias: `pk.Serial`, `ExecutionSpace.Serial`.
bool file_uses(Context& cx, Span span, std::string_view name);
/// Whether the file that holds `span` selects `pk.Debug`, which runs workunits as plain Python.
bool runs_as_python(Context& cx, Span span);

// policies.cpp

struct Policy {
  enum class Kind : std::uint8_t { Unknown, Range, Team, TeamRange, VectorRange };
  Kind kind = Kind::Unknown;
  /// By axis; empty if the rank is not known. A team policy has the league, then the team.
  Shape starts;
  Shape stops;
};
Policy read_policy(Context& cx, Value policy);
/// Defines the ids of the kernel that is being traced, and gives its first arguments.
Values define_ids(Context& cx, const Policy& policy, ir::Kernel& kernel);
void add_policies(Library& library);

// workunits.cpp, launches.cpp

/// By its decorator. A `Member` is a method of a `@pk.classtype`.
enum class Role : std::uint8_t { Workunit, Function, Main, Member };

/// A function that is translated.
struct Unit {
  const Function* function;
  Role role;
};

std::optional<Unit> unit_of(Value value);
inline bool is_in_class(const Function& function) {
  return function.closure->kind == Frame::Kind::Class;
}
void add_workunits(Library& library);
void add_launches(Library& library);

} // namespace kernlint::pykokkos
