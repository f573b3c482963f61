#include "backends/inputs/scenario.h"

#include "analyzer/source/files/path.h"
#include "analyzer/support/spelling.h"
#include "analyzer/support/text.h"
#include "backends/inputs/npy.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::backends {
namespace {

using Kind = ir::Input::Kind;
using Given = driver::Verification::Input;

/// A launch with more elements or iterations is run at smaller sizes.
constexpr std::int64_t max_elements = std::int64_t{1} << 19U;
constexpr std::int64_t max_small_constant = 64;

std::optional<Failure> configure_type(ir::Input& input, Given& given) {
  const auto mistake = [&](const std::string& reason) { return Failure{reason, given.line}; };
  if (!given.file.empty()) {
    const Result<NpyHeader> header = read_npy_header(given.file);
    if (!header)
      return mistake(concat('`', file_name(given.file), "`: ", header.failure().reason));
    given.dtype = header->dtype;
    given.shape = header->shape;
  }
  const bool is_array = input.kind == Kind::Array;
  if (given.dtype.is_known() && input.dtype.is_known() && input.dtype.strong() != given.dtype)
    return mistake(concat("the kernel takes `", input.name, "` as ", to_string(input.dtype),
                          ", not as ", to_string(given.dtype)));
  if (given.value && is_array)
    return mistake(concat('`', input.name, "` is an array; give a `shape`, a `range` or a file"));
  if (given.shape && (input.kind == Kind::Scalar || given.shape->empty()))
    return mistake(concat('`', input.name, "` is a number; give its value"));
  input.dtype = given.dtype.is_known() ? given.dtype : input.dtype;
  if (!given.shape)
    return std::nullopt;
  // A pointer sees any array as a flat one.
  if (input.is_pointer)
    given.shape = {*element_count({given.shape->begin(), given.shape->end()}).constant()};
  if (input.is_rank_known && input.shape.size() != given.shape->size())
    return mistake(concat('`', input.name, "` has ", counted(input.shape.size(), "dimension"),
                          ", not ", given.shape->size()));
  input.kind = Kind::Array;
  input.is_rank_known = true;
  input.shape.resize(given.shape->size(), Size::unknown());
  return std::nullopt;
}

class Builder {
public:
  Builder(const ir::Kernel& kernel, SizeTable& table, Scenario& scenario)
      : kernel_(kernel), table_(table), scenario_(scenario), inputs_(scenario.inputs) {}

  void build() {
    scenario_.assumptions = kernel_.assumptions;
    llvm::append_range(scenario_.assumptions, kernel_.entry.assumptions);
    name_unknowns();
    if (kernel_.entry.is_for_gpu)
      add_grid(kernel_, table_, scenario_);
    else if (kernel_.framework == "pykokkos")
      add_ranges();
    note_measured();
    apply_settings();
    // Of a known grid only some blocks run, but a guessed one would give each thread a huge share.
    if ((!kernel_.entry.is_for_gpu || !scenario_.grid_guesses.empty()) && is_too_large())
      free_large_constants(kernel_.entry.is_for_gpu ? max_elements : max_small_constant);
    collect_symbols();
    note_starts();
    if (kernel_.entry.is_for_gpu)
      describe_memory();
    for (ir::Input& input : inputs_)
      input.count = element_count(input.shape);
  }

private:
  Size new_symbol(std::string name) { return table_.symbol(std::move(name), {0}); }

  std::vector<ir::ParallelId> ids() const {
    std::vector<ir::ParallelId> found;
    for (const ir::Operation& operation : kernel_.body.operations) {
      if (const auto* id = operation.as<ir::ParallelId>())
        found.push_back(*id);
    }
    return found;
  }

  void rewrite(llvm::function_ref<Size(Size)> change) {
    for (ir::Input& input : inputs_) {
      std::ranges::transform(input.shape, input.shape.begin(), change);
      input.integer = change(input.integer);
    }
    std::ranges::transform(measured_, measured_.begin(), change);
    for (Size& assumption : scenario_.assumptions)
      assumption = assumption.constant() ? assumption : change(assumption);
  }

