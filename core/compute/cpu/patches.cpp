#include "core/compute/cpu/patches.h"

namespace sharpbox::cpu {

using torch::Tensor;

Patches::Patches(const Tensor& images, const Taps& taps, const Grid& places)
    : data_(images.data_ptr<float>()),
      size_(gridOf(images)),
      strides_{images.stride(0), images.stride(2), images.stride(3)},
      channels_(images.size(1)),
      taps_(taps),
      places_(places) {
    const bool isEachPixel = columns() == channels_ && taps.stride == 1 && taps.top == 0 &&
                             taps.left == 0 && rows() == pixelCountOf(images);
    if (isEachPixel && hasChannelsLast(images)) inPlace_ = pixelsOf(images);
}

/// Those for which some taps of one row all lie in the image.
Range Patches::placesInside(const Stretch& stretch, Range taps) const {
    const auto [first, count] = stretch.places;
    const Index y = taps_.top + stretch.line % places_.height * taps_.stride +
                    taps.first / taps_.columns * taps_.dilation;
    if (y < 0 || y >= size_.height) return {first, 0};
    const Index left = taps_.left + taps.first % taps_.columns * taps_.dilation;
    const Index begin = std::clamp(dividedUp(-left, taps_.stride), first, first + count);
    const Index room = size_.width - left - (taps.count - 1) * taps_.dilation;
    return {begin, std::clamp(dividedUp(room, taps_.stride), begin, first + count) - begin};
}

template <typename Work>
void Patches::forRun(const Stretch& stretch, Range taps, Range places, bool isInside,
                     const Work& work) const {
    const auto& [line, all, columns, block] = stretch;
    const Index first = std::max(taps.first * channels_, columns.first);
    const Index length =
        std::min((taps.first + taps.count) * channels_, columns.first + columns.count) - first;
    if (places.count <= 0 || length <= 0) return;
    const Index y = taps_.top + line % places_.height * taps_.stride +
                    taps.first / taps_.columns * taps_.dilation;
    const Index x =
        taps_.left + places.first * taps_.stride + taps.first % taps_.columns * taps_.dilation;
    const Index offset = line / places_.height * strides_.images + y * strides_.height +
                         x * strides_.width + first - taps.first * channels_;
    work(isInside ? Pixels{data_ + offset, taps_.stride * strides_.width} : Pixels(),
         Pixels{block.data + (places.first - all.first) * block.stride + first - columns.first,
                block.stride},
         places.count, length);
}

/// Calls `work` with some pixels (empty outside the image), their place in the block, their number,
/// and the length of each.
template <typename Work>
void Patches::forEachRun(Range rows, Range columns, Pixels block, const Work& work) const {
    const Index width = taps_.dilation == 1 && strides_.width == channels_ ? taps_.columns : 1;
    for (Index row = 0; row < rows.count;) {
        const Index x = (rows.first + row) % places_.width;
        const Index end = std::min(places_.width, x + rows.count - row);
        const Stretch stretch{(rows.first + row) / places_.width,
                              {x, end - x},
                              columns,
                              {block.data + row * block.stride, block.stride}};
        for (Index first = columns.first / channels_ / width * width;
             first * channels_ < columns.first + columns.count; first += width) {
            // Adjacent taps go together, except at the image's edges.
            const Range middle = placesInside(stretch, {first, width});
            const Index after = middle.first + middle.count;
            forRun(stretch, {first, width}, middle, true, work);
            for (Index tap = first; tap < first + width && middle.count < end - x; ++tap) {
                const Range inside = placesInside(stretch, {tap, 1});
                const auto single = [&](Index place) {
                    forRun(stretch, {tap, 1}, {place, 1},
                           place >= inside.first && place < inside.first + inside.count, work);
                };
                for (Index place = x; place < middle.first; ++place) single(place);
                for (Index place = after; place < end; ++place) single(place);
            }
        }
        row += end - x;
    }
}

void Patches::read(Range rows, Range columns, Pixels block) const {
    forEachRun(rows, columns, block, [](Pixels pixels, Pixels place, Index count, Index length) {
        if (pixels.data == nullptr) {
            std::fill_n(place.data, length, 0.0F);
        } else {
            arithmetic().apply({}, pixels, place, {0, count}, length);
        }
    });
}

void Patches::write(Range rows, Range columns, Pixels block) const {
    forEachRun(rows, columns, block, [](Pixels pixels, Pixels place, Index count, Index length) {
        if (pixels.data != nullptr) arithmetic().apply({}, place, pixels, {0, count}, length);
    });
}

}  // namespace sharpbox::cpu
