#include "analyzer/frameworks/missing_names.h"

#include "analyzer/assumptions/python.h"
#include "analyzer/python/evaluator/library.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/names/uses.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/table.h"
#include "analyzer/support/text.h"

namespace kernlint {
namespace {

using namespace python;

/// These seldom gain a name. Any other module may have gained one since the table was made.
constexpr std::string_view settled_modules = "numpy numpy.linalg numpy.random";
/// Built in since Python 3.12, or given by IPython.
constexpr std::string_view more_builtins = "PythonFinalizationError display get_ipython";

const WordTable& modules() {
  static const WordTable table = read_word_table(
#include "tables/modules.inc"
  );
  return table;
}

std::string_view names_of(std::string_view module) { return modules().lookup(module); }

/// One letter is wrong, missing or too many, or two have changed places. Names that differ in a
/// digit are siblings, as `int8` and `int4` are.
bool is_slip_for(llvm::StringRef name, llvm::StringRef known) {
  const auto [own, other] = std::ranges::mismatch(name, known);
  if ((own != name.end() && llvm::isDigit(*own)) || (other != known.end() && llvm::isDigit(*other)))
    return false;
  const unsigned distance = name.edit_distance(known);
  return name.size() > 4 &&
         (distance == 1 || (distance == 2 && std::ranges::is_permutation(name, known)));
}

/// Whether the module may get global variables that none of its statements binds.
bool has_hidden_globals(const ast::Module& tree) {
  const auto imports_all = [](const ast::Stmt& stmt) {
    const auto* from = stmt.as<ast::ImportFrom>();
    return from && from->names.front().name == "*";
  };
  return !tree.errors.empty() || std::ranges::any_of(tree.statements, imports_all) ||
         calls_builtin(tree, "globals") || calls_builtin(tree, "exec") ||
         calls_builtin(tree, "setattr") || calls_builtin(tree, "vars") ||
         names_setting(tree, "__globals__ __dict__ FunctionType");
}

std::vector<std::string> names_near(const ast::Module& tree, Span place) {
  std::set<std::string> names;
  for (const ast::Expr& expr : tree.expressions) {
    if (const auto* name = expr.as<ast::Name>();
        name && !bindings_of(tree).of(name->id, place).empty())
      names.emplace(name->id);
  }
  for (const ast::Function& function : tree.functions) {
    for (const ast::Parameter& parameter : function.parameters) {
      if (function.span.contains(place))
        names.emplace(parameter.name);
    }
  }
  return {names.begin(), names.end()};
}

std::optional<MissingName> find_undefined(Context& cx, std::string_view name, Span span) {
  const ast::Module& tree = tree_at(cx, span);
  if (name.starts_with("__") || !bindings_of(tree).of(name, span).empty() ||
      is_one_of(name, names_of("builtins")) || is_one_of(name, more_builtins))
    return std::nullopt;
  // A running notebook also has the names that `%run` and deleted cells have defined.
  if ((has_hidden_globals(tree) || tree.file->notebook()) &&
      rely_on(assumptions::module_has_hidden_globals, span))
    return std::nullopt;
  return {{.kind = MissingName::Kind::Undefined,
           .name = std::string(name),
           .similar = names_near(tree, span)}};
}

std::optional<MissingName> find_removed(Context& cx, std::string_view name, Span span) {
  for (const Version since : {Version{1, 24, 0}, Version{2, 0, 0}}) {
    const Truth is_gone = dependency_of(cx, "numpy", span).is_at_least(since);
    if (is_one_of(name, names_of(concat("removed numpy ", since[0], '.', since[1]))) &&
        is_gone != Truth::No)
      // No release of Numba or JAX that kernlint knows runs on NumPy before 1.24.
      return {{.kind = MissingName::Kind::Removed,
               .name = std::string(name),
               .module = "numpy",
               .since = since,
               .is_release_known = is_gone == Truth::Yes || since[0] == 1}};
  }
  return std::nullopt;
}

std::optional<MissingName> find_missing_member(Context& cx, const ast::Attribute& member,
                                               Span span) {
  const std::string module = imported_name(cx, *member.object);
  const std::string_view names = names_of(module);
  if (names.empty() || module == "builtins" || member.name.starts_with('_') ||
      is_one_of(member.name, names) || cx.library.defines(concat(module, '.', member.name)) ||
      assigns_attribute(tree_at(cx, span), member.name))
    return std::nullopt;
  if (module == "numpy" && (is_one_of(member.name, names_of("removed numpy 1.24")) ||
                            is_one_of(member.name, names_of("removed numpy 2.0"))))
    return find_removed(cx, member.name, span);
  MissingName missing{
      .kind = MissingName::Kind::NoMember, .name = std::string(member.name), .module = module};
  for_each_word(names, [&](std::string_view known) { missing.similar.emplace_back(known); });
  const bool is_slip = std::ranges::any_of(
      missing.similar, [&](const std::string& known) { return is_slip_for(member.name, known); });
  return is_slip || is_one_of(module, settled_modules) ? std::optional(missing) : std::nullopt;
}

} // namespace

bool has_member(std::string_view module, std::string_view name) {
  return is_one_of(name, names_of(module));
}

void check_name(Context& cx, std::string_view framework, const ast::Expr& expr) {
  const auto* name = expr.as<ast::Name>();
  const auto* member = expr.as<ast::Attribute>();
  std::optional<MissingName> missing = name     ? find_undefined(cx, name->id, expr.span)
                                       : member ? find_missing_member(cx, *member, expr.span)
                                                : std::nullopt;
  if (!missing)
    return;
  missing->framework = framework;
  missing->span = expr.span;
  record_text(cx, expr.span, std::move(*missing));
}

void check_names(Context& cx, std::string_view framework, const ast::Function& function) {
  struct Checked : llvm::DenseSet<const ast::Function*> {};
  if (!cx.muted && state_of<Checked>(cx).insert(&function).second)
    ast::walk_all(function.body, [&](const ast::Expr& expr) { check_name(cx, framework, expr); });
}

void check_names_passed_to(Context& cx, std::string_view framework, Span launch) {
  struct Checked : std::set<std::tuple<const ast::Function*, const ast::Function*, Span>> {};
  const auto check = [&](const ast::Expr& expr) {
    if (expr.as<ast::Name>())
      check_name(cx, framework, expr);
  };
  const ast::Function* callee = nullptr;
  for (const ast::Function* caller : llvm::reverse(cx.stack)) {
    const auto leads_on = [&](const ast::Expr& expr) {
      const auto* call = expr.as<ast::Call>();
      return call && (callee ? ast::is_name(*call->callee, callee->name) : expr.span == launch);
    };
    if (state_of<Checked>(cx).emplace(caller, callee, callee ? Span() : launch).second)
      ast::walk_all(caller->body, [&](const ast::Expr& expr) {
        if (leads_on(expr))
          ast::walk(expr, check);
      });
    callee = caller;
  }
}

} // namespace kernlint
