#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>

namespace kernlint {

/// Why something could not be done, in words for the user.
struct Failure {
  std::string reason;
  /// The line that the reason is about, or 0.
  std::uint32_t line = 0;
};

template <typename T>
class [[nodiscard]] Result {
public:
  Result(T value) : state_(std::move(value)) {}
  Result(Failure failure) : state_(std::move(failure)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() { return std::get<0>(state_); }
  const T& operator*() const { return std::get<0>(state_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const Failure& failure() const { return std::get<1>(state_); }

private:
  std::variant<T, Failure> state_;
};

} // namespace kernlint
