// Outputs and scratch refs start with no contents. This asks the engine what a kernel makes of
// them.
#include "analyzer/analyses/coverage/coverage.h"
#include "analyzer/frameworks/pallas/pallas.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::pallas {
namespace {

/// Those that the current path is sure of, in order. An item that is no ref is null.
Values refs_in(Context& cx, Value refs) {
  Values items = refs ? known_items(cx, narrow(cx, refs)).value_or(Values()) : Values();
  for (Value& item : items)
    item = is_ref(narrow(cx, item)) ? narrow(cx, item) : Value();
  return items;
}

Values all_refs(Context& cx, const Refs& refs) {
  Values all;
  for (const Value group : {refs.inputs, refs.outputs, refs.scratch})
    std::ranges::copy_if(refs_in(cx, group), std::back_inserter(all),
                         [](Value ref) { return static_cast<bool>(ref); });
  return all;
}

/// `lambda o_ref: None` allocates, and `del o_ref` says that the kernel has no use for it.
bool is_left_on_purpose(const ast::Function& kernel, std::string_view output) {
  const auto is_it = [&](const ast::Expr* target) { return is_name(*target, output); };
  return std::ranges::any_of(kernel.body, [&](const ast::Stmt* stmt) {
    const auto* deletion = stmt->as<ast::Delete>();
    return kernel.is_lambda ? stmt->as<ast::Return>()->value->as<ast::NoneLiteral>() != nullptr
                            : deletion && std::ranges::any_of(deletion->targets, is_it);
  });
}

/// Whether the result may leave out elements of an operand, so that unwritten ones do no harm.
bool may_discard(const ir::Opaque& operation) {
  return operation.effect != ir::Opaque::Effect::Pure ||
         is_one_of(last_part(operation.what),
                   "where select select_n subscript concatenate isnan isfinite fmax fmin tril triu "
                   "zeros_like ones_like empty_like full_like nan_to_num nanmin nanmax nansum "
                   "nanprod nanmean nanmedian nanstd nanvar nanargmin nanargmax nanquantile "
                   "nanpercentile nancumsum nancumprod");
}

} // namespace

void trace_refs(Context& cx, const Refs& refs) {
  for (const Value ref : all_refs(cx, refs))
    trace_buffer(cx, ref, "");
}

void record_contents(Context& cx, const Launch& launch, const Refs& refs,
                     const ast::Function& function) {
  const Span kernel = function.name_span;
  Tracer& tracer = *cx.tracer;
  list_inputs(cx);
  ir::Kernel traced;
  traced.body = std::move(tracer.body);
  traced.body.block = tracer.block;
  // A store to any other buffer may be a store to one of the refs.
  std::vector<ir::Buffer> buffers = traced.body.buffers;
  for (ir::Buffer& buffer : traced.body.buffers)
    buffer.scope = ir::Buffer::Scope::Unknown;
  for (const Value ref : all_refs(cx, refs)) {
    if (tracer.views.contains(ref.data))
      traced.body.buffers[static_cast<std::size_t>(tracer.views.at(ref.data).buffer)].scope =
          ir::Buffer::Scope::Launch;
  }
  for (const bool is_output : {true, false}) {
    const Values items = refs_in(cx, is_output ? refs.outputs : refs.scratch);
    // Positions count the leaves, so a nested output shifts those after it.
    const bool is_flat =
        std::ranges::all_of(items, [](Value item) { return static_cast<bool>(item); });
    for (const auto [position, ref] : llvm::enumerate(items)) {
      Contents contents{.is_output = is_output, .kernel = kernel, .launch = launch.span};
      const bool may_be_aliased =
          !launch.aliased ||
          (is_flat ? launch.aliased->contains(static_cast<std::int64_t>(position))
                   : !launch.aliased->empty());
      if (ref && tracer.views.contains(ref.data) && !(is_output && may_be_aliased)) {
        const ir::BufferId buffer = tracer.views.at(ref.data).buffer;
        const analyses::Coverage coverage =
            analyses::find_coverage(traced, cx.sizes, buffer, may_discard);
        contents = {traced.body[buffer].name,
                    is_output,
                    kernel,
                    launch.span,
                    is_output && coverage.is_untouched &&
                        !is_left_on_purpose(function, traced.body[buffer].name),
                    is_output ? coverage.gap : std::nullopt,
                    coverage.store,
                    {},
                    coverage.early_read};
        if (contents.is_untouched || contents.gap)
          contents.fate = fate_of(launch, position, items.size());
      }
      record(cx,
             {launch.span, concat(is_output ? "output " : "scratch ", position),
              launch.scope_here(cx)},
             std::move(contents));
    }
  }
  tracer.body = std::move(traced.body);
  tracer.body.buffers = std::move(buffers);
}

} // namespace kernlint::pallas
