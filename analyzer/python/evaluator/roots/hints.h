// What an editor shows of variables. Noting it changes nothing that the evaluator knows, so that
// the findings are the same with hints and without.
#pragma once

#include "analyzer/python/evaluator/context.h"

namespace kernlint::python {

/// The variable or attribute at `name` holds `value`; it gets it there if `is_binding`.
void note_name(Context& cx, Span name, Value value, bool is_binding);
/// The running root rests on what is defined at `definition`.
void note_use(Context& cx, Span definition);
/// Moves the root's hints to the facts. Only by its end do its symbols have their names.
void publish_hints(Context& cx);

} // namespace kernlint::python
