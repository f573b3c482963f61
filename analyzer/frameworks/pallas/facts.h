// What a `pallas_call` does, for the rules.
#pragma once

#include "analyzer/analyses/bounds/bounds.h"
#include "analyzer/domain/pytree.h"
#include "analyzer/domain/shape.h"
#include "analyzer/frameworks/call_facts.h"
#include "analyzer/python/evaluator/constructs/bind_failure.h"

namespace kernlint::pallas {

/// One node of `in_specs` beside that of the arguments, or of `out_specs` beside `out_shape`.
struct SpecNode {
  /// Such as `args[1]['bias']`.
  std::string path;
  bool is_output = false;
  bool is_top = false;
  /// The scalar-prefetch operands, which come before the arguments that have specs.
  std::size_t prefetch = 0;
  TreeNode spec;
  TreeNode operand;
  Span spec_span;

  Span operand_span;
  Span launch;
};

struct BlockShape {
  /// Each entry as the user would write it.
  std::vector<std::string> entries;
  Span span;
};

/// A block shape beside the array that it tiles. Either may be unknown.
struct Tiling {
  std::string path;
  std::optional<BlockShape> block;
  std::optional<Shape> array;
  /// Where the array was made, or where its rank shows.
  Span array_span;
  Span launch;
};

/// The call of an index map with the grid's indices and the scalar-prefetch refs.
struct IndexMapCall {
  bool fails = false;
  Arity arity;
  std::size_t grid_rank = 0;
  std::size_t prefetch = 0;
  /// Parameters that nothing binds, though they can only be given by keyword.
  std::vector<std::string_view> unbound_keywords;
  Span map;
  Span grid;
  Span spec;
};

/// What an index map gives, beside what it must index.
struct IndexMapResult {
  struct Entry {
    /// What it is, if it is certainly no integer scalar.
    std::string wrong;
    Span span;
  };
  std::optional<std::vector<Entry>> entries;
  Span result;
  std::optional<BlockShape> block;
  /// The whole array is the block when the spec has no block shape.
  std::optional<Shape> whole_array;
  Span array_span;
};

/// The call of a kernel with its refs.
struct KernelCall {
  std::optional<python::BindFailure> failure;
  std::string_view name;
  Arity arity;
  std::size_t prefetch = 0;
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  std::size_t scratch = 0;
  Span definition;
  /// The keyword that `failure` is about, if any.
  Span keyword;
  Span launch;
};

/// A subscript of a ref.
struct RefIndexing {
  Span span;
  std::optional<Shape> shape;
  std::size_t indices = 0;
};

/// What the caller does with an output.
enum class Fate : std::uint8_t { Unknown, Returned, Cut };

/// Where an index map leads over the whole grid.
struct TileWalk {
  std::string path;
  Span result;
  Span grid;
  Span array;
  Span launch;
  /// Its index counts blocks, each of which has `block_size` elements along its axis.
  std::optional<analyses::Overrun> overrun;
  std::string block_size;
  struct Gap {
    std::size_t axis;
    /// The first block that is left out, and the elements that the axis has.
    std::int64_t block;
    std::string extent;
    Fate fate;
  };
  std::optional<Gap> gap;
};

/// What a kernel does to one output or scratch ref.
struct Contents {
  std::string name;
  bool is_output = false;
  Span kernel;
  Span launch;
  bool is_untouched = false;
  /// An element of the block that the stores leave out, and the first of those stores.
  std::optional<std::vector<std::int64_t>> gap;
  Span store;
  Fate fate = Fate::Unknown;
  /// A read that nothing can have been stored before.
  Span early_read;
};

/// One way out of a kernel, or out of the body of a `pl.when` whose condition is traced.
struct BodyReturn {
  /// What it gives, if that is certainly not `None`.
  std::string value;
  bool is_when = false;
  bool is_lambda = false;
  std::string_view name;
  Span statement;
  Span launch;
};

} // namespace kernlint::pallas
