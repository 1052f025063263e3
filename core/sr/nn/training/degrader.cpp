#include "core/sr/nn/training/degrader.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/engine/device.h"
#include "core/imaging/image_file.h"
#include "core/imaging/tiling.h"
#include "core/sr/nn/losses/colour_spaces.h"
#include "core/sr/nn/training/filters.h"

namespace sharpbox::sr {
namespace {

using torch::Tensor;

Tensor inEightBits(const Tensor& images) {
    return (images * 255).round().clamp(0, 255) / 255;
}

Tensor cropped(const Tensor& images, const cv::Rect& place) {
    return images.narrow(2, place.y, place.height).narrow(3, place.x, place.width);
}

/// The steps, each of which replaces the batch.
class Pipeline {
public:
    Pipeline(Tensor images, RandomStream& random, std::vector<DegradationStage>* stages)
        : images_(std::move(images)),
          random_(&random),
          stages_(stages),
          noise_(seededGenerator(images_.device(), random.next())) {}

    const Tensor& images() const { return images_; }

    /// One with no chance of its own is always taken, and draws nothing.
    bool takes(const std::optional<double>& chance) const {
        return !chance || random_->chance(*chance);
    }

    void sharpen(int side) { advance(sharpened(images_, side), msg("Sharpened"), {}); }

    void thickenLines() {
        advance(torch::lerp(images_, -torch::max_pool2d(-images_, 3, 1, 1), 0.25),
                msg("Thick lines"), {});
    }

    void filter(const Message& title, const std::function<Kernel()>& drawKernel) {
        std::vector<Kernel> kernels(images_.size(0));
        std::ranges::generate(kernels, drawKernel);
        int side = 1;
        for (const Kernel& kernel : kernels) side = std::max(side, kernel.weights.rows);
        std::vector<cv::Mat> padded;
        for (const Kernel& kernel : kernels) {
            padded.push_back(cv::Mat::zeros(side, side, CV_32F));
            kernel.weights.copyTo(padded.back()(centreOf({side, side}, kernel.weights.rows)));
        }
        advance(filtered(images_, upload(stackImages(padded).squeeze(1), images_.device())), title,
                kernels[0].description);
    }

    void resize(double side, const Resizing& how) {
        const std::int64_t whole = std::max<std::int64_t>(1, static_cast<std::int64_t>(side));
        if (!how.modes.empty()) {
            const std::string& mode = how.modes[drawWeighted(how.chances, *random_)];
            return advance(sr::resized(images_, whole, mode), msg("Resized"),
                           msg("%1, to %2", mode, whole));
        }
        const std::array size = {whole, whole};
        const int mode = random_->integer(0, 2);
        Tensor resized;
        if (mode == 0) resized = torch::adaptive_avg_pool2d(images_, size);
        if (mode == 1) resized = torch::upsample_bilinear2d(images_, size, false);
        if (mode == 2) resized = torch::upsample_bicubic2d(images_, size, false);
        advance(resized, msg("Resized"),
                msg("%1, to %2", std::array{"area", "bilinear", "bicubic"}[mode], whole));
    }

    void addNoise(const DegradationRound& round) {
        const bool isGaussian = random_->chance(round.gaussianChance);
        // traiNNer-redux's defaults have none, and drawing it is slow.
        if (!round.resizing.modes.empty() &&
            round.gaussianSigma.high + round.poissonScale.high == 0)
            return;
        const std::vector<double> strengths = drawEach(
            [&] { return (isGaussian ? round.gaussianSigma : round.poissonScale).draw(*random_); });
        const std::vector<double> areGrey =
            drawEach([&] { return random_->chance(round.greyNoiseChance) ? 1 : 0; });
        const auto noiseFor = [&](const Tensor& like) {
            return isGaussian ? torch::randn(like.sizes(), noise_, like.options()) / 255
                              : shotNoise(like);
        };
        const Tensor colour = noiseFor(images_);
        const Tensor noise =
            torch::where(perImage(areGrey) > 0, noiseFor(brightnessOf(images_)), colour);
        advance(
            (images_ + noise * perImage(strengths)).clamp(0, 1), msg("Noise"),
            msg("%1 %2, %3", isGaussian ? "Gaussian" : "Poisson",
                std::round(strengths[0] * 10) / 10, areGrey[0] > 0 ? msg("grey") : msg("colour")));
    }

    void compress(const DegradationRound& round) {
        if (!takes(round.jpegChance)) return;
        const std::vector<double> qualities =
            drawEach([&] { return round.jpegQuality.draw(*random_); });
        advance(jpegCompressed(images_, perImage(qualities).flatten()), msg("JPEG"),
                msg("quality %1", std::lround(qualities[0])));
    }

    /// On the host, where the encoders are. The images are small by now.
    void storeAsVideo(const VideoDegradation& video) {
        const Tensor bgr = asRgb(images_).flip(1).cpu();
        std::vector<cv::Mat> frames;
        std::vector<Message> draws;
        for (const Tensor& image : bgr.unbind()) {
            cv::Mat frame = toBytes(toFloatImage(image));
            draws.push_back(video.apply(frame, *random_));
            frames.push_back(toUnitFloats(frame));
        }
        const Tensor rgb = upload(stackImages(frames), images_.device()).flip(1);
        advance(images_.size(1) == 1 ? brightnessOf(rgb) : rgb, msg("Video"), draws.front());
    }

private:
    void advance(Tensor images, Message title, Message draw) {
        images_ = std::move(images);
        if (stages_ != nullptr) stages_->push_back({std::move(title), std::move(draw), images_});
    }

