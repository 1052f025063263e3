#pragma once

#include "core/base/work.h"
#include "core/device/report.h"

namespace sharpbox {

/// Times matrix products, a convolution step in each precision and a short training run, on the CPU
/// and then on each card.
std::vector<BenchRow> runBenchmarks(const BenchRequest& request, const Pulse& pulse);

}  // namespace sharpbox
