// What shows only once the whole kernel has run: how it fits its grid and its autotuner.
#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/frameworks/triton/kernel/compiler.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/roots/roots.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::triton {
namespace {

using analyses::symbols_of;

/// The launches so far that store, for one of them may do what another leaves.
struct Writers {
  struct Entry {
    const Root* root;
    Span launch;
    const ast::Function* kernel;
    const Data* tensor;
  };
  std::vector<Entry> entries;
};

void on_path(Compiler& k, Condition path, llvm::function_ref<void()> body) {
  const llvm::SaveAndRestore there(k.cx.path, path);
  const llvm::SaveAndRestore scope(k.scope, path);
  body();
}

void apply_inductions(Compiler& k) {
  std::erase_if(k.inductions, [](const auto& entry) { return entry.second.is_unknown(); });
  const std::function<Size(Size)> resolved = [&](Size size) {
    return substitute(size, [&](AtomId id) {
      return k.inductions.contains(id) ? std::optional(resolved(k.inductions.at(id)))
                                       : std::nullopt;
    });
  };
  const auto resolve_mask = [&](Mask& mask) {
    for (Literal& literal : mask.literals)
      literal.value = resolved(literal.value);
  };
  for (Access& access : k.accesses) {
    access.pointer.index = resolved(access.pointer.index);
    resolve_mask(access.mask);
    for (Level& level : access.levels) {
      resolve_mask(level.condition);
      level.count = resolved(level.count);
    }
  }
}

/// What serves as an offset is a count, for whose maximum 0 is as good a start as any.
void check_extremes(Compiler& k) {
  std::set<Span> offsets;
  for (const Access& access : k.accesses) {
    for (const Flow& flow : access.pointer.loads)
      offsets.insert(k.accesses[flow.access].span);
  }
  for (const auto& [fact, path] : k.extremes) {
    if (fact.function != "max" || !offsets.contains(fact.origin))
      on_path(k, path, [&] { k.report(fact.span, fact); });
  }
}

/// A mask's `id * tile + lane < extent`.
struct Tiling {
  const Access* access;
  Span mask;
  Size tile;
  Size extent;
  bool is_inclusive;
};

std::vector<Tiling> tilings_of(const Compiler& k, std::size_t axis) {
  std::vector<Tiling> tilings;
  for (const Access& access : k.accesses) {
    for (const Literal& literal : access.mask.literals) {
      const auto limit = limit_of(k, literal.value);
      if (!limit || !access.pointer.shape || limit->lane >= access.pointer.shape->size())
        continue;
      const Size tile = limit->tile(*access.pointer.shape);
      if (limit->index == (k.ids[axis] * tile) + k.lanes[limit->lane])
        tilings.push_back({&access, literal.span, tile, limit->extent, literal.is_inclusive});
    }
  }
  return tilings;
}

/// Gives whether the grid lacks an axis that matters.
bool check_axes(Compiler& k) {
  const Shape& grid = *k.launch.grid;
  const Span definition = k.launch.kernel.function().syntax->name_span;
  const auto excuse_for = [&](std::size_t axis) {
    return ProjectFact::at(ProjectFact::Kind::LaunchedWithAxis, definition, axis);
  };
  bool has_idle_axis = false;
  for (std::size_t axis = 0; axis < grid.size() && axis < grid_rank; ++axis) {
    k.cx.facts.project_facts.insert(excuse_for(axis));
    has_idle_axis |= grid[axis] != 1 && !k.id_reads[axis];
  }
  for (std::size_t axis = grid.size(); axis < grid_rank; ++axis) {
    const auto is_larger = [](const Tiling& one) {
      return less_equal(one.extent, one.tile) != Truth::Yes;
    };
    if (k.id_reads[axis] && !k.count_reads[axis] &&
        (has_idle_axis || std::ranges::any_of(tilings_of(k, axis), is_larger))) {
      k.report(k.launch.span, GridMisfit{.kind = GridMisfit::Kind::Lacks,
                                         .span = k.id_reads[axis],
                                         .axis = static_cast<std::int64_t>(axis),
                                         .grid = k.launch.grid_span,
                                         .unless = excuse_for(axis)});
      return true;
    }
  }
  return false;
}

/// At sizes that have no reason to be special, and that all assertions allow.
std::optional<Shortfall> shortfall_of(Compiler& k, const Tiling& tiling, std::size_t axis) {
  const Size count = k.counts[axis];
  const analyses::Symbols of_extent = symbols_of(tiling.extent);
  analyses::Symbols of_both = symbols_of(tiling.tile);
  of_both.insert(of_extent.begin(), of_extent.end());
  if (count.is_unknown() || of_both != symbols_of(count))
    return std::nullopt;
  // Code that asks for the remainder does something about it.
  const Size remainder = modulo(tiling.extent, tiling.tile);
  if (k.cx.knowledge.equalities.contains(remainder) || k.cx.knowledge.orders.contains(remainder))
    return std::nullopt;
  std::optional<Shortfall> found;
  for (const std::int64_t size : {3001, 1001}) {
    const auto value_of = [&](Size one) {
      return analyses::evaluate(one, [&](AtomId id) {
        return of_extent.contains(id) ? std::optional(size)
               : of_both.contains(id) ? std::optional<std::int64_t>(64)
                                      : std::nullopt;
      });
    };
    const auto extent = value_of(tiling.extent);
    const auto covered = value_of(count * tiling.tile);
    const auto is_broken = [&](Size assumed) {
      return std::ranges::any_of(symbols_of(assumed),
                                 [&](AtomId id) { return of_extent.contains(id); }) &&
             value_of(assumed).value_or(-1) < 0;
    };
    // A mask with `<=` is more likely one too wide than the grid is one too short.
    const std::int64_t slack = tiling.is_inclusive ? 1 : 0;
    if (!extent || !covered || *covered >= *extent - slack ||
        std::ranges::any_of(tiling.access->assumptions, is_broken))
      return std::nullopt;
    found = {k.launch.span, k.launch.grid_span, tiling.mask, static_cast<std::int64_t>(axis),
             tiling.extent, tiling.tile,        *extent,     *covered};
  }
  return found;
}

void check_coverage(Compiler& k) {
  Context& cx = k.cx;
  std::map<int, std::set<Size>> written;
  for (const Access& access : k.accesses) {
    if (access.kind != Access::Kind::Load)
      written[access.pointer.base].insert(access.pointer.index);
  }
  for (std::size_t axis = 0; axis < k.launch.grid->size() && axis < grid_rank; ++axis) {
    for (const Tiling& tiling : k.count_reads[axis] ? std::vector<Tiling>() : tilings_of(k, axis)) {
      const Access& store = *tiling.access;
      const bool is_alone = written[store.pointer.base].size() == 1;
      const auto fact = store.kind == Access::Kind::Store && store.pointer.base >= 0 && is_alone
                            ? shortfall_of(k, tiling, axis)
                            : std::nullopt;
      if (!fact)
        continue;
      const Writers::Entry own{cx.root, k.launch.span, k.launch.kernel.function().syntax,
                               k.parameters[store.pointer.base].host.data};
      return defer(cx, [&cx, own, fact] {
        if (std::ranges::none_of(state_of<Writers>(cx).entries, [&](const Writers::Entry& other) {
              return other.root == own.root && other.launch != own.launch &&
                     other.launch.file == own.launch.file &&
                     (other.tensor == own.tensor ||
                      (other.kernel == own.kernel && !fact->extent.constant()));
            }))
          record(cx, {own.launch}, *fact);
      });
    }
  }
}

void check_updates(Compiler& k) {
  const Call& options = k.launch.tuner->options;
  const auto zeroed = names_in(k.cx, options.keyword("reset_to_zero"));
  const auto restored = names_in(k.cx, options.keyword("restore_value"));
  if (!zeroed || !restored || options.is_open() || k.has_hidden_store)
    return;
  std::map<int, const Access*> first_stores;
  for (const Access& access : k.accesses) {
    if (access.kind == Access::Kind::Store)
      first_stores.emplace(access.pointer.base, &access);
  }
  const auto is_written_before = [&](const Access& access) {
    const auto first = first_stores.find(access.pointer.base);
    return first != first_stores.end() && first->second < &access;
  };
  for (const Access& access : k.accesses) {
    const int base = access.pointer.base;
    const auto names_it = [&](const Keyword& name) {
      // A parameter is listed once for each tensor that it may get.
      const auto is_it = [&](const Parameter& one) {
        return one.name == name.name && one.host.data == k.parameters[base].host.data;
      };
      return std::ranges::count(k.parameters, name.name, &Parameter::name) == 0 ||
             std::ranges::any_of(k.parameters, is_it);
    };
    const auto builds_on_entry = [&](const Flow& flow) {
      const Access& load = k.accesses[flow.access];
      return flow.is_changed && load.pointer.base == base && !access.pointer.index.is_unknown() &&
             load.pointer.index == access.pointer.index && !is_written_before(load);
    };
    const bool is_atomic = access.update == "add" && !is_written_before(access);
    if (base < 0 || std::ranges::any_of(*zeroed, names_it) ||
        std::ranges::any_of(*restored, names_it) ||
        (!is_atomic && (access.kind != Access::Kind::Store ||
                        std::ranges::none_of(access.value.loads, builds_on_entry))))
      continue;
    on_path(k, access.path, [&] {
      k.report(access.span, InPlaceUpdate{access.span, std::string(k.parameters[base].name),
                                          options.span, is_atomic});
    });
  }
}

} // namespace

void review(Compiler& k) {
  apply_inductions(k);
  if (!k.rejected.empty())
    return;
  check_extremes(k);
  for (const Access& access : k.accesses) {
    if (access.kind != Access::Kind::Load && access.pointer.base >= 0 && k.launch.span)
      state_of<Writers>(k.cx).entries.push_back({k.cx.root, k.launch.span,
                                                 k.launch.kernel.function().syntax,
                                                 k.parameters[access.pointer.base].host.data});
  }
  if (k.launch.grid && !check_axes(k))
    check_coverage(k);
  if (k.launch.tuner)
    check_updates(k);
}

} // namespace kernlint::triton
