#pragma once

#include "core/config/options.h"
#include "core/det/nn/networks/parts.h"

namespace sharpbox::det {

/// What the maps are held against, each as one dense channel.
struct DbTargets {
    /// `planes` is N4HW: the threshold map, its mask, the shrunk text map, and its mask.
    DbTargets(const torch::Tensor& planes);

    torch::Tensor threshold;
    torch::Tensor thresholdMask;
    torch::Tensor mask;
    torch::Tensor positive;  ///< Text that the mask leaves.
};

/// PaddleOCR's DBLoss. Sums run over the whole batch.
struct DbLoss {
    enum class Main : std::uint8_t { Dice, CrossEntropy, DiceFocal };

    Main main = Main::Dice;  ///< For the text map.
    bool minesNegatives = true;
    double negativeRatio = 3;
    double textWeight = 5;
    double thresholdWeight = 10;
    double steepness = 50;
    // For DiceFocal.
    double diceWeight = 1;
    double focalWeight = 1;
    double focalAlpha = 0.25;
    double focalGamma = 2;

    static DbLoss of(const Options& options);

    /// Each with its weight.
    struct Parts {
        torch::Tensor text;
        torch::Tensor threshold;
        torch::Tensor binary;
        torch::Tensor cbn;  ///< Only with a refined map: the main loss, on the binary map.

        torch::Tensor total() const;
    };

    Parts operator()(const DbMaps& maps, const DbTargets& targets) const;

private:
    torch::Tensor mainLoss(const torch::Tensor& logits, const torch::Tensor& positive,
                           const torch::Tensor& mask) const;
};

}  // namespace sharpbox::det
