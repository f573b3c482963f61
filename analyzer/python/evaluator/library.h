// Models of what lies outside the project, by qualified name.
#pragma once

#include "analyzer/python/evaluator/values/value.h"

#include <llvm/ADT/StringMap.h>

#include <functional>

namespace kernlint::python {

/// Gives the result of a call, or null if it is not known.
using Model = std::function<Value(Context&, const Call&)>;

/// Filled once, then shared by all threads. Methods of built-in types go by names such as
/// `list.append` and `array.reshape`, and take their object as the first argument.
class Library {
public:
  using Constant = std::function<Value(Context&)>;

  /// `modules` and `names` are lists, separated by spaces.
  void add(std::string_view modules, std::string_view names, const Model& model);
  void add_constant(std::string_view modules, std::string_view names, const Constant& constant);
  /// For every function of `modules` that has no model of its own.
  void add_fallback(std::string_view modules, const Model& model);
  /// `name` is another spelling of `canonical`.
  void add_alias(std::string_view name, std::string_view canonical);
  /// Any package may pass `module` on under this name, as `vllm.triton_utils` does with `triton`.
  /// So `anything.name.member` is `module.member`, if that has a model.
  void add_reexport(std::string_view name, std::string_view module);
  /// The package is known by its models, even where its source lies in the project.
  void add_package(std::string_view package);
  /// This part of a modelled package is ordinary user code.
  void add_user_code(std::string_view package);
  /// A call of a function or method with one of these names launches a kernel.
  void add_launchers(std::string_view names);

  /// Runs when a checked file has been evaluated, in its global scope.
  using Review = std::function<void(Context&, const ast::Module&)>;
  void add_review(Review review) { reviews_.push_back(std::move(review)); }

  /// Gives the method `name` of an object that may be a library's, or null. It goes before the
  /// methods of NumPy's arrays.
  using Methods = Value (*)(Context&, Value object, std::string_view name, Span span);
  Methods methods = nullptr;
  /// The same for an attribute of an array or of an unknown value.
  Methods attributes = nullptr;

  const std::vector<Review>& reviews() const { return reviews_; }
  const Model* model(std::string_view name) const;
  /// Whether `name` has a model or a value of its own.
  bool defines(std::string_view name) const;
  /// All that it defines, sorted.
  std::vector<std::string_view> names() const;
  const Constant* constant(std::string_view name) const;
  std::string_view canonical(std::string_view name) const;
  bool is_modelled(std::string_view module) const;
  bool is_launcher(std::string_view name) const;

private:
  std::vector<Review> reviews_;
  llvm::StringMap<Model> models_;
  llvm::StringMap<Model> fallbacks_;
  llvm::StringMap<Constant> constants_;
  llvm::StringMap<std::string> aliases_;
  std::vector<std::pair<std::string, std::string>> reexports_;
  std::vector<std::string> packages_;
  std::vector<std::string> user_code_;
  std::string launchers_;
};

/// Whether the dotted `name` is `prefix` or lies below it.
bool is_under(std::string_view name, std::string_view prefix);
/// What follows the last dot.
std::string_view last_part(std::string_view name);

} // namespace kernlint::python
