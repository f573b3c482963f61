// What makes C++ functions callable from Python: pybind11, `TORCH_LIBRARY`, and autograd functions.
#pragma once

// clang-format off
#define KERNLINT_CHAINED(Class, name) template <class... Arguments> Class& name(Arguments&&...);

namespace pybind11 {

struct arg {
  arg(const char*);
  template <class T> arg& operator=(const T&);
  arg &noconvert(bool = true), &none(bool = true);
};
namespace literals { arg operator""_a(const char*, size_t); }
struct module_ {
  KERNLINT_CHAINED(module_, def) KERNLINT_CHAINED(module_, def_submodule)
  kernlint_model::Argument &doc(), &attr(const char*);
};
using module = module_;
template <class T, class... Options> struct class_ {
  template <class... Arguments> class_(Arguments&&...);
  KERNLINT_CHAINED(class_, def) KERNLINT_CHAINED(class_, def_static) KERNLINT_CHAINED(class_, def_readwrite)
  KERNLINT_CHAINED(class_, def_readonly) KERNLINT_CHAINED(class_, def_property) KERNLINT_CHAINED(class_, def_pickle)
  KERNLINT_CHAINED(class_, def_property_readonly) KERNLINT_CHAINED(class_, value) KERNLINT_CHAINED(class_, export_values)
};
template <class T> using enum_ = class_<T>;
template <class... Types, class... Arguments> int init(Arguments&&...);
template <class... Guards> struct call_guard {};
struct gil_scoped_release {};
struct kw_only {};

} // namespace pybind11
namespace py = pybind11;

#define PYBIND11_MODULE(name, variable, ...) static void kernlint_module_##name(pybind11::module_& variable)

namespace torch {

using pybind11::class_, pybind11::init, pybind11::arg;
struct CustomClassHolder : intrusive_ptr_target {};
struct Library {
  KERNLINT_CHAINED(Library, def) KERNLINT_CHAINED(Library, impl) KERNLINT_CHAINED(Library, fallback)
  KERNLINT_CHAINED(Library, set_python_module)
  template <class T> pybind11::class_<T> class_(const char*);
};

namespace autograd {
using Variable = Tensor;
using variable_list = std::vector<Tensor>;
using tensor_list = variable_list;
template <class T> struct Function { template <class... Arguments> 
  static auto apply(Arguments&&... arguments) { return T::forward(nullptr, arguments...); }
};
} // namespace autograd

} // namespace torch

#define KERNLINT_LIBRARY(variable) static void C10_CONCATENATE(kernlint_library_, __COUNTER__)(torch::Library& variable)
#define TORCH_LIBRARY(name, variable) KERNLINT_LIBRARY(variable)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(name, key, variable) KERNLINT_LIBRARY(variable)
#define STABLE_TORCH_LIBRARY TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_IMPL TORCH_LIBRARY_IMPL
#define TORCH_FN(function) function
#define TORCH_BOX(function) function
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema
// clang-format on
