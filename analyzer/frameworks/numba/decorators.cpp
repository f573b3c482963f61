// Numba's decorators and their options.
#include "analyzer/assumptions/numba.h"
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/names/uses.h"

namespace kernlint::numba {
namespace {

using Kind = Options::Kind;

void read_locals(Context& cx, Value locals, Options& options) {
  const auto* mapping = narrow(cx, entries_of(cx, locals)).as<Mapping>();
  options.has_unknown_locals |= !mapping || mapping->is_open;
  for (const auto& [key, type] : mapping ? mapping->entries : Mapping().entries) {
    if (const auto* name = key.as<String>())
      options.locals[keep(cx, name->text)] = described_by(cx, narrow(cx, type));
  }
}

/// Whether `fastmath` is `True`, or is a set or a dict that turns on this flag of LLVM's.
bool has_fast_flag(Context& cx, Value fastmath, std::string_view flag) {
  const auto is_flag = [&](Value name) {
    return name.as<String>() &&
           (name.as<String>()->text == flag || name.as<String>()->text == "fast");
  };
  if (is_container(fastmath, ast::Collection::Set)) {
    const auto* flags = narrow(cx, items_of(cx, fastmath)).as<Tuple>();
    return flags && std::ranges::any_of(flags->items, is_flag);
  }
  if (!is_container(fastmath, ast::Collection::Dict))
    return as_flag(cx, fastmath, false) == true;
  const auto* flags = narrow(cx, entries_of(cx, fastmath)).as<Mapping>();
  return flags && std::ranges::any_of(flags->entries, [&](const auto& entry) {
           const auto& [name, value] = entry;
           return is_flag(name) && as_flag(cx, value, false).value_or(false);
         });
}

Options read_options(Context& cx, Kind kind, const Call& call) {
  const Value inlining = call.keyword("inline");
  const auto* mode = inlining.as<String>();
  Options options{.kind = kind, .span = call.span, .has_unknown_locals = call.more_keywords};
  // The shape analysis does not run for a ufunc's `target="parallel"`.
  const Value parallel = call.keyword("parallel");
  const auto is_set =
      is_container(parallel, ast::Collection::Dict) ? std::nullopt : as_flag(cx, parallel, false);
  options.is_parallel = kind == Kind::Function && is_set == true;
  options.is_sequential = kind == Kind::Function && is_set == false && !call.more_keywords;
  options.is_inlined = mode && mode->text == "always";
  options.may_inline = call.more_keywords || (inlining && !(mode && mode->text == "never"));
  options.may_be_device =
      call.more_keywords || as_flag(cx, call.argument(1, "device"), false) != false;
  // On a GPU, `fastmath` only picks faster instructions.
  const Value target = call.keyword("target");
  const bool is_for_cpu = kind != Kind::Cuda &&
                          (!target || (target.as<String>() && target.as<String>()->text != "cuda"));
  if (const Value fastmath = call.keyword("fastmath"); fastmath && is_for_cpu) {
    options.assumes_no_nan = has_fast_flag(cx, fastmath, "nnan");
    options.assumes_no_infinity = has_fast_flag(cx, fastmath, "ninf");
  }
  if (const Value locals = call.keyword("locals"))
    read_locals(cx, locals, options);
  const bool has_types = kind != Kind::Gufunc || call.positional.size() > 1;
  options.signatures =
      signatures_in(cx, has_types ? call.argument(0, "signature_or_function") : Value());
  if (const auto* layout = call.argument(has_types ? 1 : 0).as<String>();
      layout && kind == Kind::Gufunc)
    options.layout = layout->text;
  return options;
}

/// `@jit`, `@jit(options)`, `@jit(signature, options)` and `jit(function, options)`.
Model decorator(Kind kind) {
  return [kind](Context& cx, const Call& call) {
    check_options(cx, kind, call);
    const bool may_be_plain = kind != Kind::Cuda && !call.name.ends_with(".njit");
    const auto hides_option = [&] {
      return call.more_keywords && names_setting(tree_at(cx, call.span), "forceobj", call.span) &&
             rely_on(assumptions::options_force_object_mode, call.span);
    };
    if (may_be_plain && (as_flag(cx, call.keyword("forceobj"), false) != false || hides_option()))
      return call.argument(0).as<Function>()
                 ? something(cx, call.span)
                 : modelled_function(cx, [](Context&, const Call&) { return Value(); });
    const Value first = call.argument(0);
    const auto* several = first.as<Choice>();
    if ((several ? several->alternatives.front().value : first).as<Function>())
      return compile(cx, first, read_options(cx, kind, call.after(1)), call.span);
    // What is not known may be a signature, or a function that will be called with arrays.
    const auto apply = [options = read_options(cx, kind, call),
                        is_ambiguous = first.as<Unknown>() || first.as<Choice>(), first,
                        span = call.span](Context& inner, const Call& applied) {
      const Value target = applied.argument(0);
      const bool decorates =
          applied.positional.size() == 1 && (!is_ambiguous || target.as<Function>());
      return decorates ? compile(inner, target, options, span)
                       : call_unknown(inner, first, applied);
    };
    return modelled_function(cx, apply, call.span);
  };
}

/// Jits the functions that the module has defined so far.
Value compile_module(Context& cx, const Call& call) {
  const Options options = read_options(cx, Kind::Function, call);
  for (auto& [name, cell] : cx.frame->module->globals->variables) {
    const auto* function = cell.value.as<Function>();
    if (function && function->closure->module == cx.frame->module)
      write(cx, cell, compile(cx, cell.value, options, call.span));
  }
  return none(cx, call.span);
}

} // namespace

Value compile(Context& cx, Value target, const Options& options, Span span) {
  return split(cx, target, [&](Value function) {
    if (!function.as<Function>()) {
      // A parameter of a project's own decorator stands for kernels that are met where it is used.
      const bool is_parameter = function.as<Unknown>() && function.as<Unknown>()->is_free;
      if (!jitted_of(function) && !cx.caller_paths && !is_parameter)
        record_skipped(cx, {.framework = "numba", .definition = span},
                       "the function that is jitted here is not known");
      return something(cx, span);
    }
    const ast::Function& syntax = *function.as<Function>()->syntax;
    cx.claimed.insert(&syntax);
    if (options.kind == Kind::Helper)
      cx.facts.project_facts.insert(extension_of(function));
    if (!options.is_sequential)
      cx.facts.project_facts.insert(parallel_version_of(syntax));
    return make_dispatcher(cx, function, options);
  });
}

ProjectFact parallel_version_of(const ast::Function& function) {
  return ProjectFact::at(ProjectFact::Kind::CompiledInParallel, function.span);
}

void add_decorators(Library& library) {
  library.add("numba", "jit njit", decorator(Kind::Function));
  library.add("numba", "vectorize", decorator(Kind::Ufunc));
  library.add("numba", "guvectorize", decorator(Kind::Gufunc));
  library.add("numba", "cfunc stencil", decorator(Kind::Wrapped));
  library.add("numba.extending", "register_jitable", decorator(Kind::Helper));
  library.add("numba.cuda", "jit", decorator(Kind::Cuda));
  library.add("numba", "jit_module", compile_module);
}

} // namespace kernlint::numba
