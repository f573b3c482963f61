// Built-in functions that take iterables.
#include "analyzer/models/models.h"

#include <algorithm>

namespace kernlint::python {
namespace {

using ast::BinaryOp;
using ast::Collection;

Value iterator(Context& cx, Tuple items, Span span) {
  return container(cx, Collection::Generator, make(cx, std::move(items), span), span);
}

Model collector(Collection kind) {
  return [kind](Context& cx, const Call& call) {
    const Value source = call.argument(0);
    if (kind == Collection::Tuple && source.as<ShapeOf>())
      return source;
    return collect(cx, kind, source ? source : make(cx, Tuple{.is_open = call.is_open()}),
                   call.span);
  };
}

Value make_dict(Context& cx, const Call& call) {
  const Value dict = container(cx, Collection::Dict,
                               make(cx, Mapping{.is_open = call.is_open()}, call.span), call.span);
  call_value(cx, bind_method(cx, external(cx, "dict.update"), dict, call.span), call);
  return dict;
}

Value enumerate(Context& cx, const Call& call) {
  if (!call.argument(0))
    return {};
  const Value start = call.argument(1, "start");
  return with_items(cx, call.argument(0), [&](const Tuple& all) {
    if (all.is_open || in_compiled_code(cx))
      return record_maker("builtins.enumerate", "iterable start")(cx, call);
    Tuple pairs;
    for (const Value item : all.items) {
      const Value count = integer(cx, std::ssize(pairs.items), call.span);
      pairs.items.push_back(
          tuple(cx, {start ? binary(cx, BinaryOp::Add, start, count, call.span) : count, item}));
    }
    return iterator(cx, std::move(pairs), call.span);
  });
}

/// Calls `use` with the items of each iterable, on each path.
Value with_columns(Context& cx, std::span<const Value> iterables, std::vector<Tuple> columns,
                   llvm::function_ref<Value(const std::vector<Tuple>&)> use) {
  if (iterables.empty())
    return use(columns);
  return with_items(cx, iterables.front(), [&](const Tuple& column) {
    std::vector<Tuple> more = columns;
    more.push_back(column);
    return with_columns(cx, iterables.subspan(1), std::move(more), use);
  });
}

Value zip(Context& cx, const Call& call) {
  // In `zip(it, it)`, the columns take turns at one iterator.
  const auto is_shared_iterator = [&](Value one) {
    return is_container(one, Collection::Generator) &&
           std::ranges::count(call.positional, one.data, &Value::data) > 1;
  };
  if (call.more_positional || call.positional.empty() ||
      std::ranges::any_of(call.positional, is_shared_iterator))
    return call_unknown(cx, unknown(cx), call);
  return with_columns(cx, call.positional, {}, [&](const std::vector<Tuple>& columns) {
    if (std::ranges::any_of(columns, &Tuple::is_open))
      return make(cx, Record{"builtins.zip", {{"iterables", tuple(cx, call.positional)}}},
                  call.span);
    std::size_t length = SIZE_MAX;
    for (const Tuple& column : columns)
      length = std::min(length, column.items.size());
    Tuple rows;
    for (std::size_t i = 0; i < length; ++i) {
      Values row;
      for (const Tuple& column : columns)
        row.push_back(column.items[i]);
      rows.items.push_back(tuple(cx, std::move(row), call.span));
    }
    return iterator(cx, std::move(rows), call.span);
  });
}

Value map(Context& cx, const Call& call) {
  const Value rows = call.argument(1) ? zip(cx, call.after(1)) : Value();
  return with_items(cx, rows ? rows : unknown(cx), [&](const Tuple& all) {
    if (all.is_open || exceeds(all.items.size() > max_unrolled, Budget::LoopLength))
      return call_unknown(cx, unknown(cx), call);
    Tuple results;
    for (const Value row : all.items) {
      const auto arguments = known_items(cx, row);
      results.items.push_back(arguments ? call_with(cx, call.argument(0), *arguments, call.span)
                                        : unknown(cx, call.span));
    }
    return iterator(cx, std::move(results), call.span);
  });
}

Value reversed(Context& cx, const Call& call) {
  return with_items(cx, call.argument(0) ? call.argument(0) : unknown(cx), [&](Tuple all) {
    std::ranges::reverse(all.items);
    return iterator(cx, all.is_open ? concatenate({.is_open = true}, all) : all, call.span);
  });
}

Value chain(Context& cx, const Call& call) {
  return with_columns(cx, call.positional, {}, [&](const std::vector<Tuple>& columns) {
    Tuple all;
    for (const Tuple& column : columns)
      all = concatenate(std::move(all), column);
    all.is_open |= call.more_positional;
    return iterator(cx, std::move(all), call.span);
  });
}

Model folder(BinaryOp op, std::int64_t neutral) {
  return [=](Context& cx, const Call& call) {
    return with_items(cx, call.argument(0) ? call.argument(0) : unknown(cx), [&](const Tuple& all) {
      if (all.is_open)
        return something(cx, call.span);
      const Value start = call.argument(1, "start");
      Value total = start ? start : integer(cx, neutral, call.span);
      for (const Value item : all.items)
        total = binary(cx, op, total, item, call.span);
      return total;
    });
  };
}

Value all_or_any(Context& cx, const Call& call) {
  const bool is_all = call.name == "builtins.all";
  return with_items(cx, call.argument(0) ? call.argument(0) : unknown(cx), [&](const Tuple& all) {
    Condition holds = all.is_open ? cx.conditions.flag() : condition_of(is_all);
    for (const Value item : all.items) {
      holds = is_all ? cx.conditions.both(holds, is_true(cx, item))
                     : cx.conditions.either(holds, is_true(cx, item));
    }
    return boolean(cx, holds, call.span);
  });
}

Value next(Context& cx, const Call& call) {
  if (!is_container(call.argument(0), Collection::Generator) || call.argument(1))
    return call_unknown(cx, unknown(cx), call);
  return call_with(cx, external(cx, "list.pop"), {call.argument(0), integer(cx, 0)}, call.span);
}

/// The same items, or some of them, in an order that we do not know.
Value rearrange(Context& cx, const Call& call) {
  const bool is_sort = call.name == "builtins.sorted";
  const Value source = call.argument(is_sort ? 0 : 1);
  return with_items(cx, source ? source : unknown(cx), [&](const Tuple& all) {
    return container(cx, is_sort ? Collection::List : Collection::Generator,
                     make(cx, concatenate({.is_open = true}, all)), call.span);
  });
}

} // namespace

void add_iteration(Library& library) {
  const auto add = [&](std::string_view module, std::string_view names, const Model& model) {
    library.add(module, names, [model](Context& cx, const Call& call) {
      const Value result = model(cx, call);
      for (const Value argument : call.positional)
        consume(cx, argument);
      return result;
    });
  };
  add("builtins", "tuple", collector(Collection::Tuple));
  add("builtins", "list", collector(Collection::List));
  add("builtins", "set frozenset", collector(Collection::Set));
  add("builtins", "iter", collector(Collection::Generator));
  add("builtins", "dict", make_dict);
  add("builtins", "enumerate", enumerate);
  add("builtins", "zip", zip);
  add("builtins", "map", map);
  add("builtins", "reversed", reversed);
  add("builtins", "sum", folder(BinaryOp::Add, 0));
  add("builtins", "all any", all_or_any);
  library.add("builtins", "next", next);
  add("builtins", "sorted filter", rearrange);
  add("itertools", "chain", chain);
  add("math", "prod", folder(BinaryOp::Multiply, 1));
}

} // namespace kernlint::python
