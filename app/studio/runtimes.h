#pragma once

#include "core/det/nn/model_file.h"
#include "core/sr/nn/model_file.h"
#include "ui/runtimes.h"

namespace sharpbox {

inline ui::Runtimes allRuntimes() {
    return {det::openModel, det::exportModel,
            [](const fs::path& file) { return sr::openModel(file, "auto"); }, sr::exportModel};
}

}  // namespace sharpbox
