// What PyKokkos refuses, or translates into something else. The facts are those of `faults.h`.
#pragma once

#include "analyzer/frameworks/pykokkos/faults.h"
#include "analyzer/frameworks/pykokkos/pykokkos.h"

namespace kernlint::pykokkos {

/// Records a construct that has no translation, whether or not it runs.
void refuse(Context& cx, Untranslatable::Kind kind, Span span, std::string_view name = {});

/// The name by which translated code knows a variable or a member, such as `a` or `self.a`. Empty
/// for any other expression.
std::string dotted_name(const ast::Expr& expr);
/// The translator resolves no import: it takes the last part of a callee's name for that in C++.
std::string_view translated_callee(const ast::Call& call);

// Each of these reads the syntax tree of one translated function.

void check_syntax(Context& cx, const Function& function, Role role);
void check_names(Context& cx, const Function& function, Role role);
/// `arguments` tell the ranks of its views. `launch` may be none.
void check_subscripts(Context& cx, const Function& function, const Values& arguments, Span launch);
/// The parameter `name` of `function` is an accumulator.
void check_accumulator(Context& cx, const ast::Function& function, std::string_view name,
                       const ProjectFact& unless);

/// Where the file's workunits, functors and workloads stand.
void check_layout(Context& cx, const ast::Module& tree);
/// An operation of the kernel that is being traced. `entry` is the path on which that began.
void check_meaning(Context& cx, const Event& event, Condition entry);
/// The keywords of a launch from host code, and the members of a functor.
void check_keywords(Context& cx, const Function& workunit, const Call& call);
void check_members(Context& cx, Value functor, Span launch);

/// The facts that some file launches the workunit, or does so with a reducer.
ProjectFact launch_of(Span definition);
ProjectFact reducer_of(Span definition);

} // namespace kernlint::pykokkos
