#pragma once

#include "core/det/nn/model_file.h"
#include "ui/runtimes.h"

namespace sharpbox {

inline ui::Runtimes allRuntimes() {
    return {det::openModel, det::exportModel};
}

}  // namespace sharpbox
