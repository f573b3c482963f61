// A loop runs once, for any iteration. Only a short `static_range` is unrolled.
#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/frameworks/triton/kernel/compiler.h"
#include "analyzer/python/evaluator/values/containers.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Hashing.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::triton {
namespace {

constexpr std::int64_t max_unrolled_range = 4;

/// The variables that a loop assigns. At its head, each has gained an amount that is not yet known.
class Carried {
public:
  Carried(Compiler& k, const ast::Block& body, Span loop, bool is_unrolled)
      : k_(k), loop_(loop), is_unrolled_(is_unrolled), first_symbol_(k.cx.sizes.next_atom()) {
    for (const std::string_view name : bound_names(body)) {
      const Value before = read_local(k, name);
      heads_[name] = before ? generalize(before) : before;
      if (before)
        write_local(k, name, heads_[name]);
    }
  }

  /// `counter` counts the iterations, if they are counted.
  void finish(Size counter, std::string_view target) {
    for (const auto& [name, head] : heads_) {
      const Value end = read_local(k_, name);
      if (!end || end.data == head.data)
        continue;
      if (head)
        note_step(head, end, counter);
      if (is_unrolled_ || name == target)
        write_local(k_, name, is_unrolled_ ? generalize(end) : hold(k_, anything(), loop_));
      else
        write_local(k_, name,
                    head ? join(name, head, end) : make_object<Unbound>(k_.cx, loop_, loop_));
    }
  }

private:
  Value generalize(Value before) {
    return each(k_, before, loop_, [&](Value one) {
      if (!tile_in(one))
        return one.as<Tuple>() || is_unrolled_ ? hold(k_, anything(), one.origin) : one;
      Tile tile = *tile_in(one);
      if (!tile.index.is_unknown())
        tile.index = tile.index + new_local(k_, true);
      tile.mask = {};
      tile.padding.clear();
      tile.host = {};
      // Each iteration may give it another type.
      if (is_unrolled_ && tile.base < 0) {
        tile.dtype = {};
        tile.shape.reset();
      }
      return hold(k_, std::move(tile), one.origin);
    });
  }

  void note_step(Value head, Value end, Size counter) {
    each_of(k_, {head, end}, loop_, [&](const Values& pair) {
      if (!tile_in(pair[0]) || tile_in(pair[0])->index.is_unknown())
        return Value();
      const Size start = tile_in(pair[0])->index;
      const analyses::Symbols symbols = analyses::symbols_of(start);
      const Size step = as_tile(k_, pair[1]).index - start;
      const bool is_steady = std::ranges::none_of(analyses::symbols_of(step), [&](AtomId id) {
        return (id >= first_symbol_ && k_.locals.contains(id)) || id == counter.atom() ||
               std::ranges::count(k_.lanes, id, &Size::atom) > 0;
      });
      const Size gain = is_steady ? step * counter : Size::unknown();
      const auto own = std::ranges::find_if(
          symbols, [&](AtomId id) { return id >= first_symbol_ && k_.opaque.contains(id); });
      if (own == symbols.end())
        return Value();
      const auto [entry, is_new] = k_.inductions.try_emplace(*own, gain);
      entry->second = is_new || entry->second == gain ? gain : Size::unknown();
      return Value();
    });
  }

  Value join(std::string_view name, Value head, Value end) {
    if (head.as<Number>() && tile_in(end)) {
      k_.reject(end.origin, TypeChange{TypeChange::Kind::Constexpr,
                                       std::string(name),
                                       {.span = head.origin},
                                       {.span = find_variable(k_.cx, name)->assigned}});
      return hold(k_, anything(), loop_);
    }
    return join_values(k_, head, end, {TypeChange::Kind::Loop, std::string(name)});
  }

