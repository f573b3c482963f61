#include "analyzer/frameworks/other_languages.h"

#include "analyzer/frameworks/cpp_frameworks.h"
#include "analyzer/index/import_scan.h"
#include "analyzer/python/evaluator/library.h"
#include "analyzer/python/names/bindings.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/source/search.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace python;

struct Language {
  /// As `kernlint kernels` shows it.
  std::string_view name;
  std::string_view title;
  /// A kernel has one of `makers` from this package, or from below it, as a decorator or a call.
  std::string_view package;
  std::string_view makers;
};

constexpr auto languages = std::to_array<Language>({
    {"cute", "CuTe DSL", "cutlass", "kernel"},
    {"cutile", "cuTile", "cuda.tile", "kernel"},
    {"cupy", "CuPy", "cupy", "ElementwiseKernel ReductionKernel"},
    {"cupy", "CuPy", "cupyx", "rawkernel"},
    {"flydsl", "FlyDSL", "flydsl", "kernel"},
    {"helion", "Helion", "helion", "kernel jit"},
    {"nki", "NKI", "neuronxcc.nki", "jit"},
    {"nki", "NKI", "nki", "jit"},
    {"taichi", "Taichi", "taichi", "kernel"},
    {"tilelang", "TileLang", "tilelang", "prim_func jit lazy_jit"},
    {"warp", "Warp", "warp", "kernel"},
});

const Language* language_of(const Bindings& bindings, const ast::Expr& maker) {
  for (const std::string& name : bindings.possible_names(maker)) {
    for (const Language& language : languages) {
      if (is_under(name, language.package) && is_one_of(last_part(name), language.makers))
        return &language;
    }
  }
  return nullptr;
}

class Finder {
public:
  explicit Finder(const ast::Module& tree) : bindings_(bindings_of(tree)) {
    // A function's node follows those of the functions in it.
    for (const ast::Function& function : tree.functions)
      add_decorated(function);
    // A string that is a statement is a docstring, or code that is commented out.
    for (const ast::Stmt& stmt : tree.statements) {
      if (const auto* statement = stmt.as<ast::ExprStatement>())
        statements_.insert(statement->value);
    }
    ast::walk_all(tree.body, [&](const ast::Expr& expr) { add_made(expr); });
  }

  std::vector<ir::Kernel> kernels;

private:
  void add(const Language& language, std::string_view name, Span place) {
    kernels.push_back({.framework = language.name, .name = std::string(name), .definition = place});
    kernels.back().skipped = concat(language.title, " kernels are not checked");
  }

  void add_decorated(const ast::Function& function) {
    // TileLang's `jit` stands on a kernel, or on a function that makes one.
    const bool is_maker = std::ranges::any_of(kernels, [&](const ir::Kernel& kernel) {
      return function.span.contains(kernel.definition);
    });
    for (const ast::Expr* decorator : function.decorators) {
      const auto* call = decorator->as<ast::Call>();
      decorators_.insert(decorator);
      if (const Language* language = language_of(bindings_, call ? *call->callee : *decorator);
          language && !is_maker)
        add(*language, function.name, function.name_span);
    }
  }

  void add_made(const ast::Expr& expr) {
    if (const auto* call = expr.as<ast::Call>(); call && !decorators_.contains(&expr)) {
      if (const Language* language = language_of(bindings_, *call->callee);
          language && (!call->arguments.empty() || language->package == "cupy"))
        add(*language, "", call->callee->span);
    } else if (statements_.contains(&expr)) {
      return;
    } else if (const auto* text = expr.as<ast::StringLiteral>()) {
      add_cuda(text->value, expr.span);
    } else if (const auto* format = expr.as<ast::FormattedString>()) {
      add_cuda(join(format->parts, "_", [](const auto& part) { return part.text; }), expr.span);
    }
  }

  void add_cuda(const std::string& source, Span literal) {
    if (!contains_text(source, "__global__"))
      return;
    const std::vector<cpp::Token> tokens = cpp::tokenize(source);
    auto sightings = find_definitions(tokens, "__global__");
    // In a template, or in one piece of a sum of strings, the definition is not whole.
    if (sightings.empty() && cpp::has_name(source, "__global__") && cpp::has_name(source, "void") &&
        (contains_text(source, "(") || source.ends_with(' ')))
      sightings.emplace_back();
    for (std::size_t i = 0; i < sightings.size(); ++i) {
      kernels.push_back({.framework = "cuda",
                         .name = std::string(sightings[i].name),
                         .definition = cpp::find_word(literal, "__global__", i)});
      kernels.back().skipped = "CUDA kernels in a string are checked only if `RawKernel`, "
                               "`load_inline` or the like gets it as it stands";
    }
  }

  const Bindings& bindings_;
  std::set<const ast::Expr*> decorators_;
  std::set<const ast::Expr*> statements_;
};

} // namespace

bool may_hold_other_kernels(std::string_view text) {
  if (contains_text(text, "__global__"))
    return true;
  const std::string lines = import_lines(text);
  if (std::ranges::none_of(languages, [&](const Language& language) {
        return contains_text(lines, language.package.substr(0, language.package.find('.'))) &&
               contains_text(lines, last_part(language.package)) &&
               contains_any(text, language.makers);
      }))
    return false;
  const std::vector<Token> tokens = tokenize(text);
  const auto imports = [&](const ImportReference& reference) {
    return std::ranges::any_of(languages, [&](const Language& language) {
      return is_under(reference.module, language.package) ||
             std::ranges::any_of(reference.names, [&](const std::string& name) {
               return concat(reference.module, '.', name) == language.package;
             });
    });
  };
  return std::ranges::any_of(scan_imports(text, tokens), imports);
}

std::vector<ir::Kernel> find_other_kernels(const ast::Module& tree) { return Finder(tree).kernels; }

} // namespace kernlint
