// A ref is memory: subscripts load and store, and `.at[...]` gives a ref to a part of it.
#include "analyzer/frameworks/pallas/pallas.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/support/text.h"

namespace kernlint::pallas {
namespace {

ArrayType part_type(Context& cx, Value whole, Value index, Span span) {
  ArrayType type = array_type(cx, array_item(cx, whole, index, span));
  type.dtype = array_type(cx, whole).dtype;
  type.backend = Backend::Jax;
  // Too many indices are the ref's own fault, which `RefIndexing` tells.
  cx.misfit.reset();
  return type;
}

void record_indexing(Context& cx, Value contents, Value index, Span span) {
  const auto indices = indices_of(cx, index);
  const auto takes_axis = [](const Index& entry) {
    return entry.kind != Index::Kind::NewAxis && entry.kind != Index::Kind::Ellipsis;
  };
  record(cx, {span},
         RefIndexing{
             span, array_type(cx, contents).shape,
             indices ? static_cast<std::size_t>(std::ranges::count_if(indices->entries, takes_axis))
                     : 0});
}

/// `ref[None]` is the whole ref, and adds no axis.
Value as_index(Context& cx, Value index) {
  return index.as<None>() ? make(cx, Ellipsis{}, index.origin) : index;
}

class Indexer final : public Object {
public:
  explicit Indexer(Value ref) : ref_(ref) {}

  Value subscript(Context& cx, Value /*self*/, Value index, Span span) override {
    const Value part =
        make_ref(cx, part_type(cx, ref_.as<Native>()->object->array(), index, span), "view", span);
    trace_view(cx, ref_, index, part);
    announce(cx, {Event::Kind::Subscript, "at", {ref_, index}, part, span});
    return part;
  }

private:
  Value ref_;
};

class Ref final : public Object {
public:
  Ref(Value contents, std::string name, Span spec)
      : contents_(contents), name_(std::move(name)), spec_(spec) {}

  /// Such as `args[0]`. Empty unless a launch gives it to its kernel.
  std::string operand;
  bool is_staged = false;

  Value array() const override { return contents_; }

  std::vector<Label> sources() const override {
    std::vector<Label> all;
    if (!operand.empty())
      all.push_back({contents_.origin, concat("operand `", operand, '`')});
    if (!operand.empty() && spec_)
      all.push_back({spec_, "spec"});
    return all;
  }

  Value attribute(Context& cx, Value self, std::string_view name, Span span) override {
    trace_buffer(cx, self, name_);
    if (name == "at")
      return make_object<Indexer>(cx, span, self);
    if (name == "T")
      return rearranged(cx, self, span);
    if (is_one_of(name, "reshape bitcast transpose")) {
      const auto method = [self](Context& inner, const Call& call) {
        return rearranged(inner, self, call.span);
      };
      return modelled_function(cx, method, span);
    }
    if (is_one_of(name, "shape ndim size dtype"))
      return {};
    announce(cx, {Event::Kind::Attribute, name, {self}, {}, span});
    // Another method, such as `set`, has the ref and may write it.
    return bind_method(cx, unknown(cx, span, std::string(name)), self, span);
  }

  Value subscript(Context& cx, Value self, Value index, Span span) override {
    index = as_index(cx, index);
    record_indexing(cx, contents_, index, span);
    const Value loaded = make_array(cx, part_type(cx, contents_, index, span), span);
    trace_buffer(cx, self, name_);
    if (cx.tracer)
      trace_value(cx, loaded, ir::Load{access_of(cx, self, index)}, span);
    announce(cx, {Event::Kind::Subscript, "[]", {self, index}, loaded, span});
    return loaded;
  }

  void store(Context& cx, Value self, Value index, Value value, Span span) override {
    index = as_index(cx, index);
    record_indexing(cx, contents_, index, span);
    trace_buffer(cx, self, name_);
    trace_store(cx, self, index, value, span);
    const Value part = make_array(cx, part_type(cx, contents_, index, span), span);
    announce(cx, {Event::Kind::Store, "=", {self, index, value}, part, span});
  }

private:
  static Value rearranged(Context& cx, Value ref, Span span) {
    const Value view = make_ref(cx, {}, "view", span);
    trace_view(cx, ref, {}, view);
    return view;
  }

  Value contents_;
  std::string name_;
  Span spec_;
};

} // namespace

bool is_ref(Value value) { return value.object<Ref>() != nullptr; }

bool is_ref_access(const Event& event) {
  return (event.kind == Event::Kind::Store || event.kind == Event::Kind::Subscript) &&
         is_ref(event.operands.front()) && event.name != "at";
}

bool is_staged(Value ref) { return is_ref(ref) && ref.object<Ref>()->is_staged; }

void mark_staged(Value refs) {
  if (auto* ref = refs.object<Ref>())
    ref->is_staged = true;
  else if (const auto* items = refs.as<Tuple>())
    std::ranges::for_each(items->items, mark_staged);
}

Value make_ref(Context& cx, ArrayType type, std::string name, Span origin, Span spec) {
  if (std::exchange(type.backend, Backend::Jax) == Backend::Python && type.dtype.is_known())
    type.dtype = default_dtype(type.dtype.category(), Backend::Jax);
  type.dtype = type.dtype.strong();
  return make_object<Ref>(cx, origin, make_array(cx, std::move(type), origin), std::move(name),
                          spec);
}

void name_operand(Value refs, const std::string& operand) {
  if (auto* ref = refs.object<Ref>()) {
    ref->operand = operand;
  } else if (const auto* items = refs.as<Tuple>()) {
    for (std::size_t i = 0; i < items->items.size(); ++i)
      name_operand(items->items[i], concat(operand, '[', i, ']'));
  } else if (const auto* choice = refs.as<Choice>()) {
    for (const Alternative& alternative : choice->alternatives)
      name_operand(alternative.value, operand);
  }
}

} // namespace kernlint::pallas
