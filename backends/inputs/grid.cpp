// The grid of a kernel for a GPU: what its launch gives, and guesses for the rest.
#include "analyzer/analyses/symbolic/structure.h"
#include "analyzer/ir/walk.h"
#include "analyzer/support/text.h"
#include "backends/inputs/scenario.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::backends {
namespace {

using Level = ir::ParallelId::Level;
using Axes = std::array<bool, 3>;

constexpr std::int64_t usual_shared_bytes = 48 << 10;

/// The axes along which the kernel asks where it runs. Along any other, a launch is flat.
Axes axes_read(const ir::Body& body, Level level) {
  analyses::Symbols used;
  Axes axes{};
  for (const ir::Operation& operation : body.operations) {
    if (const auto* integer = operation.as<ir::Integer>())
      analyses::add_symbols(integer->value, used);
    ir::for_each_operand(operation, [&](ir::OpId operand) {
      if (const auto* id = body[operand].as<ir::ParallelId>())
        analyses::add_symbols(id->symbol, used);
    });
    const auto* opaque = operation.as<ir::Opaque>();
    axes[0] |= level == Level::Thread && (operation.as<ir::Barrier>() ||
                                          (opaque && opaque->effect >= ir::Opaque::Effect::Order));
  }
  for (const ir::Operation& operation : body.operations) {
    const auto* id = operation.as<ir::ParallelId>();
    if (id && (id->level == level || id->level == Level::Global) && id->symbol.atom())
      axes.at(id->axis) |= used.contains(*id->symbol.atom());
  }
  return axes;
}

/// Adds the symbols that `extent` divides and rounds up, as in `(n + 255) / 256` or `n / 256 + 1`.
void add_rounded_up(Size extent, analyses::Symbols& symbols) {
  analyses::for_each_atom(extent, [&](AtomId /*id*/, const Atom& atom) {
    if (atom.kind == Atom::Kind::FloorDivide && (atom.left.offset() != 0 || extent.offset() > 0))
      analyses::add_symbols(atom.left, symbols);
  });
}

class GridBuilder {
public:
  GridBuilder(const ir::Kernel& kernel, SizeTable& table, Scenario& scenario)
      : kernel_(kernel), table_(table), scenario_(scenario) {
    for (const ir::Input& input : scenario.inputs) {
      analyses::add_symbols(input.integer, of_inputs_);
      for (const Size extent : input.shape)
        analyses::add_symbols(extent, of_inputs_);
    }
  }

  void build() {
    const ir::Launch launch = kernel_.launch.value_or(ir::Launch());
    add_extents("--block", launch.block, Level::Thread);
    add_extents("--grid", launch.grid, Level::Block);
    scenario_.has_barrier =
        std::ranges::any_of(kernel_.body.operations, analyses::is_block_barrier);
    const Size bytes = kernel_.entry.shared_bytes;
    scenario_.add_setting("--shared",
                          is_known(bytes) && kernel_.launch ? bytes : usual_shared_bytes);
    scenario_.add_setting("--warp", kernel_.body.warp.size);
    scenario_.add_setting("--lockstep", kernel_.body.warp.is_in_lockstep ? 1 : 0);
  }

private:
  bool is_known(Size size) const {
    analyses::Symbols own;
    analyses::add_symbols(size, own);
    return !size.is_unknown() && std::ranges::includes(of_inputs_, own);
  }

  void add_extents(std::string_view name, const std::optional<Shape>& given, Level level) {
    const Axes axes = axes_read(kernel_.body, level);
    const std::array<std::int64_t, 4> block_sides{1, 64, 16, 4};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      Size extent = given ? (*given)[axis] : Size::unknown();
      if (extent.is_unknown())
        extent = axes[axis] ? table_.symbol(concat(name, axis), {1}) : 1;
      if (!is_known(extent))
        guess(extent,
              !axes[axis]             ? 1
              : level == Level::Block ? 2
                                      : block_sides.at(std::ranges::count(axes, true)),
              level == Level::Thread && axes[axis]);
      add_rounded_up(extent, scenario_.rounded_up);
      scenario_.assumptions.push_back(extent - 1);
      scenario_.add_setting(concat(name, axis), extent);
    }
  }

  /// `extent` rests on something that the kernel does not get.
  void guess(Size extent, std::int64_t value, bool is_of_block) {
    scenario_.doubt = "no launch in sight gives its grid";
    analyses::Symbols own;
    analyses::add_symbols(extent, own);
    for (const AtomId symbol : own) {
      if (!of_inputs_.insert(symbol).second || (!is_of_block && extent.atom() != symbol))
        continue;
      scenario_.preferred[symbol] = extent.atom() == symbol ? value : 2;
      (is_of_block ? scenario_.block_guesses : scenario_.grid_guesses).push_back(symbol);
    }
  }

  const ir::Kernel& kernel_;
  SizeTable& table_;
  Scenario& scenario_;
  analyses::Symbols of_inputs_;
};

} // namespace

void add_grid(const ir::Kernel& kernel, SizeTable& table, Scenario& scenario) {
  GridBuilder(kernel, table, scenario).build();
}

} // namespace kernlint::backends