  void replace(AtomId symbol, Size value) {
    rewrite([&](Size size) {
      return substitute(
          size, [&](AtomId id) { return id == symbol ? std::optional(value) : std::nullopt; });
    });
  }

  void name_unknowns() {
    for (ir::Input& input : inputs_) {
      for (const auto& [axis, extent] : llvm::enumerate(input.shape))
        extent =
            extent.is_unknown() ? new_symbol(concat(input.name, ".shape[", axis, ']')) : extent;
      const bool is_size = input.kind == Kind::Scalar && input.dtype.is_integer();
      if (is_size && input.integer.is_unknown())
        input.integer = new_symbol(input.name);
      else if (!is_size && !input.integer.constant())
        input.integer = Size::unknown();
    }
  }

  void add_ranges() {
    const std::vector<ir::ParallelId> known = ids();
    for (std::size_t axis = 0; axis < kernel_.entry.indices; ++axis) {
      const ir::ParallelId id = axis < known.size() ? known[axis] : ir::ParallelId();
      const Size start = id.start.is_unknown() ? 0 : id.start;
      const Size stop = id.stop.is_unknown() ? new_symbol("the launch's count") : id.stop;
      if (id.start.is_unknown() || !kernel_.launch)
        scenario_.doubt = "no launch in sight says where its range starts";
      scenario_.add_setting(concat("--start", axis), start);
      scenario_.add_setting(concat("--stop", axis), stop);
      scenario_.assumptions.push_back(stop - start);
    }
    // Any other size than a constant is `AUTO`.
    const auto thread =
        std::ranges::find(known, ir::ParallelId::Level::Thread, &ir::ParallelId::level);
    if (thread != known.end() ||
        (!known.empty() && known.front().level == ir::ParallelId::Level::Block))
      scenario_.add_setting("--team",
                            thread == known.end() ? -1 : thread->stop.constant().value_or(-1));
  }

  /// An array of indices stays short, since its values are drawn for its length.
  void describe_memory() {
    for (auto [position, input] : llvm::enumerate(inputs_)) {
      const auto length =
          input.is_pointer && input.kind == Kind::Array ? input.shape[0].atom() : std::nullopt;
      const Usage& usage = scenario_.usage;
      const bool is_index = !input.dtype.is_inexact() &&
                            ((usage.indices | usage.offsets()) & source_for(position)) != 0;
      if (length && scenario_.symbols.contains(*length) && !scenario_.measured.contains(*length) &&
          !is_index)
        scenario_.preferred[*length] = open_length;
      input.is_unwritten =
          !scenario_.settings.inputs.contains(input.name) &&
          !(length && scenario_.preferred.contains(*length)) &&
          std::ranges::any_of(kernel_.body.buffers, [&input](const ir::Buffer& buffer) {
            return buffer.name == input.name && buffer.contents == Contents::Unwritten;
          });
    }
  }

  void note_measured() {
    for (const ir::Operation& operation : kernel_.body.operations) {
      if (const auto* integer = operation.as<ir::Integer>())
        measured_.push_back(integer->value);
    }
    for (const ir::ParallelId& id : ids())
      measured_.insert(measured_.end(), {id.start, id.stop});
    for (const ir::Input& input : inputs_)
      measured_.push_back(input.integer);
    for (const ir::Input& input : inputs_) {
      if (const auto count = input.count.is_unknown() ? std::nullopt : input.count.atom())
        replace(*count, element_count(input.shape));
    }
  }

  void note_starts() {
    analyses::Symbols stops;
    for (const ir::ParallelId& id : ids()) {
      analyses::add_symbols(id.start, scenario_.starts);
      analyses::add_symbols(id.stop, stops);
    }
    for (const auto& [position, input] : llvm::enumerate(inputs_)) {
      if ((scenario_.usage.starts & source_for(position)) != 0)
        analyses::add_symbols(input.integer, scenario_.starts);
      if ((scenario_.usage.stops & source_for(position)) != 0)
        analyses::add_symbols(input.integer, stops);
    }
    std::erase_if(scenario_.starts, [&](AtomId symbol) { return stops.contains(symbol); });
  }

