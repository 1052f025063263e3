#include "core/det/nn/model.h"

#include <algorithm>
#include <array>

#include "core/compute/memory.h"
#include "core/compute/placement.h"
#include "core/det/models/network_spec.h"

namespace sharpbox::det {

torch::Tensor normalised(const torch::Tensor& images, const Normalisation& rule) {
    // As whole rows, since three numbers at a time fill no vector.
    const auto row = [&](at::ArrayRef<double> values) {
        return perChannel(values, images.device())
            .expand({-1, -1, 1, images.size(3)})
            .contiguous(torch::MemoryFormat::ChannelsLast);
    };
    return (rule.isRgb ? images.flip(1) : images)
        .to(torch::kFloat32)
        .mul_(rule.scale)
        .sub_(row(rule.mean))
        .div_(row(rule.deviation));
}

Detector detectorOf(std::shared_ptr<DbNet> network, const Options& options, torch::Device device) {
    return {[network = std::move(network), rule = Normalisation::of(options, "Eval"),
             device](const cv::Mat& bgr) {
                const Evaluating inference(*network);
                const MemoryScope reuse(torch::kCPU);
                return toFloatImage(
                    network->probabilities(normalised(stackImages({bgr}).to(device), rule))[0]);
            },
            ResizeRule::of(options), PostProcess::of(options)};
}

LoadReport loadWeights(const Weights& weights, DbNet& network, bool isRgb) {
    LoadReport report = loadArrays(weights.arrays, tensorsOf(network));
    if (!weights.expectsRgb || report.matched == 0) return report;

    const torch::NoGradGuard noGradients;
    const auto parameters = network.named_parameters();
    if (const torch::Tensor* stem = parameters.find("backbone.conv._conv.weight");
        stem != nullptr && !isRgb)
        stem->copy_(stem->flip(1));
    // Paddle's shallow ResNets project in their first block, where timm's pass the input through.
    const std::string projection = "backbone.res2a.short._conv.weight";
    if (std::ranges::count(report.missing, projection) > 0 &&
        parameters[projection].size(0) == 64) {
        parameters[projection].copy_(torch::eye(64).view({64, 64, 1, 1}));
    }
    return report;
}

bool coversDetector(const LoadReport& report) {
    // A network that lacks parts of the file's, such as its attention blocks, would quietly compute
    // something else.
    const auto isSpare = [](const std::string& name) {
        return servesTraining(name) || name == "backbone.last_conv.weight" ||
               name.find("reparam_conv") != std::string::npos;
    };
    return std::ranges::all_of(report.missing, servesTraining) && report.misshapen.empty() &&
           std::ranges::all_of(report.unexpected, isSpare);
}

void failMismatch(const Weights& weights, const NetworkSpec& wanted, const LoadReport& report) {
    const std::optional<NetworkSpec> held = detectNetwork(weights.arrays);
    const bool isOther = held && describe(*held) != describe(wanted);
    throw Error(msg("Only %1 tensors of this file fit %2. The first difference is %3.",
                    report.matched, describe(wanted), report.firstMismatch()),
                {weights.file},
                isOther ? msg("The file holds %1. Make Architecture say so.", describe(*held))
                        : msg("Use weights of that network. This file's first tensor is %1.",
                              weights.arrays.front().name));
}

}  // namespace sharpbox::det
