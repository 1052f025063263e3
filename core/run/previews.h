#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <opencv2/core.hpp>

#include "core/base/message.h"
#include "core/base/paths.h"
#include "core/imaging/polygons.h"

namespace sharpbox {

struct Outline {
    std::string kind;  ///< Such as "found", "label" or "ignored".
    Polygon points;    ///< In pixels of the pane's image.
    std::string text;  ///< Is shown beside it, and is not stored with a run's previews.
};

struct PreviewPane {
    std::string role;  ///< Such as "input", "output" or "target".
    cv::Mat image;     ///< 8-bit BGR. Panes of one preview show the same area, at any resolution.
    std::vector<Outline> outlines;
    Message title;  ///< If it is empty, the role names the pane. It is not stored.
};

struct Preview {
    std::string name;
    std::vector<PreviewPane> panes;
};

/// What the model makes of the same few validation samples, at one step.
struct Previews {
    std::int64_t step = 0;
    std::vector<Preview> samples;
};

void writePreviews(const fs::path& runFolder, const Previews& previews);

/// Nothing if the run has none, or if they are still those of `knownStep`.
std::optional<Previews> readPreviews(const fs::path& runFolder, std::int64_t knownStep = -1);

}  // namespace sharpbox
