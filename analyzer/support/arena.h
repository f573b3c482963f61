// Memory for many small objects that all die together.
#pragma once

#include <llvm/Support/Allocator.h>

#include <memory>
#include <ranges>
#include <span>
#include <type_traits>
#include <vector>

namespace kernlint {

/// No address is used twice while the arena lives, so an address can serve as an identity.
class Arena {
public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() {
    for (const auto& [object, destroy] : std::views::reverse(destructors_))
      destroy(object);
  }

  template <typename Kind, typename... Parts>
  Kind& make(Parts&&... parts) {
    auto* object = new (memory_.Allocate<Kind>()) Kind{std::forward<Parts>(parts)...};
    if constexpr (!std::is_trivially_destructible_v<Kind>)
      destructors_.emplace_back(object, [](void* one) { static_cast<Kind*>(one)->~Kind(); });
    return *object;
  }

  template <typename Kind>
    requires std::is_trivially_destructible_v<Kind>
  std::span<Kind> make_array(std::size_t count) {
    const std::span<Kind> items(memory_.Allocate<Kind>(count), count);
    std::uninitialized_value_construct(items.begin(), items.end());
    return items;
  }

  template <typename Kind>
    requires std::is_trivially_destructible_v<Kind>
  std::span<Kind> copy(std::span<const Kind> items) {
    Kind* first = memory_.Allocate<Kind>(items.size());
    return {first, std::uninitialized_copy(items.begin(), items.end(), first)};
  }

private:
  static constexpr std::size_t slab_bytes = std::size_t{64} << 10U;

  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, slab_bytes> memory_;
  std::vector<std::pair<void*, void (*)(void*)>> destructors_;
};

} // namespace kernlint
