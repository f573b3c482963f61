// Stand-ins for the names of a library whose headers are missing.
//
// Clang drops a declaration with an unknown type, and with it each call and each instance that
// depends on it. So after a parse that met such names, the text is parsed again with each of them
// replaced by an opaque type or object, which accepts any operator, member and argument:
//
//     using vec3 = glm::vec<3, float>;       using vec3 = $k3Fz0a           ;
//     float d = glm::dot(a, b);              float d = $p      (a, b);
//
// Every byte keeps its offset. The worker exports these types as the unknown type.
#pragma once

#include "analyzer/cpp/project/texts.h"
#include "analyzer/cpp/tree/protocol.h"
#include "analyzer/support/memo.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringRef.h>

#include <map>
#include <set>
#include <span>

namespace kernlint::cpp {

/// It declares the stand-ins.
constexpr std::string_view opaque_header = "kernlint-opaque.h";

/// What is known of each text, since most are in many requests. Shared by all threads.
class OpaqueTexts {
public:
  struct Names {
    llvm::DenseSet<llvm::StringRef> all;
    /// Those that are called, or that a `::` follows.
    llvm::DenseSet<llvm::StringRef> applied;
    /// Surely declared, so they get no stand-in: by a `using`, a `typedef` or a class, or as a
    /// function with a built-in result.
    std::vector<std::string_view> declared;
    /// Variables of built-in types. Clang may take one for an unknown type, which it is not.
    std::set<std::string_view> variables;
    /// Perhaps declared, even as a local or a macro. This looser test decides no stand-in: it shows
    /// that an unknown name may come from a file that is read later.
    llvm::DenseSet<llvm::StringRef> introduced;
    std::set<std::string_view> namespaces;
    /// The members that it names, by how it uses them.
    std::set<std::string_view> values;
    std::set<std::string_view> templates;
    std::set<std::string_view> types;
  };
  explicit OpaqueTexts(Texts& texts) : kept(texts) {}
  const Names& names_in(std::string_view text);

  Texts& kept;

private:
  Memo<const char*, Names> names_;
};

/// The opaque names of one request.
class OpaqueNames {
public:
  /// The models of the `open` namespaces list only a part of their names. Any other name is taken
  /// for a library's only if a header is missing, and if it is in none of the `closed` namespaces.
  OpaqueNames(OpaqueTexts& texts, std::string open, std::string closed)
      : texts_(&texts), open_(std::move(open)), closed_(std::move(closed)) {}

  /// Changes `request` for the names in these namespaces, unless its own sources add to them.
  void replace_libraries(const std::set<std::string>& libraries, Request& request);
  /// Changes `request` for the names that its parse did not know. False if there are no new ones.
  bool replace_unknown(const Tree& tree, Request& request);
  /// Gives these requests one `opaque_header` that serves them all, so that they can still share a
  /// preamble. Each changed request needs that before it is parsed.
  static void declare(std::span<const std::pair<const OpaqueNames*, Request*>> requests);

private:
  class Rewriter;
  using NameSet = std::set<std::string, std::less<>>;

  /// Drops the names for which another parse would go no better.
  void keep_useful(const Request& request, NameSet& types, NameSet& roots) const;
  bool is_named_in(std::string_view text) const;
  bool rewrite(Request& request);

  OpaqueTexts* texts_;
  std::string open_;
  std::string closed_;
  /// Names that start a qualified name, names of types, and members of namespaces.
  NameSet roots_;
  NameSet types_;
  std::set<std::pair<std::string, std::string>> members_;
  /// By the name of each type's stand-in: whether its library only computes.
  std::map<std::string, bool> stand_ins_;
  bool has_replaced_ = false;
};

/// Rewords Clang's messages that name a stand-in, which the user never wrote.
void hide_stand_ins(std::vector<Problem>& problems);

} // namespace kernlint::cpp
