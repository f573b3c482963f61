#include "analyzer/analyses/proofs.h"

#include "analyzer/analyses/solver/queries.h"
#include "analyzer/analyses/tiles/elements.h"
#include "analyzer/ir/walk.h"

#include <algorithm>

namespace kernlint::analyses {
namespace {

constexpr std::int64_t max_steps = 400'000;
constexpr std::size_t max_pairs = 2'000;
constexpr std::string_view opaque_index =
    "the index depends on run-time data, or on code that was not analysed";
constexpr std::string_view spent = "the solver ran out of steps";

/// Follows values alone, and not the conditions that they are chosen under. A variable counts as
/// the worst that it ever holds.
class Sources {
public:
  explicit Sources(const Structure& structure)
      : structure_(structure), body_(structure.body), operations_(body_.operations.size()),
        variables_(body_.variables.size()) {
    for (std::vector<Source> before; before != operations_;) {
      before = operations_;
      ir::walk(body_, body_.block, [&](ir::OpId id) {
        const Source source = operations_[index_of(id)] = find(body_[id]);
        if (const auto* write = body_[id].as<ir::Write>())
          variables_[index_of(write->variable)] =
              std::max(variables_[index_of(write->variable)], source);
      });
    }
  }

  Source of_index(const ir::Access& access) const {
    Source source = access.subscripts ? Source::Known : Source::Opaque;
    for (const ir::Subscript& subscript : access.subscripts.value_or(std::vector<ir::Subscript>()))
      source = std::max(source, operations_[index_of(subscript.start)]);
    return source;
  }

private:
  Source find(const ir::Operation& operation) const {
    if (ir::access_of(operation))
      return Source::Loaded;
    if (const auto* read = operation.as<ir::Read>())
      return variables_[index_of(read->variable)];
    if (const auto* loop = operation.as<ir::Loop>(); loop && loop->range)
      return std::max(operations_[index_of(loop->range->start)],
                      operations_[index_of(loop->range->step)]);
    Source source = Source::Known;
    ir::for_each_operand(operation, [&](ir::OpId operand) {
      source = std::max(source, operations_[index_of(operand)]);
    });
    for (const AtomId symbol :
         operation.as<ir::Integer>() ? symbols_of(operation.as<ir::Integer>()->value) : Symbols()) {
      const auto definition = structure_.definitions.find(symbol);
      source = std::max(source, definition != structure_.definitions.end()
                                    ? operations_[index_of(definition->second)]
                                : structure_.is_input(symbol)   ? Source::Known
                                : body_.loaded.contains(symbol) ? Source::Loaded
                                                                : Source::Opaque);
    }
    const auto* opaque = operation.as<ir::Opaque>();
    return opaque && (opaque->effect != ir::Opaque::Effect::Pure || source == Source::Known)
               ? Source::Opaque
               : source;
  }

  const Structure& structure_;
  const ir::Body& body_;
  std::vector<Source> operations_;
  std::vector<Source> variables_;
};

class Prover {
public:
  explicit Prover(const Summary& summary)
      : summary_(summary), body_(summary.kernel.body), queries_(summary, {}, max_steps) {}

  std::string_view obstacle_to_bounds(const Summary::Access& access) {
    const std::optional<Shape>& shape = body_[access.buffer].shape;
    if (access.index && access.index->empty())
      return {};
    if (!shape || std::ranges::any_of(*shape, &Size::is_unknown))
      return "the size of the array is not known";
    if (access.index && queries_.can_overrun(access).is_possible == Truth::No)
      return {};
    return !summary_.has_known_index(access) ? opaque_index
           : queries_.is_spent()             ? spent
                                             : "no guard or launch was found that limits the index";
  }

  std::string_view obstacle_to_races(const Summary::Access& access) {
    const Structure& structure = summary_.structure;
    const ir::Buffer::Scope scope = body_[access.buffer].scope;
    const bool is_parallel = !structure.axes.empty() || is_in_parallel_loop(access);
    if (body_.is_ordered || !is_parallel || scope == ir::Buffer::Scope::Thread ||
        !structure.written.contains(access.buffer))
      return {};
    if (scope == ir::Buffer::Scope::Unknown)
      return "it is not known which array the pointer leads to";
    if (structure.escaped.contains(access.buffer))
      return "the array is passed to code that was not analysed";
    for (const Summary::Access& other : summary_.accesses) {
      if (would_conflict(body_[access.op], body_[other.op]) && !are_apart(access, other)) {
        const bool are_known = summary_.has_known_index(access) && summary_.has_known_index(other);
        return !are_known ? opaque_index
               : queries_.is_spent() || pairs_.size() >= max_pairs
                   ? spent
                   : "the solver could not show that the threads use different elements";
      }
    }
    return {};
  }

private:
  bool is_in_parallel_loop(const Summary::Access& access) const {
    return std::ranges::any_of(access.levels, [&](const Summary::Level& level) {
      return body_[level.loop].as<ir::Loop>()->sharing != ir::Loop::Sharing::None;
    });
  }

  bool are_apart(const Summary::Access& first, const Summary::Access& second) {
    const auto [entry, is_new] = pairs_.try_emplace(std::minmax(first.op, second.op), false);
    if (is_new && first.index && second.index && pairs_.size() < max_pairs)
      entry->second = queries_.can_meet(first, second).is_possible == Truth::No;
    return entry->second;
  }

  const Summary& summary_;
  const ir::Body& body_;
  AccessQueries queries_;
  std::map<std::pair<ir::OpId, ir::OpId>, bool> pairs_;
};

} // namespace

std::vector<Proof> prove(KernelAnalysis& analysis) {
  const auto elements = analysis.tiles() ? to_elements(*analysis.tiles(), Accesses::All) : nullptr;
  return prove(elements ? elements->kernel : analysis.kernel, analysis.file.sizes);
}

std::vector<Proof> prove(const ir::Kernel& kernel, SizeTable& sizes) {
  const Structure structure(kernel.body);
  const Summary summary(kernel, structure, sizes);
  const Sources sources(structure);
  Prover prover(summary);
  std::vector<Proof> proofs;
  proofs.reserve(summary.accesses.size());
  for (const Summary::Access& access : summary.accesses)
    proofs.push_back(
        {access.op, kernel.body[access.op].span, !kernel.body[access.op].as<ir::Load>(),
         summary.has_known_index(access) ? Source::Known
                                         : sources.of_index(*ir::access_of(kernel.body[access.op])),
         prover.obstacle_to_bounds(access)});
  for (const auto& [access, proof] : llvm::zip(summary.accesses, proofs)) {
    proof.races = prover.obstacle_to_races(access);
    proof.is_whole_array =
        access.index && access.index->empty() && proof.span == kernel.body[access.buffer].origin;
  }
  return proofs;
}

} // namespace kernlint::analyses
