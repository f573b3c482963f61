#include "analyzer/cpp/project/bindings.h"

#include "analyzer/source/search.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>

#include <span>

namespace kernlint::cpp {
namespace {

using Tokens = std::span<const Token>;

/// The string literals between two tokens, joined.
std::string string_between(const Token& before, const Token& after) {
  std::string joined;
  bool is_inside = false;
  for (const llvm::StringRef part : llvm::split(
           llvm::StringRef(before.text.end(), after.text.begin() - before.text.end()), '"')) {
    joined += is_inside ? part : "";
    is_inside = !is_inside;
  }
  return joined;
}

/// The parameters of `name(Tensor x, int[2] size=[1, 1], *, float eps) -> Tensor`.
std::vector<ir::ForeignCall::Parameter> read_schema(llvm::StringRef schema) {
  std::vector<ir::ForeignCall::Parameter> parameters;
  bool is_keyword_only = false;
  int depth = 0;
  std::string item;
  for (const char letter : schema.split('(').second) {
    depth += llvm::StringRef("([").contains(letter)   ? 1
             : llvm::StringRef(")]").contains(letter) ? -1
                                                      : 0;
    if (depth > 0 || (depth == 0 && letter != ',')) {
      item += letter;
      continue;
    }
    const auto [declaration, value] = llvm::StringRef(item).split('=');
    if (declaration.trim() == "*")
      is_keyword_only = true;
    else if (!declaration.trim().empty())
      parameters.push_back(
          {declaration.trim().rsplit(' ').second.str(), !value.empty(), is_keyword_only});
    item.clear();
    if (depth < 0)
      break;
  }
  return parameters;
}

/// Takes in the token at `i`, which follows the function in a `def`.
void read_option(Tokens call, std::size_t i, int depth, PythonBinding& binding) {
  const std::string_view text = call[i].text;
  if (text == "arg" && call[i + 1].text == "(")
    binding.parameters.push_back({string_between(call[i + 1], call[i + 2])});
  else if (text == "_a")
    binding.parameters.push_back({string_between(call[i - 1], call[i])});
  else if (text == "=" && depth == 1 && !binding.parameters.empty())
    binding.parameters.back().has_default = true;
  else if (depth == 1 && call[i].kind == Token::Kind::Name && call[i - 1].text == ",")
    binding.is_unusual |= !is_one_of(text, "py pybind11");
  else
    binding.is_unusual |= is_one_of(text, "arg_v kw_only pos_only");
}

/// `call` starts with the parenthesis of `def` or `impl`.
PythonBinding read_binding(Tokens call) {
  PythonBinding binding{};
  int depth = 0;
  std::size_t argument = 0;
  bool is_named = true;
  for (std::size_t i = 0; i + 2 < call.size() && (i == 0 || depth > 0); ++i) {
    const std::string_view text = call[i].text;
    depth += is_one_of(text, "( [ {") ? 1 : is_one_of(text, ") ] }") ? -1 : 0;
    argument += depth == 1 && text == "," ? 1 : 0;
    if (argument == 0 && binding.name.empty())
      binding.name = string_between(call[i], call[i + 1]);
    // `impl` may name a dispatch key before the function.
    if (argument == 1 && is_one_of(text, "kCUDA kCPU kMeta kMPS kXPU")) {
      binding.is_for_host = text != "kCUDA";
      binding.function.clear();
      --argument;
    } else if (argument == 1 && is_one_of(text, "[ <")) {
      is_named = false;
    } else if (argument == 1 && call[i].kind == Token::Kind::Name) {
      binding.function = text;
    } else if (argument > 1) {
      read_option(call, i, depth, binding);
    }
  }
  binding.function = is_named ? binding.function : "";
  if (const std::size_t open = binding.name.find('('); open != std::string::npos) {
    binding.parameters = read_schema(binding.name);
    binding.name = llvm::StringRef(binding.name).take_front(open).trim().str();
  }
  binding.name.erase(0, binding.name.rfind(':') + 1);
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
  std::string_view key;
  for (std::size_t i = 0; i + 6 < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    if ((text == "PYBIND11_MODULE" || text.find("TORCH_LIBRARY") != std::string_view::npos) &&
        tokens[i + 1].text == "(" && !tokens[i].is_in_directive) {
      macro = text;
      module = tokens[i + 2].text;
      key = tokens[i + 5].text == "," ? tokens[i + 4].text : "CUDA";
      variable = tokens[tokens[i + 5].text == "," ? i + 6 : i + 4].text;
    } else if (text == variable && tokens[i + 1].text == "." &&
               is_one_of(tokens[i + 2].text, "def impl") && tokens[i + 3].text == "(") {
      found.push_back(read_binding(Tokens(tokens).subspan(i + 3)));
      found.back().module = module;
      found.back().is_definition = tokens[i + 2].text == "def";
      found.back().is_for_host |= key != "CUDA";
      found.back().is_operator = macro != "PYBIND11_MODULE";
    }
  }
  return found;
}

bool defines_function(Tokens tokens, std::string_view name) {
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (tokens[i].text != name || tokens[i + 1].text != "(" || tokens[i].is_in_directive)
      continue;
    int depth = 1;
    for (i += 2; i < tokens.size() && depth > 0; ++i)
      depth += tokens[i].text == "(" ? 1 : tokens[i].text == ")" ? -1 : 0;
    if (i < tokens.size() && tokens[i].text == "{")
      return true;
  }
  return false;
}

} // namespace kernlint::cpp
