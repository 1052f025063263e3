#pragma once

#include <string>

#include "core/run/run_log.h"
#include "core/run/train_control.h"

namespace sharpbox {

/// The cached copy of the weights at `address`, which a run downloads first if need be.
fs::path fetchWeights(const std::string& address, RunLog& log, const TrainControl& control);

}  // namespace sharpbox
