#include "analyzer/frameworks/pallas/pallas.h"
#include "analyzer/models/jax/pytree.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/roots/roots.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::pallas {
namespace {

constexpr std::string_view grid_spec = "jax.experimental.pallas.GridSpec";
constexpr std::string_view launchers =
    "jax.experimental.pallas.pallas_call jax.experimental.pallas.kernel "
    "jax.experimental.pallas.core_map jax.experimental.pallas.mosaic_gpu.kernel";

/// The calls of `launchers` that evaluation came to.
struct Reached : std::set<Span> {};

std::optional<Shape> grid_extents(Context& cx, Value grid) {
  if (is_scalar(cx, grid))
    return Shape{as_size(cx, grid)};
  const auto items = known_items(cx, grid);
  if (!items)
    return std::nullopt;
  Shape extents;
  for (const Value item : *items) {
    const auto named = known_items(cx, item);
    extents.push_back(as_size(cx, named && named->size() == 2 ? named->back() : item));
  }
  return extents;
}

Value items_or_self(Context& cx, Value grid) {
  return split(cx, grid, [&](Value one) { return is_sequence(one) ? items_of(cx, one) : one; });
}

/// A list at the top counts as a tuple.
Value as_tuple(Context& cx, Value value) {
  return split(cx, value, [&](Value one) {
    return is_container(one, ast::Collection::List)
               ? collect(cx, ast::Collection::Tuple, one, one.origin)
               : one;
  });
}

/// JAX copies the lists that it is given, so changing them afterwards has no effect.
Call with_lists_copied(Context& cx, Call call) {
  for (Value& argument : call.positional)
    argument = as_tuple(cx, argument);
  for (Keyword& keyword : call.keywords)
    keyword.value = as_tuple(cx, keyword.value);
  return call;
}

Model grid_spec_maker(std::string_view fields) {
  return [fields](Context& cx, const Call& call) {
    return record_maker(grid_spec, fields)(cx, with_lists_copied(cx, call));
  };
}

bool is_left_out(Value specs) {
  const Record* spec = record_of(specs, block_spec);
  return spec && (*spec)["is_absent"];
}

/// A pipeline inside a kernel has a grid and specs of its own.
void check_pipeline(Context& cx, const Call& call);

/// What TPU's `emit_pipeline` returns.
class Pipeline final : public Object {
public:
  explicit Pipeline(Call call) : made(std::move(call)) {}

  Value call(Context& cx, Value /*self*/, const Call& call) override {
    // A caller may bring buffers of its own, which use the specs as they please.
    if (!call.more_keywords && is_absent(call.keyword("allocations")))
      check_pipeline(cx, made);
    Call whole = call;
    whole.later.push_back(made.argument(0));
    return call_unknown(cx, unknown(cx, made.span, "pipeline"), whole);
  }

  const Call made;
};

/// What `pallas_call` returns.
class Launcher final : public Object {
public:
  Launcher(Context& cx, Call made, bool is_on_mesh)
      : made_(std::move(made)), is_on_mesh_(is_on_mesh) {
    if (cx.caller_paths && !is_certain(cx))
      outer_scope_ = cx.caller_paths;
  }

  Value call(Context& cx, Value /*self*/, const Call& call) override {
    was_called_ = true;
    note_progress(cx);
    const llvm::SaveAndRestore call_chain(cx.call_chain, call_chain_through(cx, call.span));
    const Tuple arguments{call.positional, call.more_positional, call.later};
    Launch launch{.span = made_.span.before('(')};
    launch.scope = cx.caller_paths && !is_certain(cx) ? cx.caller_paths : outer_scope_;
    launch.aliased = aliased_outputs(cx);
    launch.call = call.span;
    launch.may_capture = is_on_mesh_;
    // A launcher that nothing here calls is called at its own place, for a caller out of sight.
    if (call.span && call.span != made_.span)
      launch.caller = cx.frame->function ? &cx.frame->function->body
                                         : &cx.project.parsed(call.span.file->path()).tree->body;
    keeping_path(cx, [&] {
      check_arguments(cx, launch, made_, call);
      for_each_alternative(cx, option_set(cx), [&](Value options) {
        run(cx, launch, options, make(cx, arguments, call.span));
      });
    });
    return traced(cx, out_shape(cx));
  }

  /// `jax.jit` gives the launcher back, so its methods are asked of this.
  Value attribute(Context& cx, Value self, std::string_view name, Span span) override {
    const std::string method = concat("jitted.", name);
    return cx.library.defines(method) ? bind_method(cx, external(cx, method), self, span) : Value();
  }

  bool was_called() const { return was_called_; }

private:
  Value argument(Context& cx, std::size_t position, std::string_view name) const {
    const Value value = made_.argument(position, name);
    return value ? value : unknown(cx, made_.span);
  }

  /// JAX refuses an invalid one before it looks at anything else.
  Value out_shape(Context& cx) const {
    const Value given = argument(cx, 1, "out_shape");
    return is_valid_out_shape(cx, given) ? given : unknown(cx, given.origin);
  }

