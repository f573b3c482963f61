#include "analyzer/python/syntax/ast.h"

#include <array>

namespace kernlint::python::ast {

std::string_view spelling(BinaryOp op) {
  static constexpr std::array words{"+",  "-",  "*",  "@", "/", "//", "%",
                                    "**", "<<", ">>", "&", "|", "^"};
  return words.at(static_cast<std::size_t>(op));
}

std::string_view spelling(UnaryOp op) {
  static constexpr std::array words{"+", "-", "~", "not"};
  return words.at(static_cast<std::size_t>(op));
}

std::string_view spelling(CompareOp op) {
  static constexpr std::array words{"==", "!=", "<",      "<=", ">",
                                    ">=", "is", "is not", "in", "not in"};
  return words.at(static_cast<std::size_t>(op));
}

} // namespace kernlint::python::ast
