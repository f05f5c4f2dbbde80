// `--write-baseline`. A run drops only the entries that it has really checked, and several may write at once.
#pragma once

#include <span>

#include "server/cli/baseline.hpp"
#include "server/cli/batch.hpp"

namespace server {

/// A baseline that is not there yet is empty.
core::Result<void> read_for_update(Baseline& baseline, const Arguments& arguments);

/// Merges the `findings` of `batch` into what the file has now, and writes it.
core::Result<void> update_baseline(Baseline& baseline, std::span<const core::Finding> findings,
                                   const Batch& batch, const Arguments& arguments);

}  // namespace server