  std::optional<std::set<std::int64_t>> aliased_outputs(Context& cx) const {
    const Value aliases = narrow(cx, made_.keyword("input_output_aliases"));
    if (!aliases)
      return made_.more_keywords ? std::nullopt : std::optional(std::set<std::int64_t>());
    const auto* pairs = is_container(aliases, ast::Collection::Dict)
                            ? narrow(cx, entries_of(cx, aliases)).as<Mapping>()
                            : nullptr;
    if (!pairs || pairs->is_open)
      return std::nullopt;
    std::set<std::int64_t> positions;
    for (const auto& [input, output] : pairs->entries) {
      if (!as_constant(cx, output))
        return std::nullopt;
      positions.insert(*as_constant(cx, output));
    }
    return positions;
  }

  /// The `GridSpec` that was given, or one made of the keywords.
  Value option_set(Context& cx) const {
    const Value own = record_maker(grid_spec, "grid in_specs out_specs scratch_shapes")(
        cx, {.keywords = made_.keywords, .more_keywords = made_.more_keywords});
    const Value given = made_.keyword("grid_spec");
    // Keywords that we cannot see may hold a `grid_spec`, unless a visible one rules that out.
    if (!given && made_.more_keywords && !made_.keyword("grid") && !made_.keyword("in_specs"))
      return unknown(cx);
    // JAX refuses `scratch_shapes` beside a grid spec. That is reported elsewhere, so the number of
    // refs is left unknown.
    const auto chosen = [&](Value one) {
      return one.as<None>() ? own : made_.keyword("scratch_shapes") ? unknown(cx) : one;
    };
    return given ? split(cx, given, chosen) : own;
  }

  void run(Context& cx, Launch launch, Value options, Value arguments) const {
    const Record* known = record_of(options, grid_spec);
    const auto option = [&](std::string_view name) { return known ? (*known)[name] : unknown(cx); };
    const Value count = option("num_scalar_prefetch");
    launch.hardware = is_on_mesh_ ? Hardware::Other : hardware_of(cx, made_, known);
    for_each_alternative(cx, count ? count : integer(cx, 0), [&](Value prefetch) {
      const Value grid = option("grid");
      for_each_alternative(cx, grid ? items_or_self(cx, grid) : tuple(cx, {}), [&](Value one) {
        launch.grid = grid_extents(cx, one);
        launch.grid_span = grid ? one.origin.or_else(grid.origin) : Span();
        check_options(cx, launch, made_, one, option("scratch_shapes"));
        check_semantics(cx, launch, made_);
        const Value inputs = take_prefetch(cx, launch, as_constant(cx, prefetch), arguments);
        bind_and_run(cx, launch, inputs, option("in_specs"), option("out_specs"),
                     option("scratch_shapes"));
      });
    });
  }

  /// Sets the launch's prefetch refs, and gives the arguments after them.
  static Value take_prefetch(Context& cx, Launch& launch, std::optional<std::int64_t> count,
                             Value arguments) {
    Tuple rest = *arguments.as<Tuple>();
    launch.prefetch.reset();
    if (!count || *count < 0 || *count > std::int64_t{max_items} ||
        (!rest.is_open && *count > std::ssize(rest.items)))
      return make(cx, Tuple{.is_open = true}, arguments.origin);
    launch.prefetch.emplace();
    for (std::int64_t i = 0; i < *count; ++i) {
      const Value operand = rest.items.empty() ? unknown(cx) : rest.items.front();
      launch.prefetch->push_back(refs_for(cx, operand, {}, concat("args[", i, ']')));
      if (!rest.items.empty())
        rest.items.erase(rest.items.begin());
    }
    return make(cx, std::move(rest), arguments.origin);
  }

  void bind_and_run(Context& cx, const Launch& launch, Value inputs, Value in_specs,
                    Value out_specs, Value scratch) const {
    const Value outputs = out_shape(cx);
    const auto side = [&](Value specs, Value operands, bool is_output) {
      const auto refs = [&](Value one) {
        if (one)
          match_specs(cx, launch, one, operands, is_output);
        return refs_for(cx, operands, one, is_output ? "outputs" : "args");
      };
      if (!specs) {
        const Value whole = refs({});
        mark_staged(whole);
        return whole;
      }
      return split(cx, specs, [&](Value one) { return refs(is_left_out(one) ? Value() : one); });
    };
    Refs refs{side(in_specs, inputs, false), side(out_specs, outputs, true), tuple(cx, {})};
    refs.outputs = split(cx, refs.outputs, [&](Value one) {
      return is_sequence(one) || one.as<Unknown>() || one.as<None>() ? items_of(cx, one)
                                                                     : tuple(cx, {one});
    });
    if (scratch) {
      refs.scratch = split(cx, scratch, [&](Value one) {
        return one.as<None>() ? tuple(cx, {}) : refs_for(cx, one, {}, "scratch");
      });
    }
    run_kernel(cx, launch, argument(cx, 0, "kernel"), refs);
  }

