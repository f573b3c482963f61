// Lowering a kernel to the IR once, and binding it to each launch.
//
// `launch_kernel` takes three steps:
//
// 1. It abstracts what the launch gives into a `Signature`. Each integer and each extent becomes a
//    symbol. What remains is static: the function instance, which pointers alias, the kinds of
//    memory, which functions are passed.
// 2. If no lowered kernel fits, it runs the body on those symbols, with no access to the host's
//    state, and emits the IR.
// 3. It binds that IR to the launch's sizes and memory.
//
// A size can also change the structure of the body, as `mode` does in `p = mode == 1 ? a : b`. So
// wherever the symbols leave a condition open, the evaluator asks the launch at hand, follows its
// answer, and records both as a `Decision`. The lowered kernel fits each launch that gives the same
// answers. `k<<<4, 256>>>(x, 1000)` and `k<<<g, 128>>>(y, n)` thus share one body, unless `k` has a
// test such as `blockDim.x > 128`.
//
// A fact about a kernel may name the launch or its memory. A model records such a fact through
// `at_each_launch`.
#pragma once

#include "analyzer/cpp/evaluator/library.h"
#include "analyzer/ir/bind.h"

namespace kernlint::cpp {

/// Translates the sizes and the memory of a lowered kernel into those of one launch. In host code
/// it changes nothing.
class Binding {
public:
  Binding() = default;
  /// The launch's allocations and cells come in the order of those that stand for them in `root`.
  Binding(Context& cx, const ir::Kernel& kernel, ir::Substitution& sizes, const Root& root,
          std::span<Allocation* const> allocations, std::span<const CellId> cells);

  /// Null in host code.
  const ir::Kernel* kernel() const { return kernel_; }
  Span launch() const { return kernel_ && kernel_->launch ? kernel_->launch->span : Span(); }

  Size operator()(Size size) { return sizes_ ? (*sizes_)(size) : size; }
  /// Memory that the kernel makes itself is copied for each launch.
  Allocation* operator()(Allocation* allocation);
  /// `place` is in an allocation, or in a cell that the launch gave.
  Place operator()(Place place);

private:
  Context* cx_ = nullptr;
  const ir::Kernel* kernel_ = nullptr;
  ir::Substitution* sizes_ = nullptr;
  std::map<const Allocation*, Allocation*> allocations_;
  std::span<const CellId> cells_;
};

using LaunchAction = std::function<void(Context&, Binding&)>;
/// Gives a constant, the unknown size, or nothing.
using LaunchQuestion = std::function<std::optional<Size>(ir::Substitution&)>;

/// The kernel that is being lowered.
struct Lowering {
  struct Decision {
    LaunchQuestion question;
    std::optional<Size> answer;
  };
  /// A parallel id or the counter of a loop, whose range depends on the launch.
  struct Counter {
    AtomId symbol;
    Size start;
    Size stop;
    Size step;
  };
  struct Deferred {
    LaunchAction action;
    /// See `Root::is_in_dependent_if`.
    bool is_in_dependent_if;
  };

  std::string_view framework;
  ir::Body body;
  /// Where `emit` adds operations.
  ir::Block* block = &body.block;
  /// By allocation, and by `Place::unit`.
  std::map<std::pair<Allocation*, std::int64_t>, ir::BufferId> buffers;
  std::map<CellId, ir::VariableId> variables;
  /// The value of each operation that has one in terms of symbols.
  std::map<ir::OpId, Size> sizes;

