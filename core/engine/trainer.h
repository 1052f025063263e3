#pragma once

#include "core/engine/replica.h"
#include "core/run/task.h"

namespace sharpbox {

/// The one training loop, for the leading replica. It runs on the calling thread until the plan's
/// last step or a stop, and saves in either case. After a failure it records that in the run
/// folder, and throws. `devices` is for run.json.
RunInfo runTraining(Replica& replica, const Options& options, const TrainRequest& request,
                    const std::string& devices, TrainControl& control, RunLog& log);

}  // namespace sharpbox
