#pragma once

#include "core/engine/learner.h"
#include "core/run/task.h"

namespace sharpbox {

/// The one training loop. It runs on the calling thread until the plan's last step or a stop, and
/// saves in either case. After a failure it records that in the run folder, and throws.
RunInfo runTraining(Learner& learner, const TrainPlan& plan, const Options& options,
                    const TrainRequest& request, TrainControl& control, RunLog& log);

}  // namespace sharpbox