  /// Gives `size` a value, and with it every size that has the same symbol.
  void fix(Size size, std::int64_t value) {
    const Size variable = size - size.offset();
    if (size.is_unknown())
      return;
    if (variable.atom() && table_.atom(*variable.atom()).kind == Atom::Kind::Symbol)
      replace(*variable.atom(), value - size.offset());
    else if (size.constant() > 1 || !size.constant())
      rewrite([&](Size other) { return other == size ? value : other; });
  }

  void apply_settings() {
    for (const auto& [name, given] : scenario_.settings.inputs) {
      ir::Input& input = *std::ranges::find(inputs_, name, &ir::Input::name);
      for (std::size_t axis = 0; given.shape && axis < input.shape.size(); ++axis) {
        fix(input.shape[axis], (*given.shape)[axis]);
        input.shape[axis] = (*given.shape)[axis];
      }
      const auto value = given.value ? given.value
                         : given.range && input.kind == Kind::Scalar
                             ? std::optional(given.range->second)
                             : std::nullopt;
      if (value && !input.dtype.is_inexact()) {
        fix(input.integer, static_cast<std::int64_t>(*value));
        input.integer = static_cast<std::int64_t>(*value);
      }
      input.real = value ? value : input.real;
      input.twin = given.file.empty() ? input.twin : "";
      is_fixed_ |= given.shape || (value && input.dtype.is_integer());
    }
  }

  bool is_too_large() const {
    Shape counts;
    for (const ir::Input& input : inputs_)
      counts.push_back(element_count(input.shape));
    for (const ir::Operation& operation : kernel_.body.operations) {
      const auto* loop = operation.as<ir::Loop>();
      const ir::Operation& bound =
          loop && loop->range ? kernel_.body[loop->range->stop] : operation;
      if (const auto* id = operation.as<ir::ParallelId>())
        counts.push_back(id->stop);
      else if (loop && bound.as<ir::Integer>())
        counts.push_back(bound.as<ir::Integer>()->value);
      else if (loop && bound.as<ir::Argument>())
        counts.push_back(bound.as<ir::Argument>()->value);
    }
    return !is_fixed_ &&
           std::ranges::any_of(counts, [](Size count) { return count.constant() > max_elements; });
  }

  /// Replaces the constant sizes over `above` by symbols, so that smaller values can be tried.
  /// Constants that are close to each other, or multiples of each other, keep that relation.
  void free_large_constants(std::int64_t above) {
    std::map<std::int64_t, Size> freed;
    for (const ir::Input& input : inputs_) {
      Shape sizes = input.shape;
      sizes.push_back(input.integer);
      for (const Size size : sizes) {
        if (size.constant() > above)
          freed[*size.constant()] = Size::unknown();
      }
    }
    for (auto& [constant, size] : freed) {
      for (const auto& [base, symbol] : llvm::make_range(freed.begin(), freed.find(constant))) {
        const std::int64_t times = constant / base;
        if (times <= max_small_constant && constant % base <= 8)
          size = symbol * times + constant % base;
        else if (constant % base == 0 && freed.contains(times))
          size = symbol * freed.at(times);
      }
      size = size.is_unknown() ? new_symbol(concat("the size that is ", constant)) : size;
    }
    rewrite([&](Size size) {
      return size.constant() && freed.contains(*size.constant()) ? freed.at(*size.constant())
                                                                 : size;
    });
    scenario_.doubt = "it ran at smaller sizes than its launch gives";
  }

