#include "analyzer/python/syntax/parse.h"

#include "analyzer/python/syntax/builder.h"
#include "analyzer/python/syntax/layout.h"
#include "analyzer/source/files/file_system.h"
#include "analyzer/source/notebook.h"
#include "analyzer/support/text.h"

#include <utility>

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

} // namespace

Result<std::unique_ptr<ast::Module>> parse(const SourceFile& file, StatementTrees* trees) {
  if (file.text().size() > max_source_bytes)
    return too_large(max_source_bytes);
  const std::vector<Token> tokens = tokenize(file.text(), ends_of_cells(file));
  const Layout layout = lay_out(file.text(), tokens);
  if (layout.too_deep)
    return too_deep(file, *layout.too_deep);
  const NormalizedSource source = normalize(file.text(), tokens);

  const StatementTrees old_trees = trees ? std::exchange(*trees, {}) : StatementTrees();
  const auto tree_for = [&](std::string_view text) {
    if (!trees)
      return std::make_shared<const ConcreteTree>(text);
    std::string key(text);
    const auto old = old_trees.find(key);
    return (*trees)[std::move(key)] =
               old == old_trees.end() ? std::make_shared<const ConcreteTree>(text) : old->second;
  };

  auto module = std::make_unique<ast::Module>();
  module->file = &file;
  NameTable identifiers;
  for (const TopLevelStatement& statement : layout.statements) {
    const std::uint32_t begin = statement.tokens.front().begin;
    const std::uint32_t end = statement.tokens.back().end;
    Builder builder{*module, identifiers, source.starred, statement.error};
    ast::Block block;
    if (!builder.error) {
      const auto tree = tree_for(std::string_view(source.text).substr(begin, end + 1 - begin));
      builder.error = tree->first_error(begin);
      if (!builder.error)
        block = build_block(builder, tree->root(begin));
    }
    if (builder.too_deep)
      return too_deep(file, *builder.too_deep);
    if (builder.error) {
      const std::uint32_t at = std::min(*builder.error, end);
      module->errors.push_back({&file, at, at});
      block = {builder.statement({&file, begin, end}, unparsed(file.text(), statement.tokens))};
    }
    module->body.insert(module->body.end(), block.begin(), block.end());
  }
  return module;
}

} // namespace kernlint::python
