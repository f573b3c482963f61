// Witnesses in words.
//
// Each kind of fault that several frameworks share is reported by one function of this folder. A
// framework's rule calls it with its vocabulary, its repairs, and the faults that are its own.
#pragma once

#include "analyzer/analyses/simulation/witness.h"
#include "rules/common/vocabulary.h"
#include "rules/rule.h"

namespace kernlint::rules {

/// "with `n = 1001` (a guess) and 4 blocks of 256, ", or nothing if there is nothing to say.
std::string with(const Vocabulary& words, const analyses::Sizing& sizing);
/// "thread 5 of block 3", "iteration (0, 1)".
std::string who(const Vocabulary& words, const analyses::Instance& instance);
/// "threads 0 and 1".
std::string both(const Vocabulary& words, const analyses::Instance& first,
                 const analyses::Instance& second);
/// "write".
std::string_view verb(const analyses::AccessEvent& access);
/// "`out[1000]`".
std::string element(const Vocabulary& words, const analyses::AccessEvent& access);
/// "writes `out[1000]`".
std::string does(const Vocabulary& words, const analyses::AccessEvent& access);
Label launch_label(const analyses::Sizing& sizing);
Witness witness_of(Witness::Kind kind, const analyses::Sizing& sizing, std::vector<Span> accesses);
/// For a fault that does not rest on particular sizes.
Witness witness_of(Witness::Kind kind, const ir::Kernel& kernel, std::vector<Span> accesses);

/// Adds the launch, and the autotuner's config, for which a finding holds.
void label_launch(const ir::Kernel& kernel, Finding& finding);
/// The `Finding::topic` of a rule that reports each kernel once.
std::string topic_of(const ir::Kernel& kernel);
/// The size as the user would write it, in backticks. Empty if a part of it has no name.
std::string spelled(Size size);

/// Whether the kernel is meant to run at the sizes of the fault. If the fault needs a size that is
/// no multiple of the block, that holds only if the grid is rounded up.
bool is_meant(const analyses::Sizing& sizing);

} // namespace kernlint::rules
