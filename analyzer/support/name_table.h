// Numbers names in the order in which they are added. It is a hash table for short keys, and does
// not own their text.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

namespace kernlint {

class NameTable {
public:
  static constexpr std::uint32_t absent = UINT32_MAX;

  /// The number of `name`, or `absent`.
  std::uint32_t find(std::string_view name) const {
    return buckets_.empty() ? absent : buckets_[bucket_of(name)];
  }
  bool contains(std::string_view name) const { return find(name) != absent; }

  /// The number of `name`, which is added if it is new.
  std::uint32_t add(std::string_view name) {
    if (names_.size() * 2 >= buckets_.size())
      grow();
    std::uint32_t& number = buckets_[bucket_of(name)];
    if (number == absent) {
      number = size();
      names_.push_back(name);
    }
    return number;
  }

  /// The first view of this text that was added, so that equal names have equal addresses.
  std::string_view intern(std::string_view name) { return (*this)[add(name)]; }

  std::string_view operator[](std::uint32_t number) const { return names_[number]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }
  std::span<const std::string_view> names() const { return names_; }

  static std::size_t hash(std::string_view name) {
    constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15U;
    std::uint64_t mixed = name.size();
    for (std::uint64_t word = 0; name.size() >= sizeof word; name.remove_prefix(sizeof word)) {
      std::memcpy(&word, name.data(), sizeof word);
      mixed = (mixed ^ word) * mixer;
      mixed ^= mixed >> 32U;
    }
    for (const char byte : name)
      mixed = (mixed * 131) + static_cast<unsigned char>(byte);
    return (mixed * mixer) >> 32U;
  }

private:
  /// The bucket that holds `name`, or the free one that would.
  std::size_t bucket_of(std::string_view name) const {
    for (std::size_t at = hash(name);; ++at) {
      at &= buckets_.size() - 1;
      if (buckets_[at] == absent)
        return at;
      const std::string_view known = names_[buckets_[at]];
      if (known.size() == name.size() && (known.data() == name.data() || known == name))
        return at;
    }
  }

  void grow() {
    buckets_.assign(buckets_.empty() ? 16 : buckets_.size() * 4, absent);
    for (std::uint32_t number = 0; number < size(); ++number)
      buckets_[bucket_of(names_[number])] = number;
  }

  std::vector<std::string_view> names_;
  std::vector<std::uint32_t> buckets_;
};

} // namespace kernlint
