#include "backends/inputs/usage.h"

#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/ir/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::backends {
namespace {

class Flow {
public:
  explicit Flow(const ir::Kernel& kernel)
      : kernel_(kernel), body_(kernel.body), values_(body_.operations.size()),
        variables_(body_.variables.size()) {
    std::set<ir::BufferId> written;
    for (const ir::Operation& operation : body_.operations) {
      if (ir::access_of(operation) && !operation.as<ir::Load>())
        written.insert(ir::access_of(operation)->buffer);
    }
    for (const auto& [id, buffer] : llvm::enumerate(body_.buffers)) {
      buffers_.push_back(input_named(buffer.name));
      if (buffers_.back() != 0 || buffer.scope != ir::Buffer::Scope::Launch ||
          buffer.contents == Contents::Filled || !kernel.entry.is_for_gpu ||
          written.contains(static_cast<ir::BufferId>(id)))
        continue;
      buffers_.back() = set_by_host;
      usage_.globals.insert(buffer.name);
    }
    for (const auto& [position, input] : llvm::enumerate(kernel.entry.inputs)) {
      if (!input.integer.is_unknown() && input.integer.atom())
        counters_[*input.integer.atom()] = source_for(position);
    }
  }

  Usage run() && {
    for (has_changed_ = true; std::exchange(has_changed_, false);)
      visit(body_.block, 0);
    return std::move(usage_);
  }

private:
  Sources input_named(std::string_view name) const {
    const auto& inputs = kernel_.entry.inputs;
    auto found = std::ranges::find(inputs, name, &ir::Input::name);
    found = found == inputs.end() ? std::ranges::find(inputs, name, &ir::Input::alias) : found;
    return found == inputs.end() ? 0 : source_for(found - inputs.begin());
  }

  Sources& of(ir::OpId id) { return values_[static_cast<std::size_t>(id)]; }

  void add(Sources& known, Sources more) {
    has_changed_ |= (known | more) != known;
    known |= more;
  }

  /// What follows a jump runs under the jump's own condition. Gives that.
  Sources visit(const ir::Block& block, Sources guard) {
    Sources jumps = 0;
    for (const ir::OpId id : block)
      jumps |= visit(id, guard | jumps);
    return jumps;
  }

  Sources visit(ir::OpId id, Sources guard) {
    const ir::Operation& operation = body_[id];
    Sources operands = 0;
    ir::for_each_operand(operation, [&](ir::OpId operand) { operands |= of(operand); });
    if (operation.as<ir::Barrier>() || operation.as<ir::Opaque>())
      usage_.guards[line_of(operation.span)] |= guard;
    if (const auto* access = ir::access_of(operation)) {
      visit(id, *access, guard);
    } else if (const auto* integer = operation.as<ir::Integer>()) {
      analyses::for_each_atom(integer->value,
                              [&](AtomId atom, const Atom&) { add(of(id), counters_[atom]); });
    } else if (const auto* argument = operation.as<ir::Argument>()) {
      add(of(id), input_named(argument->name));
    } else if (const auto* read = operation.as<ir::Read>()) {
      add(of(id), variables_[static_cast<std::size_t>(read->variable)]);
    } else if (const auto* write = operation.as<ir::Write>()) {
      add(variables_[static_cast<std::size_t>(write->variable)], operands | guard);
    } else if (const auto* branch = operation.as<ir::Branch>()) {
      return visit(branch->then, guard | operands) | visit(branch->otherwise, guard | operands);
    } else if (const auto* loop = operation.as<ir::Loop>()) {
      visit(id, *loop, operands, guard);
    } else if (const auto* call = operation.as<ir::Call>()) {
      visit(call->body, guard);
    } else {
      add(of(id), operands);
    }
    return operation.as<ir::Exit>() ? guard : 0;
  }

  void visit(ir::OpId id, const ir::Loop& loop, Sources bounds, Sources guard) {
    if (loop.range && loop.range->counter.atom()) {
      add(counters_[*loop.range->counter.atom()], bounds);
      usage_.starts |= of(loop.range->start);
      usage_.stops |= of(loop.range->stop);
    }
    add(of(id), visit(loop.body, guard | of(id)));
  }

  void visit(ir::OpId id, const ir::Access& access, Sources guard) {
    const ir::Operation& operation = body_[id];
    Sources& buffer = buffers_[static_cast<std::size_t>(access.buffer)];
    // An index that is not known may come of any input.
    Sources index = access.subscripts ? 0 : ~Sources{0};
    for (const ir::Subscript& subscript : access.subscripts.value_or(std::vector<ir::Subscript>()))
      index |= of(subscript.start);
    const Line line = line_of(operation.span);
    usage_.indices |= access.subscripts ? index : 0;
    usage_.accesses[line] |= index;
    usage_.guards[line] |= guard;
    if (!operation.as<ir::Load>())
      usage_.stores[line] |= index;
    if (const auto* store = operation.as<ir::Store>())
      add(buffer, of(store->value));
    add(of(id), buffer | (access.subscripts ? index : 0));
  }

  const ir::Kernel& kernel_;
  const ir::Body& body_;
  std::vector<Sources> values_;
  std::vector<Sources> variables_;
  std::vector<Sources> buffers_;
  std::map<AtomId, Sources> counters_;
  Usage usage_;
  bool has_changed_ = false;
};

} // namespace

Usage usage_in(const ir::Kernel& kernel) { return Flow(kernel).run(); }

} // namespace kernlint::backends
