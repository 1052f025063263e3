#pragma once

#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/paths.h"
#include "core/det/label_line.h"

namespace sharpbox::det {

struct LabelledImage {
    fs::path file;
    std::vector<Box> boxes;  ///< None makes it a negative.
};

struct LabelFile {
    std::vector<LabelledImage> images;  ///< Of the lines without errors.
    Problems problems;
};

/// Reads every line, and finds its image: under `dataFolder` (which may be empty), beside the file,
/// in the folder above, and failing those by the last parts of its path.
LabelFile readLabelFile(const fs::path& file, const fs::path& dataFolder,
                        const std::string& delimiter = "\t");

}  // namespace sharpbox::det
