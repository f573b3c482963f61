// Reading YAML strictly. Each function throws `Mistake` for a value of the wrong form.
#pragma once

#include "analyzer/support/result.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <yaml-cpp/yaml.h>

#include <functional>
#include <map>
#include <vector>

namespace kernlint::driver::yaml {

struct Mistake {
  Failure failure;
};

/// A value, with what to call it and where to point.
struct Item {
  std::string name;
  YAML::Node node;
  std::uint32_t line = 0;

  [[noreturn]] void reject(std::string reason) const { throw Mistake{{std::move(reason), line}}; }
};

using Visit = std::function<void(const Item&)>;

Item load(std::string text);
std::string text_of(const Item& item);
/// One text counts as a list of one.
std::vector<Item> list_of(const Item& item);
/// Each is named by its key.
std::vector<Item> entries_of(const Item& item);
/// Calls the visitor of each key, and rejects other keys.
void read_keys(const Item& item, const std::map<std::string, Visit>& visitors);
/// Rejects a word that is none of `choices`. `what` is a singular noun.
void check_choice(const Item& item, const std::string& word,
                  const std::vector<std::string>& choices, std::string_view what);

} // namespace kernlint::driver::yaml
