// The user's code after preprocessing, and where its declarations lie. `kernlint verify` cuts a
// kernel's source from it, so that it compiles the code that was analysed, and none of the host's.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kernlint::cpp {

struct Listing {
  struct Token {
    /// Of its spelling in `text`, which starts where that of the token before ends.
    std::uint32_t end;
    /// Its place in one of `Tree::files`. What a macro's body spells stands at its use.
    std::uint32_t file;
    std::uint32_t offset;
  };

  struct Declaration {
    enum class Kind : std::uint8_t { Function, Variable, Other };
    Kind kind = Kind::Other;
    /// Numbers of tokens: the first, the name, the `{` of a body or else `end`, and one past the
    /// last. The declarators of one statement share `begin` and `end`.
    std::uint32_t begin = 0;
    std::uint32_t name = 0;
    std::uint32_t body = 0;
    std::uint32_t end = 0;
    std::vector<std::string> marks;
    /// A constant expression may use it, or the compiler supplies its body.
    bool is_constant = false;
    /// Clang found an error in it.
    bool is_damaged = false;

    /// It stands in no class and in no function. The rest is only for those that do not.
    bool is_outermost = false;
    /// The namespaces around it, such as `inline namespace v1`.
    std::vector<std::string> scopes;
    /// Code that needs it spells one of these. If there are none, any code may.
    std::vector<std::string> names;
  };

  std::string text;
  std::vector<Token> tokens;
  /// The outermost ones, and the functions and marked variables within them.
  std::vector<Declaration> declarations;
  /// The headers that the user's files include, and that are not the user's.
  std::vector<std::string> libraries;

  /// Empty past the last token.
  std::string_view operator[](std::size_t token) const {
    if (token >= tokens.size())
      return {};
    const std::uint32_t begin = token == 0 ? 0 : tokens[token - 1].end;
    return std::string_view(text).substr(begin, tokens[token].end - begin);
  }

  /// One past the bracket that closes the one at `open`.
  std::uint32_t past_group(std::uint32_t open) const {
    int depth = 0;
    do
      depth += nesting(open++);
    while (depth > 0 && open < tokens.size());
    return open;
  }

  /// 1 for a bracket that opens, and -1 for one that closes.
  int nesting(std::uint32_t token) const {
    const std::string_view word = (*this)[token];
    return word == "(" || word == "[" || word == "{"   ? 1
           : word == ")" || word == "]" || word == "}" ? -1
                                                       : 0;
  }
};

} // namespace kernlint::cpp
