// Stand-ins for the names of a library whose headers are missing.
//
// Clang drops a declaration with an unknown type, and with it each call and each instance that
// depends on it. So after a parse that met such names, the text is parsed again with each of them
// replaced by an opaque type or object, which accepts any operator, member and argument:
//
//     using vec3 = glm::vec<3, float>;       using vec3 = $0                ;
//     float d = glm::dot(a, b);              float d = $p      (a, b);
//
// Every byte keeps its offset. The worker exports these types as the unknown type.
#pragma once

#include "analyzer/cpp/tree/protocol.h"

#include <map>
#include <set>

namespace kernlint::cpp {

/// It declares the stand-ins.
constexpr std::string_view opaque_header = "kernlint-opaque.h";

class OpaqueNames {
public:
  /// The models of the `open` namespaces list only a part of their names. Any other name is taken
  /// for a library's only if a header is missing, and if it is in none of the `closed` namespaces.
  OpaqueNames(std::string open, std::string closed)
      : open_(std::move(open)), closed_(std::move(closed)) {}

  /// Changes `request` for the names in these namespaces, unless its own sources add to them.
  void replace_libraries(const std::set<std::string>& libraries, Request& request);
  /// Changes `request` for the names that its parse did not know. False if there are no new ones.
  bool replace_unknown(const Tree& tree, Request& request);

private:
  class Rewriter;
  bool rewrite(Request& request);

  std::string open_;
  std::string closed_;
  /// Names that start a qualified name, names of types, and members of namespaces.
  std::set<std::string, std::less<>> roots_;
  std::set<std::string, std::less<>> types_;
  std::set<std::pair<std::string, std::string>> members_;
  /// By the spelling of a type: its number, and whether its library only computes.
  std::map<std::string, std::pair<std::size_t, bool>> spellings_;
};

/// Rewords Clang's messages that name a stand-in, which the user never wrote.
void hide_stand_ins(std::vector<Problem>& problems);

} // namespace kernlint::cpp
