// What the lanes that a mask turns off hold, in each tile that is computed from a masked load.
#pragma once

#include "analyzer/analyses/tiles/values.h"

namespace kernlint::analyses {

/// What a tile holds in the lanes where `bound` does not hold.
struct Padding {
  Literal bound;
  /// Absent if it is only known not to be 0.
  std::optional<double> value;
  /// The operation that gave them that value.
  ir::OpId origin;
  /// The other lanes hold data as it was loaded.
  bool is_raw = false;
};

/// The value of an integer or a float that is a constant.
std::optional<double> constant_of(TileValues& values, ir::OpId id);

class Paddings {
public:
  explicit Paddings(TileValues& values) : values_(values), body_(values.body) {}

  const std::vector<Padding>& of(ir::OpId id);

private:
  struct Lanes;

  std::vector<Padding> compute(ir::OpId id);
  Lanes lanes_of(ir::OpId id, const Literal& bound);
  std::vector<Padding> masked(ir::OpId id, ir::OpId mask, std::optional<ir::OpId> other);
  std::vector<Padding> combined(ir::OpId id, const ir::Compute& node);
  std::vector<Padding> multiplied(const ir::Apply& product);
  std::vector<Padding> mapped(ir::OpId id, ir::OpId operand,
                              llvm::function_ref<double(double)> function);

  TileValues& values_;
  const ir::Body& body_;
  std::map<ir::OpId, std::vector<Padding>> known_;
  int depth_ = 0;
};

} // namespace kernlint::analyses
