#pragma once

#include <string>
#include <vector>

#include "core/config/options.h"
#include "core/det/label_file.h"

namespace sharpbox::det {

using Images = std::vector<LabelledImage>;

/// The images of one label file, and the share of them that an epoch draws.
struct TrainingPart {
    Images images;
    double ratio = 1;
};

struct Data {
    std::vector<TrainingPart> training;
    Images validation;  ///< Never empty.
    std::string validationName;
    Problems messages;
};

/// Reads all of a config's label files. Throws with their errors, if they have any.
Data readData(const Options& options);

/// Every image of `files` once, found as the section `dataset` says. Throws if they have errors.
Images readForScoring(const std::vector<fs::path>& files, const Options& options,
                      const std::string& dataset, Problems& messages);

}  // namespace sharpbox::det
