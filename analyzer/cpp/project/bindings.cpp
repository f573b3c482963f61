#include "analyzer/cpp/project/bindings.h"

#include "analyzer/source/search.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringRef.h>

#include <span>

namespace kernlint::cpp {
namespace {

using Tokens = std::span<const Token>;

/// The first string literal between two tokens.
std::string string_between(const Token& before, const Token& after) {
  const llvm::StringRef text(before.text.end(), after.text.begin() - before.text.end());
  return text.split('"').second.split('"').first.str();
}

/// `call` starts with the parenthesis of `def` or `impl`.
PythonBinding read_binding(const SourceFile& file, Tokens call) {
  PythonBinding binding{};
  int depth = 0;
  std::size_t argument = 0;
  bool is_named = true;
  std::size_t i = 0;
  for (; i + 2 < call.size() && (i == 0 || depth > 0); ++i) {
    const std::string_view text = call[i].text;
    depth += is_one_of(text, "( [ {") ? 1 : is_one_of(text, ") ] }") ? -1 : 0;
    argument += depth == 1 && text == "," ? 1 : 0;
    if (argument == 0 && binding.name.empty())
      binding.name = string_between(call[i], call[i + 1]);
    // `impl` may name a dispatch key before the function.
    if (argument == 1 && text.starts_with('k') && call[i - 1].text == ":" &&
        call[i + 1].text == ",")
      --argument;
    else if (argument == 1 && is_one_of(text, "[ <"))
      is_named = false;
    else if (argument == 1 && call[i].kind == Token::Kind::Name)
      binding.function = text;
    else if (argument > 1 && text == "arg" && call[i + 1].text == "(")
      binding.keywords.emplace_back(string_between(call[i + 1], call[i + 2]), false);
    else if (argument > 1 && text == "=" && depth == 1 && !binding.keywords.empty())
      binding.keywords.back().second = true;
  }
  binding.function = is_named ? binding.function : "";
  binding.span = {&file, span_of(file, call.front().text).begin,
                  span_of(file, call[i - 1].text).end};
  return binding;
}

} // namespace

bool may_bind_functions(std::string_view text) {
  return contains_any(text, "PYBIND11_MODULE TORCH_LIBRARY");
}

std::vector<PythonBinding> find_bindings(Span code) {
  const std::vector<Token> tokens = tokenize(code.text());
  std::vector<PythonBinding> found;
  std::string_view macro;
  std::string_view module;
  std::string_view variable;
  for (std::size_t i = 0; i + 6 < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    if ((text == "PYBIND11_MODULE" || text.find("TORCH_LIBRARY") != std::string_view::npos) &&
        tokens[i + 1].text == "(" && !tokens[i].is_in_directive) {
      macro = text;
      module = tokens[i + 2].text;
      variable = tokens[tokens[i + 5].text == "," ? i + 6 : i + 4].text;
    } else if (text == variable && tokens[i + 1].text == "." &&
               is_one_of(tokens[i + 2].text, "def impl") && tokens[i + 3].text == "(") {
      found.push_back(read_binding(*code.file, Tokens(tokens).subspan(i + 3)));
      found.back().module = module;
      found.back().is_operator = macro != "PYBIND11_MODULE";
    }
  }
  return found;
}

} // namespace kernlint::cpp
