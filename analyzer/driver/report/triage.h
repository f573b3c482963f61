// Which of the merged findings the user sees: suppression comments, the configuration, the shard
// and the baseline decide, in that order.
#pragma once

#include "analyzer/driver/files/shard.h"
#include "analyzer/driver/workspace.h"

namespace kernlint::driver {

/// `outcomes` are those from before merging: a comment is of use to a finding that was merged away,
/// too. Of the `commented` files, the comments themselves are judged.
void triage(Report& report, const std::vector<Outcome>& outcomes,
            const std::set<std::string>& commented, const Workspace& workspace);

} // namespace kernlint::driver
