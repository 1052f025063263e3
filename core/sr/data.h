#pragma once

#include <string>
#include <vector>

#include "core/config/options.h"
#include "core/sr/pairs.h"

namespace sharpbox::sr {

struct ValidationSet {
    std::string name;
    std::vector<PairFiles> pairs;
};

struct Data {
    std::vector<PairFiles> training;
    std::vector<ValidationSet> validation;  ///< Never empty.
    Problems messages;
};

/// Lists a config's images and checks their sizes. Images that are unreadable or smaller than
/// needed are left out with a warning; pairs that do not match are an error.
Data findData(const Options& options, int smallestValidationSide);

}  // namespace sharpbox::sr
