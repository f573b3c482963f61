// The Python side: loads, calls, and registered operators.
#pragma once

#include "analyzer/frameworks/mobula/facts.h"
#include "analyzer/python/evaluator/values/values.h"

namespace kernlint::mobula {

/// A function of a loaded file.
struct Provided {
  Declaration declaration;
  /// The file has a flaw, which is reported instead of anything about its calls.
  bool is_flawed;
};

// loads.cpp

/// What `mobula.func.name` is, or null. A name that is not found is judged when all loads are
/// known.
const Provided* find_function(python::Context& cx, std::string_view name, Span call);
/// Whether any evaluated code has loaded or registered an operator.
bool is_in_use(python::Context& cx);
void add_loads(python::Library& library);

// arguments.cpp

Argument describe_argument(python::Context& cx, python::Value value);
/// An array or tensor with the dtype and the library of `model`.
python::Value make_like(python::Context& cx, python::Value model, Span span);
void add_tensors(python::Library& library);

} // namespace kernlint::mobula
