#include "analyzer/driver/configuration/items.h"

#include "analyzer/support/spelling.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::driver::items {

std::string text_of(const Item& item) {
  if (item.text.empty())
    item.reject(concat('`', item.name, "` needs a text here"));
  return item.text;
}

std::vector<Item> list_of(const Item& item) {
  if (item.kind == Item::Kind::Table)
    item.reject(concat('`', item.name, "` takes a list, as in `[a, b]`"));
  return item.kind == Item::Kind::Scalar ? std::vector{item} : item.children();
}

std::vector<Item> entries_of(const Item& item) {
  if (item.kind != Item::Kind::Table && item.kind != Item::Kind::Null)
    item.reject(concat(item.name.empty() ? "it" : concat('`', item.name, '`'),
                       " must hold keys with values"));
  std::vector<Item> entries = item.children();
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    if (std::ranges::count(entries.begin(), entry, entry->name, &Item::name) > 0)
      entry->reject(concat('`', entry->name, "` is given twice"));
  }
  return entries;
}

void read_keys(const Item& item, const std::map<std::string, Visit>& visitors) {
  const auto keys = llvm::make_first_range(visitors);
  for (const Item& entry : entries_of(item)) {
    check_choice(entry, entry.name, {keys.begin(), keys.end()}, "key");
    visitors.at(entry.name)(entry);
  }
}

void check_choice(const Item& item, const std::string& word,
                  const std::vector<std::string>& choices, std::string_view what) {
  if (std::ranges::count(choices, word) == 0)
    item.reject(concat("unknown ", what, " `", word, "`; ",
                       did_you_mean(word, choices, "the choices are " + quoted_list(choices))));
}

} // namespace kernlint::driver::items
