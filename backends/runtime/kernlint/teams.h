// What the threads of a team can do together. A block of a GPU's grid is a team too.
#pragma once

#include <kernlint/regions.h>
#include <kernlint/watch.h>

namespace kernlint {

/// A bit for each lane of a warp.
using Lanes = std::uint64_t;

/// The threads that wait for each other.
struct Party {
  enum class Scope : std::uint8_t {
    /// The lanes of the warp that come to this call together.
    Converged,
    Warp,
    Team,
    Grid,
  };
  Scope scope;
  Lanes lanes = 0;
  /// The code waits only for a part of the team, which can be run only if all parts wait together.
  bool is_widened = false;
};

/// Gets each thread's value, by lane or by rank. That of a thread that is not there is null.
using Combine = void (*)(const void* context, void* const* values, int count);

/// Waits for the party. `combine` then runs once, before any of them goes on.
void meet(Party party, void* value = nullptr, Combine combine = nullptr,
          const void* context = nullptr);

/// Gives `value` as `combine(values, count)` leaves it.
template <class T, class Function>
T meet_with(Party party, T value, Function combine) {
  const auto call = [](const void* context, void* const* values, int count) {
    (*static_cast<const Function*>(context))(reinterpret_cast<T* const*>(values), count);
  };
  meet(party, &value, call, &combine);
  return value;
}

template <class T>
struct Scanned {
  /// Over the threads before this one, over those and this one, and over all.
  T before, through, total;
  /// No thread is before this one, and `before` means nothing.
  bool is_first;
  int part;
};

/// The threads that give one `part` have neighbouring ranks, and are scanned apart from the others.
template <class T, class Operation>
Scanned<T> scan_over(Party party, const T& value, Operation operation, int part = 0) {
  const auto combine = [&](Scanned<T>* const* all, int count) {
    const Scanned<T>* last = nullptr;
    for (int i = 0; i < count; ++i) {
      if (all[i] && last && last->part == all[i]->part) {
        all[i]->before = last->through;
        all[i]->through = operation(last->through, all[i]->through);
        all[i]->is_first = false;
      }
      last = all[i] ? all[i] : last;
    }
    for (int i = count - 1; i >= 0; --i) {
      if (!all[i])
        continue;
      last = last->part == all[i]->part ? last : all[i];
      all[i]->total = last->through;
    }
  };
  return meet_with(party, Scanned<T>{value, value, value, true, part}, combine);
}

/// Gives the `value` of the lane or the rank `source`. It is undefined if that thread is not there.
template <class T>
T value_from(Party party, const T& value, int source) {
  struct Exchange {
    T given, taken;
    int source;
  };
  const auto combine = [](Exchange* const* all, int count) {
    for (int i = 0; i < count; ++i) {
      Exchange* const own = all[i];
      if (own && own->source >= 0 && own->source < count && all[own->source])
        own->taken = all[own->source]->given;
      else if (own)
        own->source = -1;
    }
  };
  Exchange result = meet_with(party, Exchange{value, value, source}, combine);
  if (result.source < 0)
    note_undefined(&result.taken, sizeof(T), "a value from a lane that does not take part");
  return result.taken;
}

/// Of the running thread, in its team.
int team_rank();
int warp_size();
/// The thread is at a `return`. If it ends before its next barrier, no barrier waits for it.
void note_return();

/// Memory of which each team has a copy. Calls with one `name` and `key` give the same.
Region& team_memory(const void* key, const char* name, std::size_t bytes,
                    std::size_t element_bytes);

/// A call of a library that has the team's threads work in `storage`, which may be null. A barrier
/// must lie between two such calls.
class StorageUse {
public:
  explicit StorageUse(const void* storage);
  StorageUse(const StorageUse&) = delete;
  StorageUse& operator=(const StorageUse&) = delete;
  ~StorageUse();

private:
  const void* storage_;
};

/// A loop whose iterations may run side by side, although this thread runs several of them.
class InnerLoop {
public:
  /// `Threads` shares them among the threads of a team, and `Lanes` among those of one thread.
  enum class Level : std::uint8_t { Threads, Lanes };
  explicit InnerLoop(Level level);
  InnerLoop(const InnerLoop&) = delete;
  InnerLoop& operator=(const InnerLoop&) = delete;
  ~InnerLoop();
  void start_iteration() const;

private:
  Level level_;
};

/// The running thread has asked for its rank or for its own scratch memory. So the iterations that
/// it runs may share data.
void note_thread_data();

} // namespace kernlint
