#pragma once

#include "core/compute/cpu/images.h"

namespace sharpbox::cpu {

/// A matrix that is never made whole: a row for each place of a grid, with the pixels under its
/// taps side by side.
class Patches {
public:
    /// Their channels are last, and their other axes may have any stride.
    explicit Patches(const torch::Tensor& images) : Patches(images, {}, gridOf(images)) {}
    Patches(const torch::Tensor& images, const Taps& taps, const Grid& places);

    Index rows() const { return places_.images * places_.height * places_.width; }
    Index columns() const { return taps_.rows * taps_.columns * channels_; }
    /// The matrix itself if it lies in memory as one, and otherwise empty.
    Pixels inPlace() const { return inPlace_; }

    void read(Range rows, Range columns, Pixels block) const;
    /// The taps must not overlap.
    void write(Range rows, Range columns, Pixels block) const;

private:
    /// Some places of one row of the grid, and the part of the matrix that is wanted of them.
    struct Stretch {
        Index line = 0;
        Range places;
        Range columns;
        Pixels block;
    };

    Range placesInside(const Stretch& stretch, Range taps) const;
    template <typename Work>
    void forRun(const Stretch& stretch, Range taps, Range places, bool isInside,
                const Work& work) const;
    template <typename Work>
    void forEachRun(Range rows, Range columns, Pixels block, const Work& work) const;

    float* data_;
    Grid size_;
    Grid strides_;
    Index channels_;
    Taps taps_;
    Grid places_;
    Pixels inPlace_;
};

}  // namespace sharpbox::cpu
