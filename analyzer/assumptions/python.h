// The assumptions of the Python evaluator.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr Assumption or_replaces_only_none{
    "or-replaces-only-none", "In `x or {}`, an unknown `x` is either `None` or non-empty.",
    "Code that checks `config is not None` and then passes `**(config or {})` treats the two tests "
    "as equivalent. They differ only for an empty `config`, and considering that case would "
    "falsely report missing arguments."};

inline constexpr Assumption decorator_keeps_function{
    "decorator-keeps-function",
    "A decorator that is a no-op on one path and unknown on another does not change its function.",
    "Modules often fall back to `lambda f: f` if a library lacks a decorator such as "
    "`torch.compile`. They expect the function to behave the same either way."};

inline constexpr Assumption module_has_hidden_globals{
    "module-has-hidden-globals",
    "An apparently undefined name is defined at run time, if it is in a notebook or in a module "
    "that uses a star import, `globals()`, `exec` or `setattr`.",
    "Such code can create global variables whose names do not appear in its source."};

inline constexpr std::array of_python{&or_replaces_only_none, &decorator_keeps_function,
                                      &module_has_hidden_globals};

} // namespace kernlint::assumptions
