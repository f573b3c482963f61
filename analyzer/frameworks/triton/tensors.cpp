// As much of PyTorch as binds a launch. A tensor is an array of no known library, whose strides are
// kept beside it.
#include "analyzer/frameworks/triton/triton.h"
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/python/evaluator/values/knowledge.h"
#include "analyzer/python/evaluator/values/paths.h"
#include "analyzer/python/names/uses.h"
#include "analyzer/support/text.h"

namespace kernlint::triton {
namespace {

constexpr std::string_view dtype_family = "torch.dtype";
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> dtype_aliases{
    {{"float", "float32"},
     {"double", "float64"},
     {"half", "float16"},
     {"long", "int64"},
     {"int", "int32"},
     {"short", "int16"}}};

struct DefaultFloats : std::map<const SourceFile*, DType> {};

struct Strides {
  std::unordered_set<const Data*> contiguous;
  /// By the tensor and the axis, as the code has asked for them.
  std::map<const Data*, std::map<std::int64_t, Size>> asked;
};

/// Beside another framework, an object with a `reshape` is more likely an array of that one.
bool is_in_use(const Context& cx) {
  const auto has = [&](std::string_view name) { return cx.externals.contains(name); };
  return !cx.dialect && has("torch") && !has("mobula") &&
         (has("triton") || !(has("numba") || has("jax") || has("pykokkos")));
}

DType dtype_called(std::string_view name) {
  const auto* alias = std::ranges::find(dtype_aliases, name, [](auto& one) { return one.first; });
  return dtype_named(alias == dtype_aliases.end() ? name : alias->second).value_or(DType());
}

DType dtype_or(Context& cx, Value given, DType otherwise) {
  return is_absent(given) ? otherwise : dtype_argument(cx, given, Backend::Unknown);
}

bool is_contiguous(Context& cx, Value tensor) {
  const auto asked = cx.knowledge.questions.find({tensor.data, nullptr, "is_contiguous"});
  return state_of<Strides>(cx).contiguous.contains(tensor.data) ||
         (asked != cx.knowledge.questions.end() && decide(cx, asked->second) == Truth::Yes);
}

Value make_tensor(Context& cx, ArrayType type, DType dtype, bool is_dense, Span span) {
  // One of rank 0 is no number.
  if (type.shape && type.shape->empty())
    type = {.open = &cx.open_shapes.emplace_back(OpenShape{.rank = 0})};
  const Value tensor = make_array(cx, {dtype, type.shape, type.open}, span);
  if (is_dense)
    state_of<Strides>(cx).contiguous.insert(tensor.data);
  return tensor;
}

/// As in `zeros(2, 3)` or `zeros((2, 3))`.
ArrayType shape_from(Context& cx, const Call& call, std::size_t first) {
  if (call.more_positional)
    return {};
  if (call.positional.size() > first + 1)
    return shape_argument(cx, tuple(cx, call.after(first).positional));
  const Value only = call.argument(first, "size");
  return only ? shape_argument(cx, only) : ArrayType();
}

/// The default dtype may be set anywhere, but a program that does so says it.
DType default_float(Context& cx, Span span) {
  const auto [entry, is_new] = state_of<DefaultFloats>(cx).try_emplace(span.file);
  if (is_new && !names_setting(tree_at(cx, span),
                               "set_default_dtype set_default_tensor_type set_default_torch_dtype"))
    entry->second = dtypes::float32;
  return entry->second;
}

Value allocate(Context& cx, const Call& call) {
  const std::string_view name = last_part(call.name);
  const bool is_method = name.starts_with("new_");
  const DType usual = call.more_keywords  ? DType()
                      : is_method         ? array_type(cx, call.argument(0)).dtype
                      : name == "randint" ? dtypes::int64
                      : name == "full"    ? DType()
                                          : default_float(cx, call.span);
  Call sized = call.after(is_method ? 1 : 0);
  if (name == "randint")
    sized = call.keyword("size") || call.positional.empty()
                ? call.after(call.positional.size())
                : call.after(call.positional.size() - 1);
  else if (name.ends_with("full") && !sized.positional.empty())
    sized.positional.resize(1);
  return make_tensor(cx, shape_from(cx, sized, 0), dtype_or(cx, call.keyword("dtype"), usual), true,
                     call.span);
}

Value allocate_like(Context& cx, const Call& call) {
  const Value model = call.argument(0, "input");
  if (!model)
    return {};
  if (auto* opaque = model.as<Unknown>())
    opaque->is_array = true;
  const ArrayType type = array_type(cx, model);
  const DType dtype =
      dtype_or(cx, call.keyword("dtype"), call.more_keywords ? DType() : type.dtype);
  return make_tensor(cx, type, dtype, is_contiguous(cx, model) && !call.keyword("memory_format"),
                     call.span);
}

Value from_data(Context& cx, const Call& call) {
  const Value data = call.argument(0);
  const bool is_range = call.name.ends_with("arange");
  if (!data || (!is_range && !known_items(cx, data)))
    return make_tensor(cx, {}, dtype_or(cx, call.keyword("dtype"), {}), false, call.span);
  const bool counts = call.positional.size() == 1 && is_integer(cx, data);
  const ArrayType type = is_range ? ArrayType{counts ? dtypes::int64 : DType(),
                                              Shape{counts ? as_size(cx, data) : Size::unknown()}}
                                  : array_type(cx, data);
  const DType usual = type.dtype.is_float() ? default_float(cx, call.span) : type.dtype.strong();
  return make_tensor(cx, type, dtype_or(cx, call.keyword("dtype"), usual), true, call.span);
}

Value convert(Context& cx, const Call& call) {
  const Value self = call.argument(0);
  const std::string_view name = last_part(call.name);
  const ArrayType type = array_type(cx, self);
  DType dtype = dtype_called(name).is_known() ? dtype_called(name) : type.dtype;
  if (is_one_of(name, "to type type_as")) {
    const Value target = call.keyword("dtype")        ? call.keyword("dtype")
                         : call.positional.size() > 1 ? call.positional.back()
                                                      : Value();
    const auto* opaque = target.as<Unknown>();
    const bool is_device = !target || target.as<String>() ||
                           (opaque && (opaque->name.ends_with(".device") ||
                                       (opaque->is_free && opaque->name == "device")));
    dtype = is_device ? dtype : dtype_argument(cx, target, Backend::Unknown);
  }
  // A caller may well pass one that is contiguous, and then this is the same tensor.
  if (name == "contiguous" && self.as<Unknown>() && call.keywords.empty())
    state_of<Strides>(cx).contiguous.insert(self.data);
  const bool is_dense =
      !call.keyword("memory_format") && (name == "contiguous" || is_contiguous(cx, self));
  if (dtype == type.dtype && name != "clone" && is_dense == is_contiguous(cx, self))
    return self;
  return make_tensor(cx, type, dtype, is_dense, call.span);
}

Size count_of(Context& cx, Value tensor) {
  return size_if_integer(cx, describe_array(cx, tensor, "size", {}));
}

Value reshape_tensor(Context& cx, const Call& call) {
  const Value self = call.argument(0);
  const Value only = call.positional.size() == 2 ? call.argument(1) : Value();
  // It may be a dtype, to view the bytes as.
  if (only && !is_sequence(only) && !is_scalar(cx, only) && call.name.ends_with("view"))
    return make_tensor(cx, {}, only.as<ScalarType>() ? dtype_or(cx, only, {}) : DType(), false,
                       call.span);
  ArrayType type = shape_from(cx, call, 1);
  if (type.shape)
    type.shape = reshape(count_of(cx, self), *type.shape);
  return make_tensor(cx, type, array_type(cx, self).dtype, is_contiguous(cx, self), call.span);
}

Value rearrange(Context& cx, const Call& call) {
  const Value self = call.argument(0);
  const std::string_view name = last_part(call.name);
  const ArrayType type = array_type(cx, self);
  std::optional<Shape> shape = type.shape;
  const auto axis = [&](std::size_t position, std::size_t rank) {
    const auto given = as_constant(cx, call.argument(position));
    return given ? normalize_axis(*given, rank) : std::nullopt;
  };
  const std::size_t rank = shape ? shape->size() : 0;
  if (name == "flatten" && call.positional.size() == 1 && call.keywords.empty())
    shape = {count_of(cx, self)};
  else if (name == "t" && rank == 2)
    std::swap(shape->front(), shape->back());
  else if (name == "transpose" && axis(1, rank) && axis(2, rank))
    std::swap((*shape)[*axis(1, rank)], (*shape)[*axis(2, rank)]);
  else if (name == "unsqueeze" && shape && axis(1, rank + 1))
    shape->insert(shape->begin() + static_cast<std::ptrdiff_t>(*axis(1, rank + 1)), 1);
  else
    shape.reset();
  return make_tensor(cx, {.shape = shape}, type.dtype,
                     is_one_of(name, "flatten unsqueeze squeeze") && is_contiguous(cx, self),
                     call.span);
}

/// As it is if the tensor is contiguous.
Size dense_stride(Context& cx, Value tensor, std::int64_t axis) {
  Size stride = 1;
  for (std::int64_t later = axis + 1; later < 0; ++later)
    stride = stride * extent_of(cx, tensor, later);
  return axis < 0 ? stride : Size::unknown();
}

Size stride_of(Context& cx, Value tensor, std::int64_t axis) {
  if (const auto shape = array_type(cx, tensor).shape; shape && axis >= 0)
    axis -= std::ssize(*shape);
  if (axis < 0 && axis >= -max_rank && is_contiguous(cx, tensor))
    return dense_stride(cx, tensor, axis);
  const auto [entry, is_new] = state_of<Strides>(cx).asked[tensor.data].try_emplace(axis);
  if (is_new)
    entry->second = fresh_extent(cx);
  return entry->second;
}

Value stride(Context& cx, const Call& call) {
  const Value self = call.argument(0);
  if (const Value axis = call.argument(1, "dim")) {
    const auto constant = as_constant(cx, axis);
    return integer(cx, constant ? stride_of(cx, self, *constant) : Size::unknown(), call.span);
  }
  const auto shape = array_type(cx, self).shape;
  if (!shape)
    return make(cx, Tuple{.is_open = true}, call.span);
  Shape strides;
  for (std::int64_t axis = 0; axis < std::ssize(*shape); ++axis)
    strides.push_back(stride_of(cx, self, axis));
  return shape_tuple(cx, strides, call.span);
}

Value measure(Context& cx, const Call& call) {
  const Value self = call.argument(0);
  const std::string_view name = last_part(call.name);
  if (name == "is_contiguous")
    return boolean(
        cx,
        call.keywords.empty() && is_contiguous(cx, self)
            ? Condition::True
            : question(cx, self.data, nullptr, call.keywords.empty() ? "is_contiguous" : "?"),
        call.span);
  if (name != "size")
    return describe_array(cx, self, name.ends_with("numel") || name == "nelement" ? "size" : "ndim",
                          call.span);
  const Value shape = describe_array(cx, self, "shape", call.span);
  const Value axis = call.argument(1, "dim");
  return shape && axis ? subscript(cx, shape, axis, call.span) : shape;
}

/// NumPy's methods of the same names mean other things, so none of them is used for a tensor.
Value find_method(Context& cx, Value object, std::string_view name, Span span) {
  auto* opaque = object.as<Unknown>();
  const auto* array = object.as<Array>();
  if ((opaque ? opaque->is_external : !array || array->backend != Backend::Unknown) ||
      !is_in_use(cx))
    return {};
  const std::string qualified = concat("torch.Tensor.", name);
  if (opaque && is_one_of(name, "stride contiguous is_contiguous numel view reshape new_empty "
                                "new_zeros unsqueeze dim size")) {
    opaque->is_array = true;
    assume(cx, cx.conditions.negate(is_none(cx, object)));
  }
  if (!is_array(object))
    return {};
  // One that ends in an underscore works in place, and a few of those change the shape.
  if (is_one_of(name, "unsqueeze_ squeeze_ transpose_ t_ resize_")) {
    state_of<Strides>(cx).contiguous.erase(object.data);
    set_attribute(cx, object, "shape", unknown(cx, span));
  }
  return cx.library.defines(qualified) ? bind_method(cx, external(cx, qualified), object, span)
                                       : unknown(cx, span);
}

} // namespace

Tensor tensor_of(Context& cx, Value tensor) {
  if (!is_array(tensor))
    return {};
  const ArrayType type = array_type(cx, tensor);
  Tensor result{.dtype = type.dtype, .is_contiguous = is_contiguous(cx, tensor)};
  if (type.shape || (type.open && type.open->count))
    result.count = refine(cx, count_of(cx, tensor));
  const bool has_last = type.open && type.open->axes.contains(-1);
  for (std::int64_t axis = type.shape ? -std::ssize(*type.shape)
                           : has_last ? -1
                                      : 0;
       axis < 0; ++axis)
    result.extents.push_back(extent_of(cx, tensor, axis));
  for (const auto& [axis, symbol] : state_of<Strides>(cx).asked[tensor.data])
    result.strided_axes.push_back({extent_of(cx, tensor, axis), refine(cx, symbol)});
  return result;
}

DType dtype_of(Context& cx, Value tensor) {
  const DType own = is_array(tensor) ? array_type(cx, tensor).dtype : DType();
  if (own.kind != DType::Kind::Symbol)
    return own.strong();
  for (const std::string_view name : {"torch.float16", "torch.bfloat16", "torch.float32"}) {
    const auto named = cx.externals.find(name);
    if (named != cx.externals.end() &&
        decide(cx, are_equal(cx, make(cx, ScalarType{own}), named->second, {})) == Truth::Yes)
      return named->second.as<ScalarType>()->dtype;
  }
  return own;
}

bool is_torch_dtype(Value value) {
  return value.as<ScalarType>() && value.as<ScalarType>()->family == dtype_family;
}

void add_tensors(Library& library) {
  library.add("torch", "device", [](Context& cx, const Call& call) {
    return make(cx, Unknown{.name = "torch.device", .is_none = Condition::False}, call.span);
  });
  library.methods = find_method;
  for_each_word("bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 float double "
                "half long int short",
                [&](std::string_view name) {
                  library.add_constant("torch", name, [name](Context& cx) {
                    return make(cx, ScalarType{dtype_called(name), Backend::Unknown, dtype_family});
                  });
                });
  // MobulaOP has its own view of some of these.
  const auto add = [&](std::string_view names, const Model& model) {
    for_each_word(names, [&](std::string_view name) {
      const Model* other = library.model(concat("torch.", name));
      library.add("torch", name,
                  [model, other = other ? *other : Model()](Context& cx, const Call& call) {
                    return is_in_use(cx) ? model(cx, call) : other ? other(cx, call) : Value();
                  });
    });
  };
  add("empty zeros ones rand randn randint full", allocate);
  add("empty_like zeros_like ones_like rand_like randn_like full_like", allocate_like);
  add("tensor arange", from_data);
  const auto add_method = [&](std::string_view names, const Model& model) {
    library.add("torch.Tensor", names, [model](Context& cx, const Call& call) {
      return is_array(call.argument(0)) ? model(cx, call) : Value();
    });
  };
  add_method("new_empty new_zeros new_ones new_full", allocate);
  add_method(
      "to type type_as float double half bfloat16 long int bool contiguous clone detach cuda "
      "cpu requires_grad_ zero_ fill_",
      convert);
  add_method("view reshape", reshape_tensor);
  add_method("flatten t transpose permute unsqueeze squeeze expand repeat narrow", rearrange);
  add_method("stride", stride);
  add_method("size dim ndimension numel nelement is_contiguous", measure);
}

} // namespace kernlint::triton
