#pragma once

#include <functional>

#include "core/det/detector.h"

namespace sharpbox::ui {

/// What the window needs LibTorch for. The program hands these in, so that `ui` never includes it.
struct Runtimes {
    det::DetectorOpener openDetector;
    std::function<double(const fs::path& model, const Options& options, const fs::path& output)>
        exportDetector;
};

}  // namespace sharpbox::ui
