// JAX Pallas. `pallas_call` gives a function; calling that pairs specs with operands, calls the
// index maps, and traces the kernel on refs, as JAX does.
#pragma once

#include "analyzer/frameworks/pallas/facts.h"
#include "analyzer/frameworks/pallas/faults.h"
#include "analyzer/models/models.h"

namespace kernlint::pallas {

using namespace python;

void add_models(Library& library);

inline constexpr std::string_view pl = "jax.experimental.pallas";
inline constexpr std::string_view block_spec = "jax.experimental.pallas.BlockSpec";

inline constexpr std::string_view tpu = "jax.experimental.pallas.tpu";

/// `Other` is the interpreter, or a back end that we have no rules for.
enum class Hardware : std::uint8_t { Unknown, Tpu, Triton, MosaicGpu, AnyGpu, Other };

/// One call of the function that `pallas_call` returned.
struct Launch {
  /// The `pl.pallas_call` of the source.
  Span span;
  std::optional<Shape> grid;
  Span grid_span;
  /// A ref for each scalar-prefetch operand. Absent if their number is not known.
  std::optional<Values> prefetch;
  /// The paths that its facts must cover, if it is not certain to be reached.
  std::optional<Condition> scope;

  /// The positions of the outputs that start as a copy of an input. Absent if they are not known.
  std::optional<std::set<std::int64_t>> aliased;
  /// The call of the function that `pallas_call` returned, and the body that it stands in.
  Span call;
  const ast::Block* caller = nullptr;
  Hardware hardware = Hardware::Unknown;
  /// It is an `emit_pipeline` within a kernel, or runs on a mesh. Such a body may use outer values.
  bool may_capture = false;

  Condition scope_here(const Context& cx) const { return scope.value_or(cx.path); }
};

// launch.cpp, mesh.cpp

void add_launchers(Library& library);
/// What `pallas_call` returns. A kernel on a mesh gets whole arrays, and copies what it needs.
Value make_launcher(Context& cx, const Call& call, bool is_on_mesh);
void add_mesh_launchers(Library& library);

// arguments.cpp: `made` is the call of `pallas_call`, and `call` that of its result.

bool is_valid_out_shape(Context& cx, Value out_shape);
void check_arguments(Context& cx, const Launch& launch, const Call& made, const Call& call);
/// `scratch` may be null.
void check_options(Context& cx, const Launch& launch, const Call& made, Value grid, Value scratch);

// hardware.cpp

/// What made a value that stands for an array: `ShapeDtypeStruct`, or one of TPU's memory spaces.
enum class Description : std::uint8_t { Other, Plain, Tpu };
Description description_of(Context& cx, Value value);
/// `options` is the launch's `GridSpec`, and may be null.
Hardware hardware_of(Context& cx, const Call& made, const Record* options);
bool is_for_triton(Context& cx, const Launch& launch, const Function& kernel);
void check_semantics(Context& cx, const Launch& launch, const Call& made);
void check_tpu_block(Context& cx, const Launch& launch, Value spec, Value block, Value operand,
                     const std::string& path);
void add_hardware(Library& library);

// lowerings.cpp

/// Records whether the launch's back ends can lower what the kernel has done. `scope` is the paths
/// into the kernel.
void check_lowering(Context& cx, const Launch& launch, const Event& event, Condition scope);
/// The same for the blocks that the launch copies for its kernel.
void check_staged_blocks(Context& cx, const Launch& launch, const Values& refs);

// removals.cpp

void record_removals(Context& cx, const ast::Module& tree);

// specs.cpp

/// Whether an entry of a block shape hides its axis from the kernel.
bool is_squeezed(Value entry);

void add_specs(Library& library);
/// Pairs `specs` with `operands`, node by node, and records how they fit.
void match_specs(Context& cx, const Launch& launch, Value specs, Value operands, bool is_output);
/// The refs that the kernel gets for `operand`. `spec` is null if it was left out.
Value refs_for(Context& cx, Value operand, Value spec, const std::string& path);

// kernel.cpp

/// The refs of one launch, by role. Each is a `Tuple` or a choice of them.
struct Refs {
  Value inputs;
  Value outputs;
  /// A dict if it is passed by keyword.
  Value scratch;
};
void run_kernel(Context& cx, const Launch& launch, Value kernel, const Refs& refs);
/// Records each way out of a body that must give `None`. `scope` is the paths into it.
void record_returns(Context& cx, const ast::Function& body, const std::vector<Returned>& returns,
                    Condition scope, Span launch, bool is_when);

// contents.cpp, tiles.cpp, results.cpp

/// Makes a buffer of each ref, so that code which gets hold of any is known to.
void trace_refs(Context& cx, const Refs& refs);
/// Once the kernel is traced: records what it leaves unwritten, and what it reads before writing.
void record_contents(Context& cx, const Launch& launch, const Refs& refs,
                     const ast::Function& function);
/// One operand's block for each point of the grid.
struct Tiles {
  /// A symbol for each axis of the grid.
  Shape ids;
  /// Any symbol from this one on, other than `ids`, was made by the index map.
  AtomId first_own_symbol;
  /// By axis of the array. An unknown block size stands for any entry that we do not follow.
  Shape indices;
  Shape block;
  Shape array;
};
/// Fills in whether a block starts past the array's end, and whether one is never reached.
void walk_tiles(Context& cx, const Launch& launch, const Tiles& tiles, TileWalk& walk);
/// What becomes of the output at `position` of `count`, along `axis`.
Fate fate_of(const Launch& launch, std::size_t position, std::size_t count, std::size_t axis = 0);

// refs.cpp, intrinsics.cpp

/// `origin` is that of its operand.
Value make_ref(Context& cx, ArrayType type, std::string name, Span origin, Span spec = {});
/// Tells a ref, or the refs of a tuple, which operand of the launch they stand for.
void name_operand(Value refs, const std::string& operand);
bool is_ref(Value value);
/// Whether it reads or writes a ref. `ref.at[...]` does neither.
bool is_ref_access(const Event& event);
/// The launch copies these refs, or the refs of a tuple, into the chip's own memory: VMEM on TPU.
void mark_staged(Value refs);
bool is_staged(Value ref);
void add_intrinsics(Library& library);

} // namespace kernlint::pallas
