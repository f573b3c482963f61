#include "analyzer/python/syntax/parse.h"

#include "analyzer/python/syntax/layout.h"
#include "analyzer/python/syntax/parser.h"
#include "analyzer/source/files/file_system.h"
#include "analyzer/source/notebook.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::python {
namespace {

/// The names that a broken statement may have been meant to bind or change.
ast::Unparsed unparsed(std::string_view text, std::span<const Token> tokens) {
  ast::Unparsed statement;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].kind != Token::Kind::Name)
      continue;
    const std::string_view word = text_of(tokens[at], text);
    const bool is_definition = is_one_of(text_of(tokens.front(), text), "@ def class async");
    if (!is_definition)
      statement.names.push_back(word);
    else if (word == "def" || word == "class")
      return {{text_of(tokens[at + 1], text)}};
  }
  return statement;
}

/// Each is past the line end that follows the cell.
std::vector<std::uint32_t> ends_of_cells(const SourceFile& file) {
  std::vector<std::uint32_t> ends;
  if (const Notebook* notebook = file.notebook()) {
    for (const Notebook::Cell& cell : notebook->cells)
      ends.push_back(cell.end + 1);
  }
  return ends;
}

Failure too_deep(const SourceFile& file, std::uint32_t offset) {
  return {concat("it nests deeper than the limit of ", max_nesting, " levels"),
          file.position(offset).line};
}

ast::Block parse_top_level(Parser& parser, const TopLevelStatement& statement) {
  if (statement.error)
    throw SyntaxError{*statement.error};
  ast::Block block;
  for (parser.start(statement.tokens); !parser.is_done();)
    parse_statement(parser, block);
  return block;
}

} // namespace

Result<std::unique_ptr<ast::Module>> parse(const SourceFile& file) {
  if (file.text().size() > max_source_bytes)
    return too_large(max_source_bytes);
  const std::vector<Token> tokens = tokenize(file.text(), ends_of_cells(file));
  const Layout layout = lay_out(file.text(), tokens);
  if (layout.too_deep)
    return too_deep(file, *layout.too_deep);

  auto module = std::make_unique<ast::Module>();
  module->file = &file;
  Parser parser(*module);
  for (const TopLevelStatement& statement : layout.statements) {
    try {
      llvm::append_range(module->body, parse_top_level(parser, statement));
    } catch (const NestingError& error) {
      return too_deep(file, error.offset);
    } catch (const SyntaxError& error) {
      const Span whole{&file, statement.tokens.front().begin, statement.tokens.back().end};
      const std::uint32_t at = std::min(error.offset, whole.end);
      module->errors.push_back({&file, at, at});
      module->body.push_back(parser.statement(whole, unparsed(file.text(), statement.tokens)));
    }
  }
  return module;
}

} // namespace kernlint::python
