#pragma once

#include <string>
#include <utility>
#include <vector>

#include <opencv2/core.hpp>
#include <torch/torch.h>

#include "core/base/paths.h"
#include "core/compute/named_tensors.h"
#include "core/weights/named_array.h"

// The one place where tensors become files' arrays or images, and back.
namespace sharpbox {

/// The module's parameters and buffers themselves, not copies.
NamedTensors tensorsOf(const torch::nn::Module& module);

NamedArrays toArrays(const NamedTensors& tensors);
torch::Tensor toTensor(const NamedArray& array);

struct LoadReport {
    size_t matched = 0;
    std::vector<std::string> missing;     ///< In the network, but not in the file.
    std::vector<std::string> misshapen;   ///< In both, as "name (the file's shape ≠ ours)".
    std::vector<std::string> unexpected;  ///< In the file, but not in the network.

    bool isExact() const { return missing.empty() && misshapen.empty() && unexpected.empty(); }
    /// The first mismatch, to show as an example.
    std::string firstMismatch() const;
};

/// Copies each array into the tensor of the same name and shape.
LoadReport loadArrays(const NamedArrays& arrays, const NamedTensors& into);

/// Throws if weights that came from `file` hold an infinity or a NaN.
void requireFinite(const NamedTensors& tensors, const fs::path& file);

/// Images of one size and type as an NCHW tensor of that type, channels last in memory and in the
/// images' own order.
torch::Tensor stackImages(const std::vector<cv::Mat>& images);

/// A copy of a CHW tensor as a float image.
/// `isRgb` turns three channels into OpenCV's order in the same pass.
cv::Mat toFloatImage(const torch::Tensor& tensor, bool isRgb = false);

}  // namespace sharpbox