  /// The cells below this one stand for those of the host.
  CellId first_own_cell = {};
  /// The parameter through which the kernel first gets each allocation.
  std::map<const Allocation*, std::string> names;
  /// The size of the memory that the launch gives each block.
  Size dynamic_bytes = Size::unknown();
  /// What the framework's built-in variables hold, by names such as `threadIdx.x`.
  std::map<std::string, Value, std::less<>> builtins;
  /// Sums of ids, each with a size that it is less than. They let a kernel's own divisions split a
  /// flat id into the ids that it was put together from.
  std::set<std::pair<Size, Size>> remainders;
  /// The kernel's own function has started.
  bool is_entered = false;
  /// Any other cell still holds what the launch gave, the same in all threads.
  std::set<CellId> changed;
  /// The symbols and allocations that such values got when they were first read.
  std::map<std::pair<CellId, std::vector<VariableId>>, Value> given;
  /// One of those was changed later, perhaps in a loop that had read it.
  bool changes_given_value = false;

  /// The launch that answers the questions, until the body is lowered.
  std::optional<ir::Substitution> launch;
  std::vector<Decision> decisions;
  std::vector<Counter> counters;
  std::vector<Deferred> deferred;
};

// lowering.cpp

/// What one launch gives a kernel.
struct Invocation {
  FunctionId function;
  Side side;
  /// The arguments, and the sizes of the launch. An argument by reference is a `Pointer`.
  Values values;
  /// Whatever else changes how the framework lowers the body.
  std::vector<std::int64_t> options;
};

/// Adds `kernel` to the facts, with its body for this launch. `extent` is its definition or its
/// dispatch.
///
/// `lower` runs only if no lowered kernel fits. It gets a stand-in for each of
/// `Invocation::values`, and must depend on nothing else of the launch but `Invocation::options`.
void launch_kernel(Context& cx, ir::Kernel kernel, Span extent, const Invocation& invocation,
                   llvm::function_ref<void(std::span<const Value>)> lower);

// decisions.cpp

/// Runs `action` after each launch of the kernel that is being lowered, in the host's state. In
/// host code, runs it at once.
void at_each_launch(Context& cx, LaunchAction action);
/// `rule(left, right)`. In a kernel, that is the constant that the launch makes of it wherever
/// symbols cannot express the result, as for `n > 0`, `1 << k` or an unsigned `n - 1` that wraps.
Size apply_to_sizes(Context& cx, Size left, Size right,
                    const std::function<Size(Size, Size)>& rule);
/// `test(left, right)`. In a kernel, it is asked of the launch's values.
bool holds_at_launch(Context& cx, Size left, Size right, bool (*test)(Size, Size));
/// For an integer that selects code, such as that of a `switch`: its constant value at this launch.
std::optional<std::int64_t> constant_at_launch(Context& cx, const Value& value);
/// A symbol for an id or a counter that runs from `start` to before `stop`.
Value new_counter(Context& cx, std::string name, Size start, Size stop, Size step = 1);
/// Gives the symbol of `counter` its range at the launch.
void bind_counter(const Lowering::Counter& counter, ir::Substitution& launch);

// kernels.cpp

/// A dispatch on several template arguments makes hundreds of instances. After the first few at one
/// `place`, an instance is lowered only if one of its arguments has a value that is new there.
bool is_worth_lowering(Context& cx, FunctionId instance, Span place);
void record_skipped(Context& cx, ir::Kernel kernel, Span extent, std::string reason);
/// Why a kernel with this function for its body does not count as analysed, or nothing.
std::string damage_of(const Unit& unit, const Function& function);
/// Lists the kernel as partly analysed if its body holds code that Clang could not read.
void note_unread_code(Context& cx, const ir::Kernel& kernel);
/// As `kernlint kernels` shows it.
ir::Kernel::Parameter describe_parameter(const Context& cx, VariableId id, const Value& value);
/// On the host: gives a value for each parameter of `function`, and lists them in `kernel`. An
/// integer or a pointer that the launch does not show gets a new symbol or allocation.
Values complete_arguments(Context& cx, const Function& function, std::vector<Argument> arguments,
                          ir::Kernel& kernel);
/// While lowering: runs `function` as the kernel, on the stand-ins for those values.
void lower_function(Context& cx, FunctionId function, std::span<const Value> arguments);

} // namespace kernlint::cpp