  void collect_symbols() {
    for (const ir::Input& input : inputs_) {
      analyses::add_symbols(input.integer, scenario_.symbols);
      for (const Size extent : input.shape) {
        analyses::add_symbols(extent, scenario_.symbols);
        scenario_.assumptions.push_back(extent);
      }
    }
    std::erase_if(scenario_.assumptions, [&](Size assumption) {
      analyses::Symbols own;
      analyses::add_symbols(assumption, own);
      return own.empty() || !std::ranges::includes(scenario_.symbols, own);
    });
    for (const ir::Input& input : inputs_) {
      if (input.name.starts_with("--block") && input.integer.constant() > 2)
        scenario_.blocks.insert(*input.integer.constant());
    }
    for (const Size size : measured_) {
      analyses::add_symbols(size, scenario_.measured);
      analyses::for_each_atom(size, [&](AtomId /*id*/, const Atom& atom) {
        const bool divides =
            atom.kind == Atom::Kind::FloorDivide || atom.kind == Atom::Kind::Modulo;
        if (divides && atom.right.constant() > 2 && atom.right.constant() <= 1024)
          scenario_.blocks.insert(*atom.right.constant());
      });
    }
  }

  const ir::Kernel& kernel_;
  SizeTable& table_;
  Scenario& scenario_;
  std::vector<ir::Input>& inputs_;
  Shape measured_;
  bool is_fixed_ = false;
};

} // namespace

void Scenario::add_setting(std::string name, Size value) {
  inputs.push_back(
      {.name = std::move(name), .kind = Kind::Scalar, .dtype = dtypes::int64, .integer = value});
}

Sources Scenario::generated(bool only_integers) const {
  Sources sources = 0;
  for (const auto& [position, input] : llvm::enumerate(inputs)) {
    const auto given = settings.inputs.find(input.name);
    const bool is_given =
        given != settings.inputs.end() && (given->second.range || !given->second.file.empty());
    const bool is_data = input.kind == Kind::Array
                             ? !only_integers || !input.dtype.is_inexact()
                             : !only_integers && input.dtype.is_inexact() && !input.real;
    sources |= is_data && !is_given ? source_for(position) : 0;
  }
  return sources;
}

std::vector<std::string> Scenario::names_of(Sources sources) const {
  std::vector<std::string> names;
  for (const auto& [position, input] : llvm::enumerate(inputs)) {
    if ((sources & source_for(position)) != 0)
      names.push_back(input.name);
  }
  return names;
}

std::string Scenario::key() const {
  return concat(to_string(assumptions), join(inputs, "", [](const ir::Input& input) {
                  return concat(to_string(input.shape), to_string(input.integer), input.twin,
                                input.real ? std::to_string(*input.real) : "");
                }));
}

std::optional<Failure> configure_types(std::vector<ir::Input>& inputs,
                                       driver::Verification& settings) {
  const auto all = llvm::map_range(inputs, [](const ir::Input& input) { return input.name; });
  const std::vector<std::string> names(all.begin(), all.end());
  for (auto& [name, given] : settings.inputs) {
    const auto input = std::ranges::find(inputs, name, &ir::Input::name);
    if (input == inputs.end())
      return Failure{concat("the kernel has no input `", name, "`; ",
                            did_you_mean(name, names, "it has " + quoted_list(names))),
                     given.line};
    if (auto failure = configure_type(*input, given))
      return failure;
  }
  return std::nullopt;
}

Scenario make_scenario(const ir::Kernel& kernel, SizeTable& table, std::vector<ir::Input> inputs,
                       driver::Verification settings, Usage usage) {
  Scenario scenario{std::move(inputs), std::move(settings), std::move(usage), &table};
  scenario.launch = kernel.launch ? kernel.launch->span : Span();
  scenario.is_for_gpu = kernel.entry.is_for_gpu;
  for (const ir::Input& field : kernel.entry.left_out)
    scenario.left_out.push_back(field.name);
  Builder(kernel, table, scenario).build();
  if (kernel.is_doubtful)
    scenario.doubt = "these sizes may never reach its launch";
  return scenario;
}

} // namespace kernlint::backends
