#include "analyzer/python/evaluator/roots/hints.h"

#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/values/knowledge.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::python {
namespace {

/// A loop that is unrolled may give a name any number of types.
constexpr std::size_t max_sightings = 4;

/// Unlike `resolve`, it makes no symbol for an extent that nothing has asked for.
std::optional<Shape> known_shape(Context& cx, const OpenShape* open) {
  const auto rank = open ? refine(cx, open->rank).constant() : std::nullopt;
  if (!rank || *rank < 0 || *rank > max_rank)
    return std::nullopt;
  Shape shape(static_cast<std::size_t>(*rank), Size::unknown());
  for (const auto& [axis, extent] : open->axes) {
    if (const auto position = normalize_axis(axis, shape.size()))
      shape[*position] = extent;
  }
  return shape;
}

std::optional<Sighting> sight(Context& cx, Value value) {
  Sighting seen;
  if (const auto* native = value.as<Native>()) {
    seen.sources = native->object->sources();
    value = native->object->array();
  }
  if (const auto* array = value.as<Array>()) {
    seen.dtype = array->dtype;
    seen.shape = array->open ? known_shape(cx, array->open) : array->shape;
  } else if (const auto* opaque = value.as<Unknown>()) {
    seen.shape = known_shape(cx, opaque->shape);
  } else if (const auto* number = value.as<Number>()) {
    // A number of Python's own has no dtype, unless a compiler gives it one.
    const bool is_typed = !number->dtype.weak || in_compiled_code(cx);
    return is_typed && number->dtype.is_known() ? std::optional(Sighting{number->dtype, Shape()})
                                                : std::nullopt;
  }
  if (!seen.dtype.is_known() && (!seen.shape || seen.shape->empty()) && seen.sources.empty())
    return std::nullopt;
  if (seen.shape) {
    for (Size& extent : *seen.shape)
      extent = refine(cx, extent);
  }
  return seen;
}

} // namespace

void note_name(Context& cx, Span name, Value value, bool is_binding) {
  if (cx.muted || !cx.interest.watches(name) || cx.path == Condition::False)
    return;
  const auto note = [&](Value one) {
    std::optional<Sighting> seen = sight(cx, one);
    if (!seen)
      return;
    const bool is_array = seen->shape ? !seen->shape->empty() : seen->dtype.is_known();
    // A compiled dialect with no tracer is still looking for its types.
    const bool is_in_kernel = cx.tracer || (cx.dialect && !cx.dialect->is_compiled());
    seen->is_inline = is_binding && is_array && is_in_kernel;
    std::vector<Sighting>& all = cx.root->sightings[name];
    if (all.size() < max_sightings && !llvm::is_contained(all, *seen))
      all.push_back(std::move(*seen));
  };
  const auto* choice = value.as<Choice>();
  if (!choice)
    return note(value);
  for (const Alternative& alternative : choice->alternatives) {
    if (cx.conditions.overlap(cx.path, alternative.when))
      note(alternative.value);
  }
}

void note_use(Context& cx, Span definition) {
  if (cx.root_run && definition.file == cx.root_run->root.file &&
      !cx.root_run->root.contains(definition))
    cx.root_run->used.insert(definition.begin);
}

void publish_hints(Context& cx) {
  for (auto& [name, all] : cx.root->sightings) {
    for (Sighting& seen : all)
      cx.facts.hints.push_back({name, seen.is_inline ? Hint::Kind::Binding : Hint::Kind::Use,
                                ir::describe_array(seen.dtype, seen.shape), std::move(seen.sources),
                                cx.outermost});
  }
}

} // namespace kernlint::python
