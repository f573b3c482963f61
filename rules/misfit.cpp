#include "rules/misfit.h"

namespace kernlint::rules {
namespace {

using Kind = python::Misfit::Kind;

std::pair<std::string, std::string_view> words_for(const python::Misfit& misfit) {
  const std::string left = to_string(misfit.left.shape);
  const std::string right = to_string(misfit.right.shape);
  const std::string both = concat("shapes ", left, " and ", right);
  const std::string array = "an array of shape " + left;
  switch (misfit.kind) {
  case Kind::Broadcast:
    return {both + " do not broadcast", "axes pair up from the last, and only an extent of 1 "
                                        "stretches; is `keepdims=True` or `[:, None]` missing?"};
  case Kind::Product:
    return {both + " cannot be multiplied",
            "the axes that are summed over must be equal; is a `.T` missing?"};
  case Kind::Join:
    return {both + " cannot be joined",
            "the parts must agree in all axes but the one that they are joined along"};
  case Kind::Reshape:
    return {concat(array, " cannot be reshaped to ", right), "keep the number of elements"};
  case Kind::Stretch:
    return {concat(array, " cannot be broadcast to ", right),
            "axes pair up from the last, and only an extent of 1 stretches"};
  case Kind::Axis:
    return {concat(array, " has no axis ", misfit.number), "axes count from 0, or back from -1"};
  case Kind::Squeeze:
    return {concat("axis ", misfit.number, " of ", array, " cannot be squeezed"),
            "squeeze only an axis of length 1"};
  case Kind::Indices:
    return {concat(array, " gets ", counted(misfit.number, "index", "indices")),
            "give one index for each dimension"};
  case Kind::Permutation:
    return {concat(array, " gets an order of ", counted(misfit.number, "axis", "axes")),
            "name each axis once"};
  case Kind::Unpack: break;
  }
  return {concat("the shape ", left, " is unpacked into ", counted(misfit.number, "name")),
          "give one name for each dimension; an axis that is `None` in the block shape is gone"};
}

} // namespace

Finding describe(const python::Misfit& misfit) {
  auto [message, help] = words_for(misfit);
  return {.message = std::move(message),
          .primary = {misfit.span, "the shapes do not fit"},
          .labels = {{misfit.left.span, "has shape " + to_string(misfit.left.shape)},
                     {misfit.right.span, "has shape " + to_string(misfit.right.shape)}},
          .help = std::string(help),
          .cause = misfit.span};
}

} // namespace kernlint::rules
