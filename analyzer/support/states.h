#pragma once

#include <atomic>
#include <memory>
#include <vector>

namespace kernlint {

/// One object of each type that is asked for. An evaluator keeps here what its frameworks and
/// models remember, without knowing their types.
class States {
public:
  template <typename State>
  State& get() {
    static const std::size_t number = type_count++;
    if (number >= states_.size())
      states_.resize(number + 1);
    if (!states_[number])
      states_[number] = std::make_shared<State>();
    return *static_cast<State*>(states_[number].get());
  }

private:
  static inline std::atomic<std::size_t> type_count = 0;
  std::vector<std::shared_ptr<void>> states_;
};

} // namespace kernlint
