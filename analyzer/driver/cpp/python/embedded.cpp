#include "analyzer/driver/cpp/python/embedded.h"

#include "analyzer/driver/cpp/python/masking.h"
#include "analyzer/driver/files/discovery.h"
#include "analyzer/frameworks/cuda/python/compilers.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/search.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::driver {
namespace {

using namespace python;

const ast::Expr* argument_of(const ast::Call& call, std::size_t position, std::string_view name) {
  const auto keyword = std::ranges::find(call.keywords, name, &ast::Keyword::name);
  return keyword != call.keywords.end() && !name.empty() ? keyword->value
         : position < call.arguments.size()              ? call.arguments[position]
                                                         : nullptr;
}

/// The items of a list or a tuple, or else the expression itself.
ast::Exprs items_of(const ast::Expr* given, const Bindings& bindings) {
  const ast::Expr* expr = given ? &bindings.value_of(*given) : nullptr;
  return !expr                      ? ast::Exprs()
         : expr->as<ast::Display>() ? expr->as<ast::Display>()->items
                                    : ast::Exprs{expr};
}

std::optional<EmbeddedProgram> read_program(const ast::Expr& expr, const cuda::Compiler& compiler,
                                            const Bindings& bindings) {
  const ast::Call& call = *expr.as<ast::Call>();
  const ast::Expr* source = argument_of(call, compiler.position, compiler.keyword);
  std::optional<Masked> masked = source ? mask_all_but(*source, bindings) : std::nullopt;
  if (!masked)
    return std::nullopt;
  const SourceFile& host = *expr.span.file;
  EmbeddedProgram program{&host, std::make_shared<SourceFile>(host, std::move(masked->text)),
                          expr.span, compiler.prelude, std::move(masked->macros)};
  for (const ast::Expr* flag : items_of(argument_of(call, SIZE_MAX, compiler.flags), bindings)) {
    if (const auto* text = flag->as<ast::StringLiteral>())
      program.flags.push_back(text->value);
    // The source may have a default for the macro, which would mislead.
    else if (const auto* format = flag->as<ast::FormattedString>();
             format && !format->parts.empty() && format->parts[0].text.starts_with("-D"))
      return std::nullopt;
  }
  for (const ast::Expr* function : items_of(argument_of(call, SIZE_MAX, "functions"), bindings)) {
    if (const auto* name = function->as<ast::StringLiteral>())
      program.functions.insert(name->value);
  }
  return program;
}

/// The line of its magic.
llvm::StringRef first_line(const SourceFile& notebook, const Notebook::Cell& cell) {
  return llvm::StringRef(Span{&notebook, cell.begin, cell.end}.written()).ltrim().split('\n').first;
}

EmbeddedProgram read_cell(const SourceFile& notebook, const Notebook::Cell& cell) {
  const std::string& written = notebook.notebook()->written;
  const llvm::StringRef magic = first_line(notebook, cell);
  const auto begin = static_cast<std::size_t>(magic.end() - written.data());
  std::string text(written.size(), ' ');
  text.replace(begin, cell.end - begin, written, begin, cell.end - begin);
  return {&notebook,
          std::make_shared<SourceFile>(notebook, std::move(text)),
          {&notebook, cell.begin, cell.end}};
}

} // namespace

bool is_cpp_cell(const SourceFile& notebook, const Notebook::Cell& cell) {
  const llvm::StringRef magic = first_line(notebook, cell).rtrim();
  // What `-a` appends to a file is no whole program.
  return is_one_of(cell.magic, "cuda cu cuda_group_save") ||
         (is_one_of(cell.magic, "writefile file") && !magic.contains(" -a") &&
          language_of(magic.str()) == Language::Cpp);
}

bool may_compile_strings(std::string_view text) {
  return std::ranges::any_of(cuda::compilers(), [&](const cuda::Compiler& compiler) {
    return llvm::any_of(llvm::split(compiler.names, ' '), [&](std::string_view name) {
      return find_whole_word(text, last_part(name)) != std::string_view::npos;
    });
  });
}

std::vector<EmbeddedProgram> find_programs(const ast::Module& tree) {
  std::vector<EmbeddedProgram> programs;
  const Bindings& bindings = bindings_of(tree);
  const auto add_program = [&](const ast::Expr& expr) {
    const auto* call = expr.as<ast::Call>();
    for (const std::string& name :
         call ? bindings.possible_names(*call->callee) : std::vector<std::string>()) {
      for (const cuda::Compiler& compiler : cuda::compilers()) {
        if (auto program = is_one_of(name, compiler.names) ? read_program(expr, compiler, bindings)
                                                           : std::nullopt)
          return programs.push_back(std::move(*program));
      }
    }
  };
  if (may_compile_strings(tree.file->text()))
    ast::walk_all(tree.body, add_program);
  if (const Notebook* notebook = tree.file->notebook()) {
    for (const Notebook::Cell& cell : notebook->cells) {
      if (is_cpp_cell(*tree.file, cell))
        programs.push_back(read_cell(*tree.file, cell));
    }
  }
  return programs;
}

void move_to_host(const EmbeddedProgram& program, Outcome& outcome) {
  const auto moved = [&](Span span) {
    return span.file == program.file.get() ? Span{program.host, span.begin, span.end} : span;
  };
  const auto move = [&](auto&... spans) { ((spans = moved(spans)), ...); };
  for (Finding& finding : outcome.findings) {
    move(finding.primary.span, finding.cause, finding.root);
    for (Label& label : finding.labels)
      move(label.span);
    finding.fix.reset();
  }
  for (Kernel& kernel : outcome.kernels) {
    move(kernel.definition);
    for (analyses::AccessMap& map : kernel.maps)
      move(map.span, map.sizing.definition, map.sizing.launch);
    for (Kernel::Use& use : kernel.uses) {
      move(use.launch);
      for (ir::Kernel::Local& local : use.locals)
        move(local.span);
    }
    for (const auto& [key, access] : std::exchange(kernel.accesses, {}))
      kernel.accesses[{moved(key.first), key.second}] = access;
  }
  for (Gap& gap : outcome.gaps)
    move(gap.place, gap.kernel);
  for (const Span span : std::exchange(outcome.bound, {}))
    outcome.bound.insert(moved(span));
  for (AppliedAssumption applied : std::exchange(outcome.assumptions, {})) {
    move(applied.place);
    outcome.assumptions.insert(applied);
  }
  for (Hint& hint : outcome.hints) {
    move(hint.name, hint.root);
    for (Label& source : hint.sources)
      move(source.span);
  }
  if (outcome.evaluation)
    outcome.evaluation->embedded = program.file;
  // The rest would tell an editor of a file that does not exist.
  outcome.file = program.host;
  outcome.coverage = {};
  outcome.root_runs.clear();
  outcome.syntax_errors.clear();
}

} // namespace kernlint::driver
