#include "core/det/nn/losses/losses.h"

#include "core/compute/focal_dice.h"

namespace sharpbox::det {
namespace {

using torch::Tensor;

constexpr double kEpsilon = 1e-6;

Tensor diceOfSums(const Tensor& shared, const Tensor& predicted, const Tensor& positive) {
    return 1 - 2 * shared / (predicted + positive.sum() + kEpsilon);
}

Tensor dice(const Tensor& predicted, const Tensor& positive, const Tensor& mask) {
    return diceOfSums((predicted * positive).sum(), (predicted * mask).sum(), positive);
}

Tensor maskedMean(const Tensor& values, const Tensor& mask) {
    return (values * mask).sum() / (mask.sum() + kEpsilon);
}

/// The mean over all text pixels and the hardest background pixels.
Tensor minedMean(const Tensor& losses, const Tensor& positive, const Tensor& mask, double ratio) {
    const Tensor negative = mask - positive;
    const Tensor positives = positive.sum(torch::kFloat64);
    const Tensor negatives = negative.sum(torch::kFloat64);
    // PaddleOCR's loss is 0 for a batch with no text, which would teach nothing about false alarms.
    const Tensor hardest =
        torch::where(positives > 0, torch::minimum(negatives, positives * ratio), negatives)
            .floor();
    const Tensor candidates = (losses * negative).flatten();
    // Choosing is quicker than sorting, but needs the count on the host, which a card would wait
    // for.
    const Tensor hardLosses =
        losses.is_cpu() ? std::get<0>(candidates.topk(hardest.item<std::int64_t>(), 0, true, false))
                        : std::get<0>(candidates.sort(0, true)) *
                              (torch::arange(candidates.size(0), hardest.options()) < hardest);
    return ((losses * positive).sum() + hardLosses.sum()) /
           (positives + hardest + kEpsilon).to(losses.scalar_type());
}

}  // namespace

DbLoss DbLoss::of(const Options& options) {
    const std::string name = options.text("Loss.main_loss_type");
    const Main other = name == "BCELoss" ? Main::CrossEntropy : Main::Dice;
    return {name == "DiceFocalLoss" ? Main::DiceFocal : other,
            options.flag("Loss.balance_loss"),
            options.real("Loss.ohem_ratio"),
            options.real("Loss.alpha"),
            options.real("Loss.beta"),
            options.real("Architecture.Head.k"),
            options.real("Loss.dice_weight"),
            options.real("Loss.focal_weight"),
            options.real("Loss.focal_alpha"),
            options.real("Loss.focal_gamma")};
}

Tensor DbLoss::Parts::total() const {
    const Tensor sum = text + threshold + binary;
    return cbn.defined() ? sum + cbn : sum;
}

Tensor DbLoss::mainLoss(const Tensor& logits, const Tensor& positive, const Tensor& mask) const {
    if (main == Main::CrossEntropy) {
        const Tensor each =
            torch::binary_cross_entropy_with_logits(logits, positive, {}, {}, at::Reduction::None);
        return minesNegatives ? minedMean(each, positive, mask, negativeRatio)
                              : maskedMean(each, mask);
    }
    // Dice is one number for the batch, so mining has nothing to choose from.
    if (main == Main::Dice) {
        const Tensor overlap = dice(logits.sigmoid(), positive, mask);
        return minesNegatives ? overlap * (positive.sum() > 0) : overlap;
    }
    const Tensors sums =
        focalDiceSums(logits, positive, mask, focalAlpha, focalGamma, kEpsilon).unbind();
    return diceWeight * diceOfSums(sums[0], sums[1], positive) +
           focalWeight * sums[2] / (mask.sum() + kEpsilon);
}

DbTargets::DbTargets(const Tensor& planes)
    : threshold(planes.narrow(1, 0, 1).contiguous()),
      thresholdMask(planes.narrow(1, 1, 1).contiguous()),
      mask(planes.narrow(1, 3, 1).contiguous()),
      positive(planes.narrow(1, 2, 1).contiguous() * mask) {}

DbLoss::Parts DbLoss::operator()(const DbMaps& maps, const DbTargets& targets) const {
    const auto& [wantedThreshold, thresholdMask, mask, positive] = targets;
    const Tensor threshold = maps.threshold.sigmoid();
    const Tensor binary = steepness * (maps.text.sigmoid() - threshold);
    const bool isRefined = maps.refinedText.defined();
    return {textWeight * mainLoss(isRefined ? maps.refinedText : maps.text, positive, mask),
            thresholdWeight * maskedMean((threshold - wantedThreshold).abs(), thresholdMask),
            main == Main::DiceFocal ? mainLoss(binary, positive, mask)
                                    : dice(binary.sigmoid(), positive, mask),
            isRefined ? mainLoss(binary, positive, mask) : Tensor()};
}

}  // namespace sharpbox::det
