#include "analyzer/analyses/kernel_analysis.h"

#include "analyzer/analyses/simulation/simulator.h"
#include "analyzer/analyses/tiles/elements.h"

namespace kernlint::analyses {
namespace {

bool is_parallel(const ir::Operation& operation) {
  const auto* loop = operation.as<ir::Loop>();
  return operation.as<ir::ParallelId>() || (loop && loop->sharing != ir::Loop::Sharing::None);
}

} // namespace

KernelAnalysis::KernelAnalysis(const ir::Kernel& of, FileAnalysis& in_file, bool may_simulate)
    : kernel(of), file(in_file), may_simulate_(may_simulate && !of.is_doubtful) {}

KernelAnalysis::~KernelAnalysis() = default;

TileValues* KernelAnalysis::tiles() {
  if (kernel.tiles && !tiles_) {
    std::shared_ptr<const TileFlow>& flow = file.flows[kernel.tiles->body.get()];
    if (!flow)
      flow = std::make_shared<TileFlow>(*kernel.tiles->body, file.sizes);
    tiles_ = std::make_unique<TileValues>(kernel, *flow, file.sizes);
  }
  return tiles_.get();
}

Simulator* KernelAnalysis::simulator() {
  if (!may_simulate_ || std::exchange(has_sought_simulator_, true))
    return simulator_.get();
  if (!kernel.tiles) {
    if (kernel.body.is_ordered || std::ranges::any_of(kernel.body.operations, is_parallel))
      simulator_ = std::make_unique<Simulator>(kernel, file.sizes);
  } else if (kernel.launch && kernel.launch->grid) {
    if (auto elements = to_elements(*tiles(), Accesses::Checkable))
      simulator_ = std::make_unique<Simulator>(std::move(elements), file.sizes);
  }
  return simulator_.get();
}

const Summary* KernelAnalysis::summary() {
  if (kernel.tiles || !may_simulate_ || kernel.body.buffers.empty())
    return nullptr;
  if (simulator())
    return &simulator_->summary();
  if (!summary_) {
    structure_ = std::make_unique<Structure>(kernel.body);
    summary_ = std::make_unique<Summary>(kernel, *structure_, file.sizes);
  }
  return summary_.get();
}

bool KernelAnalysis::has_unknown_index() {
  // Of a kernel with tiles, only the addresses and their guards are computed.
  if (kernel.tiles)
    return !kernel.is_doubtful && kernel.launch;
  const Summary* summary = simulator() ? &simulator()->summary() : nullptr;
  return summary && !std::ranges::all_of(summary->accesses, [&](const Summary::Access& access) {
           return summary->has_known_index(access);
         });
}

} // namespace kernlint::analyses
