#include "analyzer/driver/cpp/rewrites.h"

#include "analyzer/cpp/project/tokens.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>

#include <span>

namespace kernlint::driver {
namespace {

/// Whether a name after these tokens is called, and neither declared nor a member.
bool may_call(std::span<const cpp::Token> before) {
  if (before.empty())
    return false;
  return before.back().kind == cpp::Token::Kind::Name
             ? is_one_of(before.back().text, "return else do")
             : !is_one_of(before.back().text, ". > & * ~");
}

bool opens_namespace(std::span<const cpp::Token> tokens, llvm::StringRef qualifier) {
  return std::ranges::adjacent_find(tokens, [&](const auto& first, const auto& second) {
           return first.text == "namespace" && qualifier.split("::").first.str() == second.text;
         }) != tokens.end();
}

} // namespace

void join_chevrons(std::string& text) {
  for (std::size_t open = text.find("<< <"); open != std::string::npos;
       open = text.find("<< <", open + 1)) {
    const std::size_t end = text.find(';', open);
    const std::size_t close = std::min(text.find(">> >", open), text.find(">>>", open));
    if (close < end && !llvm::StringRef(text).take_front(open).rtrim().ends_with("operator")) {
      text.replace(open, 4, "<<< ");
      if (text[close + 2] == ' ')
        text.replace(close, 4, " >>>");
    }
  }
}

void apply_aliases(std::string& text, const std::map<std::string, std::string>& aliases,
                   std::vector<std::string>& flags) {
  const std::string original = aliases.empty() ? "" : text;
  const std::vector<cpp::Token> tokens = cpp::tokenize(original);
  for (std::size_t last = 1; last + 1 < tokens.size(); ++last) {
    if (tokens[last].kind != cpp::Token::Kind::Name || !is_one_of(tokens[last + 1].text, "( <"))
      continue;
    std::size_t first = last;
    while (first >= 3 && tokens[first - 1].text == ":" && tokens[first - 2].text == ":" &&
           tokens[first - 3].kind == cpp::Token::Kind::Name)
      first -= 3;
    const std::string_view written(tokens[first].text.begin(), tokens[last].text.end());
    for (const auto& [number, alias] : llvm::enumerate(aliases)) {
      llvm::StringRef qualifier = alias.first;
      const std::string prefix = '$' + llvm::utohexstr(number);
      if (!qualifier.consume_back(written) || written.size() < prefix.size() ||
          !may_call(std::span(tokens).first(first)) ||
          (!qualifier.empty() &&
           !(qualifier.ends_with("::") && opens_namespace(tokens, qualifier))))
        continue;
      const std::string macro = prefix + std::string(written.size() - prefix.size(), '_');
      text.replace(written.data() - original.data(), written.size(), macro);
      if (const std::string flag = concat("-D", macro, '=', alias.second);
          std::ranges::count(flags, flag) == 0)
        flags.push_back(flag);
    }
  }
}

} // namespace kernlint::driver
