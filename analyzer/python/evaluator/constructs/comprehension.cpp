// Comprehensions, and generator expressions, which run at once.
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/values/containers.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::python {
namespace {

using ast::Collection;

class Comprehender {
public:
  Comprehender(Context& cx, const ast::Comprehension& node, Span span)
      : cx_(cx), node_(node), span_(span),
        result_(node.key ? container(cx, Collection::Dict, make(cx, Mapping{}, span), span)
                         : list(cx, {}, span)) {}

  Value run(Value first_iterable) {
    iterate(0, first_iterable);
    // Elements met in a loop of unknown length are among the result, in unknown places.
    if (!samples_.empty() && !node_.key) {
      update_items(cx_, result_, [&](const Tuple& items) {
        return concatenate(items, {.is_open = true, .later = samples_});
      });
    }
    return node_.key ? result_ : collect(cx_, node_.kind, result_, span_);
  }

private:
  void iterate(std::size_t clause, Value iterable) {
    const bool unrolls = !in_compiled_code(cx_) && !exceeds(is_short_of_steps(cx_), Budget::Steps);
    with_items(cx_, iterable, [&](const Tuple& items) {
      if (unrolls && !items.is_open &&
          !exceeds(items.items.size() > max_unrolled, Budget::LoopLength)) {
        const llvm::SaveAndRestore call_chain(cx_.call_chain);
        for (const Value item : items.items) {
          cx_.call_chain = llvm::hash_value(cx_.call_chain + 1);
          enter(clause, item);
        }
      } else {
        const llvm::SaveAndRestore sampling(is_sampling_, true);
        for_any_element(cx_, iterable, span_, [&](Value item) { enter(clause, item); });
        forget(cx_, result_.as<Container>()->contents);
      }
      return Value();
    });
  }

  void enter(std::size_t clause, Value item) {
    assign(cx_, *node_.clauses[clause].target, item, span_);
    filter(clause, 0);
  }

  void filter(std::size_t clause, std::size_t position) {
    const ast::Exprs& conditions = node_.clauses[clause].conditions;
    if (position < conditions.size()) {
      const Value test = evaluate(cx_, *conditions[position]);
      branch(
          cx_, test_truth(cx_, test, "if", conditions[position]->span), test,
          [&] { filter(clause, position + 1); }, [] {});
    } else if (clause + 1 < node_.clauses.size()) {
      iterate(clause + 1, evaluate(cx_, *node_.clauses[clause + 1].iterable));
    } else {
      add();
    }
  }

  void add() {
    const Value key = node_.key ? evaluate(cx_, *node_.key) : Value();
    const Value element = evaluate(cx_, *node_.element);
    if (is_sampling_)
      samples_.push_back(element);
    else if (key)
      store_item(cx_, result_, key, element, span_);
    else
      update_items(cx_, result_,
                   [&](Tuple all) { return concatenate(std::move(all), {{element}}); });
  }

  Context& cx_;
  const ast::Comprehension& node_;
  Span span_;
  Value result_;
  Values samples_;
  bool is_sampling_ = false;
};

} // namespace

Value evaluate_comprehension(Context& cx, const ast::Comprehension& node, Span span) {
  const Value first_iterable = evaluate(cx, *node.clauses.front().iterable);
  Frame& frame = cx.frames.emplace_back(Frame{.kind = Frame::Kind::Comprehension,
                                              .parent = cx.frame,
                                              .module = cx.frame->module,
                                              .home = cx.path});
  const llvm::SaveAndRestore inside(cx.frame, &frame);
  const Value result = Comprehender(cx, node, span).run(first_iterable);
  consume(cx, first_iterable);
  return result;
}

} // namespace kernlint::python
