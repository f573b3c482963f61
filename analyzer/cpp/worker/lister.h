// Makes a tree's `Listing`.
#pragma once

#include "analyzer/cpp/worker/observations.h"

#include <clang/AST/DeclBase.h>

namespace kernlint::cpp {

class Lister {
public:
  /// From now on it takes each token that the parser gets.
  Lister(clang::Preprocessor& preprocessor, Observations& seen);
  Lister(const Lister&) = delete;
  Lister& operator=(const Lister&) = delete;

  /// After the parse.
  void add_declarations(const clang::DeclContext& scope, bool is_outermost = true);

private:
  void add(const clang::Decl& declaration, bool is_outermost);
  std::uint32_t statement_start(std::uint32_t token) const;
  std::uint32_t statement_end(std::uint32_t token) const;

  Observations& seen_;
  Listing& listing_;
  llvm::DenseMap<clang::SourceLocation, std::uint32_t> numbers_;
  std::vector<std::string> scopes_;
};

} // namespace kernlint::cpp
