#pragma once

#include "core/compute/build_facts.h"
#include "core/det/nn/model_file.h"
#include "core/engine/benchmark.h"
#include "core/sr/nn/model_file.h"
#include "ui/runtimes.h"

namespace sharpbox {

inline ui::Runtimes allRuntimes() {
    return {det::openModel,
            det::exportModel,
            [](const fs::path& file) { return sr::openModel(file, "auto"); },
            sr::exportModel,
            probeBuild,
            runBenchmarks};
}

}  // namespace sharpbox
