// The values of a configuration file, in one form for YAML and TOML. Each function throws `Mistake`
// for a value of the wrong kind.
#pragma once

#include "analyzer/support/result.h"

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace kernlint::driver::items {

struct Mistake {
  Failure failure;
};

struct Item {
  enum class Kind : std::uint8_t { Null, Scalar, List, Table };

  /// Its key. The items of a list have the key of the list.
  std::string name;
  std::uint32_t line = 0;
  Kind kind = Kind::Null;
  /// Of a scalar.
  std::string text;
  /// The scalar is in quotes, so `"true"` is a string and no boolean.
  bool is_quoted = false;
  /// `text` may differ from what is written, as the TOML number `0.10` is `0.1`.
  bool is_respelled = false;
  /// Of a list or a table. They are made on demand, since a YAML alias can lead to itself.
  std::function<std::vector<Item>()> children = [] { return std::vector<Item>(); };

  [[noreturn]] void reject(std::string reason) const { throw Mistake{{std::move(reason), line}}; }
};

using Visit = std::function<void(const Item&)>;

// yaml.cpp, toml.cpp

Item load_yaml(std::string text);
/// The table `[tool.kernlint]` of a `pyproject.toml`, if it has one.
std::optional<Item> load_pyproject(std::string_view text);

// items.cpp

std::string text_of(const Item& item);
/// One text counts as a list of one.
std::vector<Item> list_of(const Item& item);
std::vector<Item> entries_of(const Item& item);
/// Calls the visitor of each key, and rejects other keys.
void read_keys(const Item& item, const std::map<std::string, Visit>& visitors);
/// Rejects a word that is none of `choices`. `what` is a singular noun.
void check_choice(const Item& item, const std::string& word,
                  const std::vector<std::string>& choices, std::string_view what);

} // namespace kernlint::driver::items
