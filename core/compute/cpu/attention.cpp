#include "core/compute/cpu/attention.h"

#include "core/compute/cpu/images.h"
#include "core/compute/custom_gradient.h"

namespace sharpbox::cpu {
namespace {

using torch::Tensor;

/// The work of one part: a piece is one head in a few windows.
class Windows {
public:
    Windows(const Tensor& source, const WindowHeads& part, Range channels, bool isShifted)
        : source_(source),
          grid_(gridOf(source)),
          rows_(part.window.rows),
          columns_(part.window.columns),
          tokens_(rows_ * columns_),
          padded_(dividedUp(tokens_, kQueryBlock) * kQueryBlock),
          heads_(part.bias.size(0)),
          channels_(channels),
          isShifted_(isShifted),
          slabs_(evenCut(pixelCountOf(source) / tokens_,
                         std::max<Index>(8, pixelCountOf(source) / tokens_ / 32))),
          bias_(torch::constant_pad_nd(part.bias.detach(), {0, 0, 0, padded_ - tokens_})
                    .view({heads_, -1, kQueryBlock, tokens_})
                    .transpose(2, 3)
                    .contiguous()) {
        TORCH_CHECK(grid_.height % rows_ == 0 && grid_.width % columns_ == 0 &&
                        channels.count % heads_ == 0,
                    "These windows do not fit");
    }

    void attend(const Tensor& result) const {
        const Pixels target = pixelsOf(result);
        forEach([&](HeadWindow window, Index channel, Index /*piece*/, float* scratch) {
            window.result = {target.data + channel, target.stride};
            arithmetic().attend(window, scratch);
        });
    }

    /// Fills its channels of `gradients`, and returns the gradient of the bias.
    Tensor differentiate(const Tensor& change, const Tensor& gradients) const {
        const Pixels from = pixelsOf(change);
        const Pixels to = pixelsOf(gradients);
        const Tensor sums =
            torch::zeros({heads_, slabs_.count(), padded_ / kQueryBlock, tokens_, kQueryBlock});
        forEach([&, data = floatsOf(sums)](const HeadWindow& window, Index channel, Index piece,
                                           float* scratch) {
            arithmetic().attendGradient(window, {from.data + channel, from.stride},
                                        {to.data + channel, to.stride},
                                        data + piece * padded_ * tokens_, scratch);
        });
        return sums.sum(1).transpose(2, 3).flatten(1, 2).narrow(1, 0, tokens_);
    }

private:
    /// Returns whether the roll has brought pixels from the other side into it.
    bool locate(Index window, std::vector<Index>& pixels, std::vector<float>& regions) const {
        const Index across = grid_.width / columns_;
        const Index down = grid_.height / rows_;
        const Index top = window / across % down * rows_ + (isShifted_ ? rows_ / 2 : 0);
        const Index left = window % across * columns_ + (isShifted_ ? columns_ / 2 : 0);
        const Index image = window / across / down;
        Index token = 0;
        for (Index y = top; y < top + rows_; ++y) {
            for (Index x = left; x < left + columns_; ++x, ++token) {
                const Index below = y >= grid_.height ? 1 : 0;
                const Index beyond = x >= grid_.width ? 1 : 0;
                pixels[token] = ((image - below) * grid_.height + y - beyond) * grid_.width + x;
                regions[token] = static_cast<float>(2 * below + beyond);
            }
        }
        return regions[tokens_ - 1] > 0;
    }

    void forEach(
        const std::function<void(HeadWindow, Index channel, Index piece, float*)>& work) const {
        const Index depth = channels_.count / heads_;
        const Index width = dividedUp(depth, 32) * 32;
        const Pixels source = pixelsOf(source_);
        const Index third = source_.size(1) / 3;
        const float* bias = floatsOf(bias_);
        shareOut(heads_ * slabs_.count(), padded_ * (6 * width + 64) + 32 * width,
                 [&](Index piece, float* scratch) {
                     const Index head = piece / slabs_.count();
                     const Index channel = channels_.first + head * depth;
                     std::vector<Index> pixels(tokens_);
                     std::vector<float> regions(padded_);
                     const auto [first, count] = slabs_[piece % slabs_.count()];
                     for (Index window = first; window < first + count; ++window) {
                         const bool isMixed = locate(window, pixels, regions);
                         work({tokens_,
                               depth,
                               pixels.data(),
                               isMixed ? regions.data() : nullptr,
                               {source.data + channel, source.stride},
                               third,
                               bias + head * padded_ * tokens_},
                              channel, piece, scratch);
                     }
                 });
    }

    Tensor source_;
    Grid grid_;
    Index rows_;
    Index columns_;
    Index tokens_;
    Index padded_;
    Index heads_;
    Range channels_;
    bool isShifted_;
    Cut slabs_;
    Tensor bias_;
};

}  // namespace

Tensor attendInWindows(const Tensor& images, const std::vector<WindowHeads>& parts,
                       bool isShifted) {
    const Tensor source = channelsLast(images);
    const Index channels = source.size(1) / 3;
    const Index share = channels / std::ssize(parts);
    Tensors inputs = {images};
    std::vector<Windows> all;
    for (const WindowHeads& part : parts) {
        inputs.push_back(part.bias);
        all.emplace_back(source, part, Range{std::ssize(all) * share, share}, isShifted);
    }
    return withGradient(
        inputs,
        [&] {
            Tensor result = imagesLike(source, channels);
            for (const Windows& part : all) part.attend(result);
            return result;
        },
        [all, channels](const Tensor& gradient) {
            const Tensor change = channelsLast(gradient);
            Tensors gradients = {imagesLike(change, 3 * channels)};
            for (const Windows& part : all)
                gradients.push_back(part.differentiate(change, gradients[0]));
            return gradients;
        });
}

}  // namespace sharpbox::cpu
