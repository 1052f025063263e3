#include "core/sr/patches.h"

#include "core/base/random.h"
#include "core/imaging/bicubic.h"
#include "core/imaging/tiling.h"

namespace sharpbox::sr {

PatchSource::PatchSource(std::vector<PairFiles> pairs, const Options& options)
    : pairs_(std::move(pairs)),
      seed_(options.integer("manual_seed")),
      enlargeRatio_(options.integer("datasets.train.dataset_enlarge_ratio")),
      scale_(options.smallInteger("scale")),
      smallSide_(options.smallInteger("datasets.train.gt_size") / scale_),
      mirrors_(options.flag("datasets.train.use_hflip")),
      rotates_(options.flag("datasets.train.use_rot")) {}

Sample PatchSource::sample(std::uint64_t epoch, std::uint64_t index) const {
    const PairFiles& pair = pairs_[index % pairs_.size()];
    const cv::Mat sharp = cropToMultiple(cache_.read(pair.sharp), scale_);
    const cv::Size room = sharp.size() / scale_ - cv::Size(smallSide_, smallSide_);
    if (room.width < 0 || room.height < 0) {
        throw Error(msg("The image has become smaller than the crop."), {pair.sharp},
                    msg("Restore it."));
    }
    RandomStream random({seed_, RandomStream::key("patch"), epoch, index});
    const cv::Rect inSmall{random.integer(0, room.width), random.integer(0, room.height),
                           smallSide_, smallSide_};

    Sample sample = {{}, sharp(scaled(inSmall, scale_)).clone()};
    if (pair.partner.empty()) {
        sample[0] = resizeBicubic(sharp, 1.0 / scale_, inSmall);
    } else {
        const cv::Mat small = cache_.read(pair.partner);
        requireScale(pair, sharp.size(), small.size(), scale_, 0);
        sample[0] = small(inSmall).clone();
    }
    const bool mirror = random.chance(0.5) && mirrors_;
    const bool flip = random.chance(0.5) && rotates_;
    const bool transpose = random.chance(0.5) && rotates_;
    for (cv::Mat& image : sample) {
        if (mirror) cv::flip(image, image, 1);
        if (flip) cv::flip(image, image, 0);
        if (transpose) cv::transpose(image, image);
    }
    return sample;
}

}  // namespace sharpbox::sr
