#include "analyzer/ir/bind.h"

#include <gtest/gtest.h>

namespace kernlint::ir {
namespace {

/// `x[i * n] = n` for `i` in `range(n)`, where `x` has `n * n` elements.
struct BindTest : testing::Test {
  BindTest() {
    body.first_own_symbol = sizes.next_atom();
    const Size i = sizes.symbol("i", {0});
    body.buffers = {{"x", dtypes::int32, Shape{n * n}}};
    body.operations = {{ParallelId{ParallelId::Level::Global, 0, i, 0, n}},
                       {Integer{i * n}},
                       {Argument{"n", n}},
                       {Store{{BufferId{0}, {{{OpId{1}}}}}, OpId{2}}}};
    body.block = {OpId{0}, OpId{1}, OpId{2}, OpId{3}};
  }

  Body bound_to(Size value) {
    Substitution substitution(sizes, body, {&n, 1}, {&value, 1});
    return ir::bind(body, substitution);
  }

  SizeTable sizes;
  Size n = sizes.symbol("n");
  Body body;
};

TEST_F(BindTest, PutsTheValueInEachSize) {
  const Body bound = bound_to(4);
  const ParallelId& id = *bound[OpId{0}].as<ParallelId>();
  EXPECT_EQ(bound.buffers[0].shape, Shape{16});
  EXPECT_EQ(id.stop, Size(4));
  EXPECT_EQ(bound[OpId{1}].as<Integer>()->value, id.symbol * 4);
  EXPECT_EQ(bound[OpId{2}].as<Argument>()->value, Size(4));
}

TEST_F(BindTest, ALaterSymbolOfTheHostIsAnInput) {
  const Size rows = sizes.symbol("rows");
  const Body bound = bound_to(rows + 1);
  const ParallelId& id = *bound[OpId{0}].as<ParallelId>();
  EXPECT_EQ(id.stop, rows + 1);
  EXPECT_LT(*rows.atom(), bound.first_own_symbol);
  EXPECT_GE(*id.symbol.atom(), bound.first_own_symbol);
}

TEST_F(BindTest, TwoLaunchesShareNoSymbol) {
  body.inputs.insert(*sizes.symbol("field").atom());
  const Body first = bound_to(4);
  const Body second = bound_to(4);
  EXPECT_NE(first[OpId{0}].as<ParallelId>()->symbol, second[OpId{0}].as<ParallelId>()->symbol);
  ASSERT_EQ(second.inputs.size(), 1U);
  EXPECT_NE(first.inputs, second.inputs);
  EXPECT_EQ(sizes.atom(*second.inputs.begin()).name, "field");
}

TEST_F(BindTest, AnIdTakesItsRangeFromTheLaunch) {
  const Size value = 4;
  Substitution substitution(sizes, body, {&n, 1}, {&value, 1});
  const Size i = body[OpId{0}].as<ParallelId>()->symbol;
  substitution.set_range(*i.atom(), {0, 3});
  EXPECT_EQ(less(i, n), Truth::Maybe);
  EXPECT_EQ(less(substitution(i), substitution(n)), Truth::Yes);
}

} // namespace
} // namespace kernlint::ir
