#pragma once

#include <cstdint>
#include <string>

#include "core/run/metric_log.h"

// TensorBoard's event files: checksummed records, each an Event message of its protocol.
namespace sharpbox {

/// A new file's name in `folder`.
fs::path newEventFile(const fs::path& folder);

/// What a file begins with. It makes TensorBoard drop what earlier files hold from `step` on.
std::string eventFileStart(std::int64_t step);

/// A record's values under BasicSR's tags: losses/<name> and metrics/<validation set>/<name>.
std::string eventOf(const MetricRecord& record, const std::string& validationName);

}  // namespace sharpbox
