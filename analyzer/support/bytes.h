// Structs as bytes, for programs of one build. A `Layout` lists the fields of each struct once, in
// a member `fields(io, x)` that serves to write and to read.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kernlint::bytes {

/// `T` is `Struct`, or its `const`.
template <typename T, typename Struct>
concept Is = std::same_as<std::remove_const_t<T>, Struct>;

template <typename T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <typename Layout>
struct Writer {
  Layout layout;
  std::string bytes;

  void operator()(const auto&... items) { (put(items), ...); }
  template <typename T>
  void put(const T& item) {
    if constexpr (Plain<T>)
      bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
    else
      layout.fields(*this, item);
  }
  void put(const std::string& text) {
    put(static_cast<std::uint32_t>(text.size()));
    bytes += text;
  }
  template <typename T>
  void put(const std::optional<T>& item) {
    put(item.has_value());
    if (item)
      put(*item);
  }
  template <typename T>
  void put(const std::vector<T>& items) {
    put(static_cast<std::uint32_t>(items.size()));
    for (const T& item : items)
      put(item);
  }
  template <typename T>
  void put(const std::set<T>& items) {
    put(std::vector(items.begin(), items.end()));
  }
};

template <typename Layout>
struct Reader {
  Layout layout;
  std::string_view rest;
  bool is_whole = true;

  void operator()(auto&... items) { (get(items), ...); }
  std::string_view take(std::size_t count) {
    is_whole = is_whole && count <= rest.size();
    const std::string_view taken = rest.substr(0, is_whole ? count : 0);
    rest.remove_prefix(taken.size());
    return taken;
  }
  std::uint32_t length() {
    std::uint32_t count = 0;
    get(count);
    is_whole = is_whole && count <= rest.size();
    return is_whole ? count : 0;
  }
  template <typename T>
  void get(T& item) {
    if constexpr (!Plain<T>)
      layout.fields(*this, item);
    else if (const std::string_view taken = take(sizeof item); is_whole)
      std::memcpy(&item, taken.data(), taken.size());
  }
  void get(std::string& text) { text = take(length()); }
  template <typename T>
  void get(std::optional<T>& item) {
    bool is_present = false;
    get(is_present);
    if (is_present)
      get(item.emplace());
  }
  template <typename T>
  void get(std::vector<T>& items) {
    items.resize(length());
    for (T& item : items)
      get(item);
  }
  template <typename T>
  void get(std::set<T>& items) {
    std::vector<T> listed;
    get(listed);
    items.insert(listed.begin(), listed.end());
  }
};

} // namespace kernlint::bytes