  Call made_;
  bool is_on_mesh_;
  /// It was made on only some paths of a call that left the root's text.
  std::optional<Condition> outer_scope_;
  bool was_called_ = false;
};

/// `body`, with an unknown step of the pipeline as its first argument.
Value with_step(Context& cx, Value body) {
  return make(cx, Partial{.callee = body, .positional = {something(cx)}}, body.origin);
}

/// A pipeline that is itself the kernel is a launch of its body, with its own grid and specs.
Value pallas_call(Context& cx, const Call& call) {
  const auto* pipeline = call.argument(0, "kernel").object<Pipeline>();
  if (!pipeline || !pipeline->made.argument(0) || !call.argument(1, "out_shape") ||
      call.keyword("grid_spec") || call.keyword("scratch_shapes"))
    return make_launcher(cx, call, false);
  Call inner{.positional = {pipeline->made.argument(0), call.argument(1, "out_shape")},
             .span = call.span,
             .more_keywords = pipeline->made.more_keywords,
             .name = call.name};
  std::ranges::copy_if(
      pipeline->made.keywords, std::back_inserter(inner.keywords),
      [](const Keyword& one) { return is_one_of(one.name, "grid in_specs out_specs"); });
  // A pipeline takes one spec, or a list of them, whatever the operands are.
  for (Keyword& keyword : inner.keywords) {
    const bool is_one = record_of(keyword.value, block_spec) != nullptr;
    const Values specs =
        is_one ? Values{keyword.value} : known_items(cx, keyword.value).value_or(Values());
    const bool takes_tuple = keyword.name == "in_specs" || is_sequence(inner.argument(1));
    if (keyword.name != "grid" && specs.size() == 1)
      keyword.value = takes_tuple ? tuple(cx, specs, keyword.value.origin) : specs.front();
  }
  if (as_flag(cx, pipeline->made.keyword("_explicit_indices"), false) != false)
    inner.positional.front() = with_step(cx, inner.positional.front());
  return make_launcher(cx, inner, true);
}

void check_pipeline(Context& cx, const Call& call) {
  const Value grid = call.keyword("grid");
  keeping_path(cx, [&] {
    for_each_alternative(cx, grid ? items_or_self(cx, grid) : unknown(cx), [&](Value one) {
      Launch launch{call.span.before('('), grid_extents(cx, one), one.origin, Values(),
                    cx.caller_paths};
      launch.may_capture = true;
      for (const bool is_output : {false, true}) {
        if (const Value specs = call.keyword(is_output ? "out_specs" : "in_specs"))
          match_specs(cx, launch, specs, unknown(cx), is_output);
      }
    });
  });
}

Value emit_pipeline(Context& cx, const Call& made) {
  if (is_under(made.name, "jax.experimental.pallas.mosaic_gpu")) {
    check_pipeline(cx, made);
    return {};
  }
  return make_object<Pipeline>(cx, made.span, made);
}

void list_unreached(Context& cx, const ast::Module& tree) {
  ast::walk_all(tree.body, [&](const ast::Expr& expr) {
    const auto* call = expr.as<ast::Call>();
    if (!call || state_of<Reached>(cx).contains(expr.span))
      return;
    const std::string name = imported_name(cx, *call->callee);
    const ir::Kernel kernel{.framework = "pallas",
                            .definition = call->callee->span,
                            .launch = ir::Launch{call->callee->span}};
    if (is_one_of(name, launchers))
      record_skipped(cx, kernel, concat("evaluation did not reach this `", last_part(name), '`'));
  });
}

} // namespace

Value make_launcher(Context& cx, const Call& call, bool is_on_mesh) {
  if (!cx.muted)
    state_of<Reached>(cx).insert(call.span);
  const Value launcher =
      make_object<Launcher>(cx, call.span, cx, with_lists_copied(cx, call), is_on_mesh);
  // Whoever calls it is out of sight, but the specs and the kernel can be checked all the same.
  defer(cx, [&cx, launcher] {
    if (!launcher.object<Launcher>()->was_called())
      call_value(cx, launcher, {.span = launcher.origin, .more_positional = true});
  });
  return launcher;
}

void add_launchers(Library& library) {
  library.add(pl, "pallas_call", pallas_call);
  library.add(pl, "GridSpec", grid_spec_maker("grid in_specs out_specs scratch_shapes"));
  library.add("jax.experimental.pallas.tpu", "PrefetchScalarGridSpec",
              grid_spec_maker("num_scalar_prefetch grid in_specs out_specs scratch_shapes"));
  library.add("jax.experimental.pallas.tpu jax.experimental.pallas.mosaic_gpu",
              "emit_pipeline emit_pipeline_warp_specialized", emit_pipeline);
  library.add_review(list_unreached);
}

} // namespace kernlint::pallas