    std::vector<double> drawEach(const std::function<double()>& draw) const {
        std::vector<double> values(images_.size(0));
        std::ranges::generate(values, draw);
        return values;
    }

    Tensor perImage(const std::vector<double>& values) const {
        return upload(torch::tensor(values, torch::kFloat32), images_.device()).view({-1, 1, 1, 1});
    }

    /// White stands for as many photons as the image has levels, rounded up to a power of two.
    Tensor shotNoise(const Tensor& images) const {
        const Tensor clean = inEightBits(images);
        const Tensor isUsed =
            torch::zeros({images.size(0), 256}, images.options())
                .scatter_(1, (clean * 255).round().to(torch::kInt64).flatten(1), 1);
        const Tensor photons = isUsed.sum(1).log2().ceil().exp2().view({-1, 1, 1, 1});
        return torch::poisson(clean * photons, noise_) / photons - clean;
    }

    Tensor images_;
    RandomStream* random_;
    std::vector<DegradationStage>* stages_;
    torch::Generator noise_;
};

}  // namespace

Degraded degrade(const Tensor& hr, bool sharpensFirst, const Degradation& settings,
                 RandomStream random, std::vector<DegradationStage>* stages) {
    const torch::NoGradGuard noGradients;
    const int side = static_cast<int>(hr.size(3));
    const int smallSide = side / settings.scale;
    Pipeline pipeline(hr.contiguous(), random, stages);
    if (sharpensFirst) pipeline.sharpen(51);
    if (const auto& sides = settings.sharpeningSides)
        pipeline.sharpen(
            static_cast<int>(sides->low + (sides->high + 1 - sides->low) * random.uniform(0, 1)) |
            1);
    if (settings.thickLinesChance > 0 && random.chance(settings.thickLinesChance))
        pipeline.thickenLines();
    for (const DegradationRound& round : settings.rounds) {
        const bool isFirst = &round == settings.rounds.data();
        if (pipeline.takes(round.blurChance))
            pipeline.filter(msg("Blurred"), [&] { return round.drawKernel(random); });
        // Where traiNNer-redux keeps the size, it does not shrink to the LR's either.
        if (const double factor = round.drawFactor(random);
            factor != 1 || round.resizing.modes.empty())
            pipeline.resize((isFirst ? side : smallSide) * factor, round.resizing);
        pipeline.addNoise(round);
        if (isFirst) pipeline.compress(round);
    }
    const bool compressesLast = random.chance(0.5);
    if (!compressesLast) pipeline.compress(settings.rounds[1]);
    pipeline.resize(smallSide, settings.finalResizing);
    pipeline.filter(msg("Ringing"), [&] { return settings.drawFinalKernel(random); });
    if (compressesLast) pipeline.compress(settings.rounds[1]);
    if (settings.video.chance > 0) pipeline.storeAsVideo(settings.video);

    const int crop = settings.cropSide / settings.scale;
    const cv::Rect inLr{random.integer(0, smallSide - crop), random.integer(0, smallSide - crop),
                        crop, crop};
    const cv::Rect inHr = scaled(inLr, settings.scale);
    return {{inEightBits(cropped(pipeline.images(), inLr)), cropped(hr, inHr)}, inHr};
}

PairPool::PairPool(std::int64_t size, int channels, const Degradation& settings,
                   torch::Device device) {
    const auto images = [&](int side) {
        return torch::zeros({size, channels, side, side}, device);
    };
    held_ = {images(settings.cropSide / settings.scale), images(settings.cropSide)};
}

TensorPair PairPool::exchange(const TensorPair& batch, RandomStream random) {
    // All the memory is taken before the pool changes.
    const TensorPair arriving{upload(batch.lr, held_.lr.device()),
                              upload(batch.hr, held_.hr.device())};
    TensorPair result{arriving.lr.clone(), arriving.hr.clone()};
    const auto filled = count_.item<std::int64_t>();
    std::vector<std::int64_t> slots(held_.lr.size(0));
    std::iota(slots.begin(), slots.end(), 0);
    const bool isFull = filled == std::ssize(slots);
    if (isFull) random.shuffle(slots);
    const std::int64_t first = isFull ? 0 : filled;
    const std::int64_t count = std::min(batch.lr.size(0), std::ssize(slots) - first);
    for (std::int64_t i = 0; i < count; ++i) {
        for (const auto side : {&TensorPair::lr, &TensorPair::hr}) {
            const Tensor slot = (held_.*side)[slots[first + i]];
            if (isFull) (result.*side)[i].copy_(slot);
            slot.copy_((arriving.*side)[i]);
        }
    }
    if (!isFull) count_ += count;
    return result;
}

NamedTensors PairPool::state() const {
    return {{"small", held_.lr}, {"sharp", held_.hr}, {"count", count_}};
}

}  // namespace sharpbox::sr
