#include "core/det/detections_file.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/det/label_line.h"

namespace sharpbox::det {

std::string detectionsLine(const fs::path& image, const std::vector<Detection>& boxes) {
    LabelLine line{toUserPath(image, image.parent_path().parent_path())};
    for (const Detection& found : boxes) line.boxes.push_back({found.points});
    return formatLabelLine(line);
}

void protectLabels(const fs::path& file) {
    if (!isFile(file)) return;
    // Detections have no text, so a file with any was made by a person, or is something else.
    const auto isDisposable = [](const std::string& line) {
        try {
            return trim(line).empty() ||
                   std::ranges::all_of(parseLabelLine(line).boxes, &std::string::empty, &Box::text);
        } catch (const Error&) {
            return false;
        }
    };
    if (!std::ranges::all_of(split(readFile(file), '\n'), isDisposable))
        throw Error(msg("This file holds more than earlier detections, and would be lost."), {file},
                    msg("Name another file, or delete it first."));
}

}  // namespace sharpbox::det
