#include "core/compute/cpu/pointwise.h"

namespace sharpbox::cpu {

using torch::Tensor;

void apply(const Pointwise& rule, const Tensor& source, const Tensor& target) {
    const Cut runs = runsOf(source);
    shareOut(runs.count(), [&, from = pixelsOf(source), to = pixelsOf(target)](Index run) {
        arithmetic().apply(rule, from, to, runs[run], source.size(1));
    });
}

Tensor differentiate(const Pointwise& rule, const Tensor& source, const PointwiseGradient& gradient,
                     bool needsSums) {
    const auto work = [&, from = pixelsOf(source)](Range pixels, float* sums) {
        PointwiseGradient own = gradient;
        own.sums = sums;
        arithmetic().differentiate(rule, from, own, pixels, source.size(1));
    };
    if (needsSums) return sumOverRuns(source, work);
    const Cut runs = runsOf(source);
    shareOut(runs.count(), [&](Index run) { work(runs[run], nullptr); });
    return {};
}

Tensor channelSumsOf(const Tensor& images) {
    // One channel would fill one lane.
    if (images.size(1) == 1) return images.sum().view(1);
    return differentiate({}, images, {pixelsOf(images)}, true)[0];
}

Tensor momentsOf(const Tensor& images) {
    const Cut runs = runsOf(images);
    const Index channels = images.size(1);
    std::vector<float> rows(runs.count() * 2 * channels);
    shareOut(runs.count(), 2 * channels, [&, from = pixelsOf(images)](Index run, float* scratch) {
        arithmetic().moments(from, runs[run], channels, scratch);
        std::copy_n(scratch, 2 * channels, &rows[run * 2 * channels]);
    });
    // In 64 bits, since the variance is a small difference of large sums.
    std::vector<double> sums(2 * channels);
    for (Index run = 0; run < runs.count(); ++run) {
        const auto count = static_cast<double>(runs[run].count);
        const float* own = &rows[run * 2 * channels];
        for (Index i = 0; i < channels; ++i) {
            sums[i] += count * own[i];
            sums[channels + i] += count * own[i] * own[i] + own[channels + i];
        }
    }
    Tensor moments = torch::empty({2, channels});
    float* results = floatsOf(moments);
    for (Index i = 0; i < channels; ++i) {
        const double mean = sums[i] / static_cast<double>(runs.total);
        results[i] = static_cast<float>(mean);
        results[channels + i] = static_cast<float>(
            std::max(sums[channels + i] / static_cast<double>(runs.total) - mean * mean, 0.0));
    }
    return moments;
}

}  // namespace sharpbox::cpu
