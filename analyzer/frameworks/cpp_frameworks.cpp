#include "analyzer/frameworks/cpp_frameworks.h"

#include "analyzer/frameworks/cuda/cuda.h"
#include "analyzer/frameworks/kokkos/kokkos.h"
#include "analyzer/frameworks/miscounted_calls.h"
#include "analyzer/frameworks/mobula/mobula.h"
#include "analyzer/frameworks/support/support.h"
#include "analyzer/frameworks/torch/torch.h"

namespace kernlint {

std::span<const CppFramework* const> cpp_frameworks() {
  static constexpr std::array all{&cuda::framework, &kokkos::framework, &libtorch::framework,
                                  &support::framework, &mobula::framework};
  return all;
}

const cpp::Library& all_cpp_models() {
  static const cpp::Library library = [] {
    cpp::Library models;
    cpp::add_standard_library(models);
    for (const CppFramework* framework : cpp_frameworks())
      framework->add_models(models);
    models.reviews.push_back(record_miscounted_calls);
    return models;
  }();
  return library;
}

std::vector<CppFramework::Sighting> find_declarations(std::span<const cpp::Token> tokens,
                                                      std::string_view keyword) {
  std::vector<CppFramework::Sighting> found;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].text != keyword || tokens[i].is_in_directive)
      continue;
    std::string_view name = keyword.substr(0, 0);
    int depth = 0;
    for (++i; i < tokens.size() && !is_one_of(tokens[i].text, "; {"); ++i) {
      if (depth == 0 && is_one_of(tokens[i].text, "( <") &&
          tokens[i - 1].kind == cpp::Token::Kind::Name)
        name = tokens[i - 1].text;
      depth += tokens[i].text == "(" ? 1 : tokens[i].text == ")" ? -1 : 0;
    }
    if (i < tokens.size() && !name.empty())
      found.push_back({name, tokens[i].text});
  }
  return found;
}

std::vector<CppFramework::Sighting> find_definitions(std::span<const cpp::Token> tokens,
                                                     std::string_view keyword) {
  std::vector<CppFramework::Sighting> found = find_declarations(tokens, keyword);
  std::erase_if(found, [](const CppFramework::Sighting& one) { return one.inside != "{"; });
  return found;
}

} // namespace kernlint
