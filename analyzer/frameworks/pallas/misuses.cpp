// Refs where values are due, tracers where Python needs numbers, and arrays from outside.
#include "analyzer/frameworks/pallas/tracing.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::pallas {
namespace {

using Need = Misuse::Need;

/// Whether it is one of JAX's functions, or an array's method, that reads its arguments' elements.
bool computes(const Context& cx, const Event& event) {
  if (event.kind == Event::Kind::Elementwise || event.name == "@")
    return true;
  const std::string_view name = event.call ? event.call->name : "";
  const bool is_jax =
      name.starts_with("jax.numpy.") || name.starts_with("jax.lax.") || name.starts_with("jax.nn.");
  return (is_jax || name.starts_with("array.")) && cx.library.defines(name) &&

         !is_one_of(event.name,
                    "shape ndim size dtype finfo iinfo at cond fori_loop while_loop stop_gradient "
                    "zeros_like ones_like empty_like full_like");
}

/// The values, with the items of tuples and lists among them.
Values with_items_spread(Context& cx, const Values& values) {
  Values all;
  for (const Value value : values) {
    const Values items =
        is_sequence(value) ? known_items(cx, value).value_or(Values()) : Values{value};
    all.insert(all.end(), items.begin(), items.end());
  }
  return all;
}

Backend backend_of(Value value) {
  const auto* number = value.as<Number>();
  const auto* array = value.as<Array>();
  return number ? number->backend : array ? array->backend : Backend::Unknown;
}

} // namespace

bool Tracing::is_traced(Context& cx, Value value) const {
  value = narrow(cx, value);
  return derived_.contains(value.data) ||
         (backend_of(value) == Backend::Jax && value.data->number >= first_own_ &&
          !globals_.contains(value.data));
}

bool Tracing::is_captured(Context& cx, Value value, bool meets_tracer) const {
  if (backend_of(value) == Backend::Jax)
    return !is_traced(cx, value);
  if (const auto* opaque = value.as<Unknown>())
    return opaque->is_traced && value.data->number < first_own_;
  return meets_tracer && backend_of(value) == Backend::NumPy &&
         least_rank(array_type(cx, value)) > 0;
}

std::optional<Misuse> Tracing::find_ref(Context& cx, const Event& event) const {
  Values used;
  if (event.kind == Event::Kind::Store && is_ref(event.operands[0]))
    used = {event.operands[2]};
  else if (event.kind == Event::Kind::Attribute &&
           is_one_of(event.name,
                     "astype sum prod max min mean std var any all argmax argmin cumsum clip dot "
                     "flatten ravel squeeze repeat"))
    used = event.operands;
  else if (computes(cx, event) && !is_one_of(event.name, "array asarray"))
    used = event.call ? with_items_spread(cx, event.operands) : event.operands;
  // In `x.astype(ref)`, the ref only gives its dtype.
  if (event.name == "astype" && !used.empty())
    used.resize(1);
  // Two refs may be compared for identity, and a list of them repeated.
  const auto is_numeric = [](Value value) { return value.as<Number>() || value.as<Array>(); };
  if ((is_one_of(event.name, "== !=") && std::ranges::none_of(used, is_numeric)) ||
      (!event.call && std::ranges::any_of(used, is_sequence)))
    return std::nullopt;
  const auto ref = std::ranges::find_if(used, is_ref);
  if (ref == used.end())
    return std::nullopt;
  Misuse misuse{Misuse::Kind::Ref, event.span, ref->origin, std::string(event.name)};
  for (const auto& [name, value] : parameters) {
    if (value.data == ref->data)
      misuse.parameter = name;
  }
  return misuse;
}

