// `numba.extending`, by which a project teaches Numba functions and types. What one file teaches
// holds for all, so each is a `ProjectFact`.
#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/roots/roots.h"
#include "analyzer/python/names/uses.h"
#include "analyzer/support/text.h"

namespace kernlint::numba {
namespace {

Value extend(Context& cx, const Call& call) {
  for (const Value argument : call.positional) {
    // `overload_method` takes the method's name.
    const auto* name = argument.as<String>();
    cx.facts.project_facts.insert(
        name ? ProjectFact{ProjectFact::Kind::Implemented, "array." + name->text}
             : extension_of(argument));
  }
  return {};
}

/// The decorated function picks an implementation for the types of its arguments.
Value overload(Context& cx, const Call& made) {
  extend(cx, made);
  if (made.name.ends_with(".overload") && extension_of(made.argument(0)) == ProjectFact() &&
      !jitted_of(made.argument(0)))
    cx.facts.project_facts.insert(ProjectFact{ProjectFact::Kind::UnknownFunctionImplemented});
  const auto apply = [span = made.span](Context& inner, const Call& call) {
    const auto* chooser = call.argument(0).as<Function>();
    if (!chooser)
      return Value();
    inner.claimed.insert(chooser->syntax);
    defer(inner, [&inner, chooser, span] {
      run_root(inner, chooser->syntax->span, [&] {
        for (const Returned& way :
             run_body(inner, *chooser, any_arguments(inner, *chooser), span)) {
          inner.path = way.when;
          for_each_alternative(inner, way.value, [&](Value one) {
            if (one.as<Function>())
              compile(inner, one, {}, span);
          });
        }
      });
    });
    return call.argument(0);
  };
  return modelled_function(cx, apply, made.span);
}

} // namespace

ProjectFact extension_of(Value value) {
  const auto* function = value.as<Function>();
  const auto* type = value.as<Class>();
  const Span place = function ? function->syntax->span : type ? type->members->type.origin : Span();
  if (place)
    return ProjectFact::at(ProjectFact::Kind::Implemented, place);
  return external_name(value).empty()
             ? ProjectFact()
             : ProjectFact{ProjectFact::Kind::Implemented, std::string(external_name(value))};
}

void add_extensions(Library& library) {
  library.add("numba.extending numba.cuda.extending", "overload overload_method overload_attribute",
              overload);
  library.add_fallback("numba.extending numba.extending.typeof_impl numba.core.typing.templates "
                       "numba.core.typing.typeof.typeof_impl numba.core.imputils "
                       "numba.cuda.extending numba.cuda.extending.typeof_impl",
                       extend);
  library.add_review([](Context& cx, const ast::Module& tree) {
    if (names_setting(tree, "CUDA_ENABLE_NRT NUMBA_CUDA_ENABLE_NRT"))
      cx.facts.project_facts.insert(ProjectFact{ProjectFact::Kind::DeviceCodeAllocates});
    if (assigns_attribute(tree, "DISABLE_JIT"))
      cx.facts.project_facts.insert(ProjectFact{ProjectFact::Kind::JitMayBeOff});
    // A class may be given its type from outside, and its subclasses inherit that.
    if (assigns_attribute(tree, "_numba_type_"))
      cx.facts.project_facts.insert(ProjectFact{ProjectFact::Kind::UnknownClassImplemented});
  });
}

bool has_plug_in(Context& cx, std::string_view package, Span span) {
  std::string module(package);
  std::ranges::replace(module, '-', '_');
  return dependency_of(cx, package, span).is_present ||
         std::ranges::any_of(bindings_at(cx, span).imports(),
                             [&](const std::string& name) { return is_under(name, module); });
}

} // namespace kernlint::numba
