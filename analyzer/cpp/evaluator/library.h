// What the frameworks and the standard library tell the evaluator: models of functions by their
// qualified names, and listeners for what any code may do.
#pragma once

#include "analyzer/cpp/evaluator/context.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringMap.h>

#include <functional>

namespace kernlint::cpp {

struct Argument {
  const Node* node = nullptr;
  /// What it names, if it is passed by reference. Otherwise it is `value`.
  const Place* place = nullptr;
  Value value;
};

/// A call or a construction, with its arguments evaluated.
struct Call {
  const Node& node;
  Span span;
  std::string_view name;
  /// None where Clang did not resolve it.
  FunctionId function = {};
  /// The object of a method. Its node is null if there is none.
  Argument object;
  std::vector<Argument> arguments;
};

/// A load or a store. One in a kernel is told at each launch, in terms of that launch's memory.
struct Access {
  const Place& place;
  Span span;
  bool is_write;
  /// The function in which it stands.
  FunctionId function;
  /// Null in host code.
  const ir::Kernel* kernel = nullptr;
};

/// A launch on a stream, before its kernel runs.
struct Launching {
  Span span;
  FunctionId kernel;
  std::span<const Argument> arguments;
  /// Null for the default stream.
  Value stream;
};

/// A model that gives a reference gives a `Pointer`.
using Model = std::function<Value(Context&, const Call&)>;

/// Filled once, then shared by all threads.
struct Library {
  /// `names` are separated by spaces, and each is put after `prefix`.
  void add(std::string_view prefix, std::string_view names, const Model& model) {
    for_each_word(names, [&](std::string_view name) { models[concat(prefix, name)] = model; });
  }

  /// The same for functions that have no model, and for classes, whose methods then all have it.
  void add(std::string_view prefix, std::string_view names, ir::Opaque::Effect effect) {
    for_each_word(names, [&](std::string_view name) { effects[concat(prefix, name)] = effect; });
  }

  llvm::StringMap<Model> models;
  /// What a kernel's call of a library function may do. One that is not listed is pure if it takes
  /// only numbers, and else may give each thread any value.
  llvm::StringMap<ir::Opaque::Effect> effects;
  /// Where a variable with one of these marks lies.
  llvm::StringMap<Memory> memory_marks;
  /// Runs a `<<<>>>`.
  void (*launch)(Context&, const Node&) = nullptr;

  /// By class: gives an object from out of sight its `Handle`.
  llvm::StringMap<Value (*)(Context&, TypeId)> handles;

  /// By class of arrays: the extents with which a harness can generate one. Empty if it cannot.
  llvm::StringMap<Shape (*)(Context&, TypeId, const Value&)> input_shapes;

  /// By class: stands for each of its methods that has no model of its own.
  llvm::StringMap<Model> methods;
  /// By class: stands for each library function that gives such an object and has no model.
  llvm::StringMap<Model> makers;

  /// Before each call. `is_understood` says that its effects are known.
  std::vector<void (*)(Context&, const Call&, bool is_understood)> on_call;
  std::vector<void (*)(Context&, const Access&)> on_access;
  std::vector<void (*)(Context&, const Launching&)> on_launch;
  /// A variable goes out of scope. Globals do so after `main`.
  std::vector<void (*)(Context&, const Variable&, const Value&)> on_destroy;
  std::vector<void (*)(Context&)> on_root_end;
  /// After all host functions have run as roots.
  std::vector<void (*)(Context&)> reviews;
};

/// Allocation, vectors, `std::swap` and the like.
void add_standard_library(Library& library);

} // namespace kernlint::cpp
