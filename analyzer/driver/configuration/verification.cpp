#include "analyzer/driver/configuration/verification.h"

#include "analyzer/driver/configuration/items.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringRef.h>

#include <cmath>

namespace kernlint::driver {
namespace {

using items::Item;

double number_of(const Item& item, std::string_view wanted) {
  const std::string text = text_of(item);
  double number = 0;
  if (is_one_of(text, "true True false False"))
    return llvm::StringRef(text).equals_insensitive("true") ? 1 : 0;
  if (llvm::StringRef(text).getAsDouble(number) || !std::isfinite(number))
    item.reject(concat('`', text, "` is no ", wanted));
  return number;
}

std::vector<std::int64_t> sizes_of(const Item& item) {
  std::vector<std::int64_t> sizes;
  for (const Item& each : list_of(item)) {
    std::uint32_t size = 0;
    if (llvm::StringRef(text_of(each)).getAsInteger(10, size))
      each.reject(concat('`', text_of(each), "` is no size, such as 100"));
    sizes.push_back(size);
  }
  return sizes;
}

Verification::Input read_input(const Item& item, const std::string& folder) {
  Verification::Input input{item.line};
  if (item.kind != Item::Kind::Table) {
    if (text_of(item).ends_with(".npy"))
      input.file = absolute_path(text_of(item), folder);
    else
      input.value = number_of(item, "number and no `.npy` file");
    return input;
  }
  const auto range = [&](const Item& ends) {
    const std::vector<Item> both = list_of(ends);
    if (both.size() == 2)
      input.range = {number_of(both[0], "number"), number_of(both[1], "number")};
    if (!input.range || input.range->first > input.range->second)
      ends.reject("`range` needs the least and the greatest value, as in `[0, 1]`");
  };
  const auto dtype = [&](const Item& name) {
    input.dtype = dtype_named(text_of(name)).value_or(DType());
    if (!input.dtype.is_known())
      name.reject(concat("unknown dtype `", text_of(name), "`; write one such as `float32`"));
  };
  read_keys(item, {{"shape", [&](const Item& extents) { input.shape = sizes_of(extents); }},
                   {"range", range},
                   {"dtype", dtype}});
  return input;
}

} // namespace

std::map<std::string, Verification> read_verify(const Item& item, const std::string& folder) {
  std::map<std::string, Verification> all;
  for (const Item& kernel : entries_of(item)) {
    Verification& one = all[kernel.name];
    const auto inputs = [&](const Item& table) {
      for (const Item& entry : entries_of(table))
        one.inputs[entry.name] = read_input(entry, folder);
    };
    const auto arguments = [&](const Item& list) {
      for (const Item& each : list_of(list))
        one.arguments.push_back(text_of(each));
    };
    read_keys(kernel, {{"sizes", [&](const Item& list) { one.sizes = sizes_of(list); }},
                       {"inputs", inputs},
                       {"arguments", arguments}});
  }
  return all;
}

} // namespace kernlint::driver