  Compiler& k_;
  Span loop_;
  bool is_unrolled_;
  AtomId first_symbol_;
  std::map<std::string_view, Value> heads_;
};

void run_body_once(Compiler& k, Level level, bool is_unrolled, llvm::function_ref<void()> body) {
  Context& cx = k.cx;
  const Condition before = cx.path;
  const std::size_t depth = k.levels.size();
  const std::size_t returns = k.returns;
  const llvm::SaveAndRestore loops(k.loops, k.loops + (is_unrolled ? 0 : 1));
  level.is_loop = true;
  k.levels.push_back(std::move(level));
  body();
  k.levels.resize(depth);
  if (k.returns != returns) {
    k.levels.emplace_back();
    cx.path = cx.conditions.both(before, cx.live);
  }
}

void unroll(Compiler& k, const ast::For& loop, std::string_view target, Size start, Size step,
            std::int64_t count) {
  const llvm::SaveAndRestore call_chain(k.cx.call_chain);
  for (std::int64_t i = 0; i < count; ++i) {
    k.cx.call_chain = llvm::hash_value(k.cx.call_chain + 1);
    write_local(k, target, integer(k.cx, start + (step * i), loop.target->span));
    execute(k.cx, loop.body);
  }
}

struct Bounds {
  /// Start, stop and step.
  std::array<Tile, 3> tiles;
  bool is_static = false;
  bool is_known = false;
};

Bounds bounds_of(Compiler& k, const ast::Expr& iterable) {
  Context& cx = k.cx;
  const auto* call = iterable.as<ast::Call>();
  const Value callee = call ? evaluate(cx, *call->callee) : Value();
  const std::string_view name = external_name(callee);
  Bounds bounds{.is_static = !name.ends_with(".range")};
  if (!is_one_of(last_part(name), "range static_range")) {
    const Value whole = call ? Value() : evaluate(cx, iterable);
    if (is_one_of(name, "builtins.enumerate builtins.zip builtins.reversed") ||
        (tile_in(whole) && tile_in(whole)->is_block()) || is_sequence(whole))
      unsupported(k, iterable.span, "`for` over anything but a range",
                  "loop over `range(...)` or `tl.static_range(...)`");
    return bounds;
  }
  Values given{integer(cx, 0), integer(cx, 0), integer(cx, 1)};
  for (const auto& [position, argument] :
       llvm::enumerate(llvm::ArrayRef(call->arguments).take_front(3)))
    given[call->arguments.size() == 1 ? 1 : position] = evaluate(cx, *argument);
  for (auto [tile, value] : llvm::zip(bounds.tiles, given)) {
    if (bounds.is_static)
      static_size(k, value, "a bound of `static_range`", iterable.span);
    const auto* choice = value.as<Choice>();
    tile = as_tile(k, choice ? choice->alternatives.front().value : value);
    for (const Alternative& one : choice ? choice->alternatives : std::vector<Alternative>())
      tile = join_tiles(k, tile, as_tile(k, one.value));
  }
  bounds.is_known = std::ranges::none_of(call->keywords, [](const ast::Keyword& keyword) {
    return is_one_of(keyword.name, "arg1 arg2 step");
  });
  return bounds;
}

void check_else(Compiler& k, const ast::Block& otherwise) {
  if (!otherwise.empty())
    unsupported(k, otherwise.front()->span, "a loop's `else`", "put it after the loop");
}

} // namespace

void execute_for(Compiler& k, const ast::Stmt& stmt, const ast::For& loop) {
  check_else(k, loop.otherwise);
  const Bounds bounds = bounds_of(k, *loop.iterable);
  const auto& [start, stop, step] = bounds.tiles;
  spare_maximum(k, stop);
  const auto* target = loop.target->as<ast::Name>();
  const Size first = index_of(k, start);
  const Size stride = bounds.is_known ? index_of(k, step) : new_local(k, true);
  const Size span = index_of(k, stop) - first;
  const Size count =
      stride.constant() < 0 ? ceil_divide(0 - span, 0 - stride) : ceil_divide(span, stride);
  if (bounds.is_static && target && count.constant() && count.constant() <= max_unrolled_range)
    return unroll(k, loop, target->id, first, stride, count.offset());

  const Level level{{{}, true}, start.ids | stop.ids | step.ids, new_local(k, false), count};
  if (bounds.is_static && count.constant())
    k.static_counters.push_back(level.counter);
  Tile counter{promoted(promoted(start.dtype, stop.dtype, false), step.dtype, false), Shape(), true,
               loop.target->span};
  counter.index = first + (level.counter * stride);
  counter.ids = start.ids | step.ids;
  const bool was_bound = target && read_local(k, target->id);
  Carried carried(k, loop.body, stmt.span, bounds.is_static);
  run_body_once(k, level, bounds.is_static, [&] {
    if (target && bounds.is_static && bounds.is_known)
      write_local(k, target->id, integer(k.cx, counter.index, loop.target->span));
    else
      assign_to(k, *loop.target,
                hold(k, bounds.is_known ? counter : anything(), loop.target->span));
    execute(k.cx, loop.body);
  });
  carried.finish(level.counter, target ? target->id : "");
  if (target && !bounds.is_static)
    write_local(k, target->id,
                was_bound ? hold(k, anything(), stmt.span)
                          : make_object<Unbound>(k.cx, stmt.span, stmt.span));
}

void execute_while(Compiler& k, const ast::Stmt& stmt, const ast::While& loop) {
  check_else(k, loop.otherwise);
  Carried carried(k, loop.body, stmt.span, false);
  const Tile test = as_tile(k, evaluate(k.cx, *loop.test));
  run_body_once(k, {{}, test.ids}, false, [&] { execute(k.cx, loop.body); });
  carried.finish(Size::unknown(), "");
}

} // namespace kernlint::triton
