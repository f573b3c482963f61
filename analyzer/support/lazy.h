// A value that is worked out when it is first asked for, by any thread.
#pragma once

#include <atomic>
#include <memory>

namespace kernlint {

/// `Kind` may be incomplete where it is declared. A copy starts empty.
template <typename Kind>
class Lazy {
public:
  Lazy() = default;
  Lazy(const Lazy& /*other*/) {}
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() = default;

  /// Two threads may both call `make`, and then get the same one of the results.
  template <typename Make>
  const Kind& get(Make make) const {
    const Kind* known = value_;
    if (known)
      return *known;
    auto made = std::make_shared<const Kind>(make());
    if (!value_.compare_exchange_strong(known, made.get()))
      return *known;
    owner_ = std::move(made);
    return *owner_;
  }

private:
  mutable std::atomic<const Kind*> value_ = nullptr;
  mutable std::shared_ptr<const Kind> owner_;
};

} // namespace kernlint