std::optional<Misuse> Tracing::find_traced_argument(Context& cx, const Event& event) const {
  const Call& call = *event.call;
  Values needed = call.positional;
  Need need = Need::Other;
  const auto* type = call.argument(0).as<ScalarType>();
  if (is_one_of(call.name, "builtins.min builtins.max") &&
      with_items_spread(cx, needed).size() > 1) {
    need = Need::Extreme;
  } else if (call.name == "builtins.range") {
    need = Need::Loop;
  } else if (call.name.starts_with("numpy.") ||
             (call.name.starts_with("math.") && event.name != "prod") ||
             (call.name == "dtype.__call__" && type->backend == Backend::NumPy)) {
    // These hand the call on to the array's own method, or ask only for its type.
    if (!cx.library.defines(call.name) ||
        is_one_of(
            event.name,
            "shape ndim size dtype finfo iinfo sum prod min max amin amax mean std var any all "
            "argmin argmax argsort cumsum cumprod reshape transpose swapaxes moveaxis squeeze "
            "repeat take clip round around real imag nonzero searchsorted flip astype"))
      return std::nullopt;
    need = Need::Numpy;
  } else if (is_one_of(call.name,
                       "jax.numpy.zeros jax.numpy.ones jax.numpy.empty jax.numpy.full") &&
             call.argument(0, "shape")) {
    needed = {call.argument(0, "shape")};
    need = Need::Size;
  } else if (is_one_of(call.name, "array.reshape jax.numpy.reshape jax.numpy.broadcast_to "
                                  "jax.lax.broadcasted_iota") ||
             (call.name == "jax.numpy.arange" && needed.size() == 1)) {
    needed = event.name == "arange" ? needed : call.after(1).positional;
    need = Need::Size;
  } else if (!is_one_of(call.name, "builtins.int builtins.float builtins.bool")) {
    return std::nullopt;
  }
  for (const Value value : with_items_spread(cx, needed)) {
    if (is_traced(cx, value))
      return Misuse{Misuse::Kind::Traced, event.span, value.origin,
                    std::string(event.span.before('(').excerpt()), need};
  }
  return std::nullopt;
}

std::optional<Misuse> Tracing::find_traced(Context& cx, const Event& event) const {
  const auto misuse = [&](Value value, std::string_view use, Need need) {
    return is_traced(cx, value) ? std::optional(Misuse{Misuse::Kind::Traced, event.span,
                                                       value.origin, std::string(use), need})
                                : std::nullopt;
  };
  if (event.kind == Event::Kind::Concrete)
    return misuse(event.operands.front(), event.name,
                  event.name == "index"   ? Need::Other
                  : event.name == "while" ? Need::Loop
                                          : Need::Truth);
  if (event.call)
    return find_traced_argument(cx, event);
  if ((event.kind != Event::Kind::Subscript && event.kind != Event::Kind::Store) ||
      !is_array(event.operands[0]))
    return std::nullopt;
  std::optional<Misuse> found;
  for (const Value entry : with_items_spread(cx, {event.operands[1]})) {
    if (const auto* slice = entry.as<Slice>()) {
      for (const Value bound : {slice->start, slice->stop, slice->step})
        found = found ? found : misuse(bound, "slice", Need::Slice);
    } else if (const Record* window = record_of(entry, window_record);
               window && event.name != "at" && is_ref(event.operands[0])) {
      // `ref.at[pl.ds(start, size)]` is for DMA copies, whose size may be traced.
      found = found ? found : misuse((*window)["size"], "pl.ds", Need::Size);
    } else if (backend_of(event.operands[0]) == Backend::NumPy) {
      found = found ? found : misuse(entry, "index", Need::Numpy);
    }
  }
  return found;
}

std::optional<Misuse> Tracing::find_captured(Context& cx, const Event& event) const {
  if (launch.may_capture)
    return std::nullopt;
  Values used;
  const bool is_access = event.kind == Event::Kind::Subscript || event.kind == Event::Kind::Store;
  if (is_access || computes(cx, event))
    used = with_items_spread(cx, event.operands);
  const bool meets_tracer =
      (event.call && event.call->name.starts_with("jax.")) ||
      std::ranges::any_of(used, [&](Value one) { return is_ref(one) || is_traced(cx, one); });
  // JAX makes a constant of a list of Python's numbers.
  if (event.call && is_one_of(event.call->name, "jax.numpy.array jax.numpy.asarray") &&
      !event.operands.empty() && is_sequence(event.operands.front())) {
    const Values items = with_items_spread(cx, with_items_spread(cx, {event.operands.front()}));
    if (!items.empty() &&
        std::ranges::all_of(items, [](Value item) { return backend_of(item) == Backend::Python; }))
      return Misuse{Misuse::Kind::Captured, event.span, {}, "", Need::Other, true};
  }
  for (const Value value : used) {
    // What `jit` traces may be a ref, or a tree with static parts, unless arithmetic shows
    // otherwise.
    const bool is_unclear = value.as<Unknown>() && (event.kind != Event::Kind::Elementwise ||
                                                    is_one_of(event.name, "== !="));
    const bool is_shape =
        event.call && value.as<Array>() && !is_sequence(event.operands.front()) &&
        is_one_of(event.name, "zeros ones empty full reshape broadcast_to transpose tile pad") &&
        value.data != event.operands.front().data;
    if (!is_unclear && !is_shape && is_captured(cx, value, meets_tracer))
      return Misuse{Misuse::Kind::Captured,
                    event.span,
                    value.origin,
                    "",
                    Need::Other,
                    backend_of(value) == Backend::NumPy};
  }
  return std::nullopt;
}

} // namespace kernlint::pallas
