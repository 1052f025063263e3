#pragma once

#include <functional>
#include <vector>

#include "core/base/error.h"
#include "core/base/paths.h"
#include "core/sr/upscaler.h"

namespace sharpbox::sr {

struct UpscaleJob {
    fs::path input;
    fs::path output;
};

/// `input` is an image or a folder of them. `output` is a folder for PNGs with the inputs' stems,
/// unless it has an image ending. Throws if a result would replace an input or another result.
std::vector<UpscaleJob> planUpscaling(const fs::path& input, const fs::path& output);

/// Returns false, having written nothing, if `keepGoing` said no.
bool runUpscaleJob(const Upscaler& upscaler, const UpscaleJob& job, int tile,
                   const std::function<bool()>& keepGoing);

}  // namespace sharpbox::sr
