#pragma once

#include "core/compute/cpu/images.h"

// Matrix products on all threads. BLAS would need the patches of a whole batch copied out first,
// and MKL is slow on AMD's processors.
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

/// target = source x weights, which may have any strides. Only a target that lies in place can have
/// more than the bias for a finish.
void multiply(const Patches& source, const torch::Tensor& weights, const Finish& finish,
              const Patches& target);

/// The transpose of `left`, times `right`.
torch::Tensor sumOfProducts(const Patches& left, const Patches& right);

}  // namespace sharpbox::cpu
