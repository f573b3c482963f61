// The variables of one frame.
//
// A function's locals are known from its syntax, so a call gets an array with a slot for each, and
// an `ast::Name` knows its slot. A module, a class body or a comprehension adds variables as it
// runs. A cell never moves.
#pragma once

#include "analyzer/python/evaluator/values/value.h"
#include "analyzer/python/names/scope.h"

#include <deque>

namespace kernlint::python {

class Cells {
public:
  /// The name is null until the variable is first written.
  using Entry = std::pair<std::string_view, Cell>;

  /// Visits the variables that have been written.
  class Iterator {
  public:
    using value_type = Entry;               // NOLINT(readability-identifier-naming)
    using difference_type = std::ptrdiff_t; // NOLINT(readability-identifier-naming)

    Iterator() = default;
    Iterator(const Cells* cells, std::uint32_t at) : cells_(cells), at_(at) { skip_unwritten(); }
    Entry& operator*() const { return cells_->entry(at_); }
    Entry* operator->() const { return &**this; }
    Iterator& operator++() {
      ++at_;
      skip_unwritten();
      return *this;
    }
    Iterator operator++(int) { return std::exchange(*this, Iterator(cells_, at_ + 1)); }
    bool operator==(const Iterator&) const = default;

  private:
    void skip_unwritten() {
      while (at_ < cells_->slots_.size() && !cells_->slots_[at_].first.data())
        ++at_;
    }

    const Cells* cells_ = nullptr;
    std::uint32_t at_ = 0;
  };

  Cells() = default;
  Cells(const Scope& scope, Arena& arena)
      : layout_(&scope.slots), slots_(arena.make_array<Entry>(scope.slots.size())) {}

  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, slot_count() + (added_ ? added_->names.size() : 0)}; }
  Iterator find(std::string_view name) const {
    const std::uint32_t at = position_of(name);
    return at == NameTable::absent ? end() : Iterator(this, at);
  }
  bool contains(std::string_view name) const { return position_of(name) != NameTable::absent; }
  /// Null if it has not been written.
  Cell* lookup(std::string_view name) const {
    const std::uint32_t at = position_of(name);
    return at == NameTable::absent ? nullptr : &entry(at).second;
  }
  /// The same for a local of this frame's function, with no search. It may miss one.
  Cell* local(const ast::Name& name) const {
    const std::uint32_t slot = slot_of(name);
    const bool is_it = slot < slots_.size() && slots_[slot].first.data() == name.id.data() &&
                       slots_[slot].first.size() == name.id.size();
    return is_it ? &slots_[slot].second : nullptr;
  }
  /// By the numbers of `Scope::slots`.
  std::span<Entry> slots() const { return slots_; }

  /// The cell of `name`. A new one exists on the paths `home`.
  Cell& add(std::string_view name, Condition home) {
    if (const std::uint32_t slot = layout_ ? layout_->find(name) : NameTable::absent;
        slot != NameTable::absent) {
      if (!slots_[slot].first.data())
        slots_[slot] = {(*layout_)[slot], {.home = home}};
      return slots_[slot].second;
    }
    if (!added_)
      added_ = std::make_unique<Added>();
    const std::uint32_t at = added_->names.add(name);
    if (at == added_->entries.size())
      added_->entries.emplace_back(name, Cell{.home = home});
    return added_->entries[at].second;
  }
  Cell& operator[](std::string_view name) { return add(name, Condition::True); }

private:
  struct Added {
    NameTable names;
    std::deque<Entry> entries;
  };

  std::uint32_t slot_count() const { return static_cast<std::uint32_t>(slots_.size()); }
  Entry& entry(std::uint32_t at) const {
    return at < slots_.size() ? slots_[at] : added_->entries[at - slots_.size()];
  }
  std::uint32_t position_of(std::string_view name) const {
    if (const std::uint32_t slot = layout_ ? layout_->find(name) : NameTable::absent;
        slot != NameTable::absent)
      return slots_[slot].first.data() ? slot : NameTable::absent;
    const std::uint32_t at = added_ ? added_->names.find(name) : NameTable::absent;
    return at == NameTable::absent ? at : slot_count() + at;
  }

  const NameTable* layout_ = nullptr;
  std::span<Entry> slots_;
  std::unique_ptr<Added> added_;
};

} // namespace kernlint::python
