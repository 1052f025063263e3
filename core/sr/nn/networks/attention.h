// Attention for images. Tokens are NHWC, and sequences are [count][length][channels].
#pragma once

#include <array>

#include "core/compute/cpu/attention.h"
#include "vector"

namespace sharpbox::sr {

using cpu::Window;
using cpu::WindowHeads;

/// A sequence for each window. The tokens' sides must divide.
torch::Tensor partitionWindows(const torch::Tensor& tokens, Window window);
/// The opposite, for tokens of the height and width of `like`.
torch::Tensor mergeWindows(const torch::Tensor& sequences, Window window,
                           const torch::Tensor& like);

/// For each pair of a window's pixels, the number of the offset between them.
torch::Tensor relativePositionIndex(Window window, torch::Device device);
/// From a value for each offset and head, to [heads][pixels][pixels].
torch::Tensor relativePositionBias(const torch::Tensor& table, Window window);

/// For tokens that were rolled by half a window: -100 between pixels that only the roll brought
/// together, and otherwise 0. It is [windows][pixels][pixels].
torch::Tensor shiftMask(const torch::Tensor& tokens, Window window);

using Qkv = std::array<torch::Tensor, 3>;

/// The three thirds of the last axis.
Qkv splitQkv(const torch::Tensor& joined);

/// Between the places of each sequence. `bias` and `mask` may be undefined.
torch::Tensor selfAttention(const Qkv& sequences, int heads, const torch::Tensor& bias,
                            const torch::Tensor& mask = {});

/// The same within the windows of tokens, which have queries, keys and values side by side. Each of
/// those is shared evenly between `parts`. Shifted windows lie half a window further on (Liu et al.
/// 2021).
torch::Tensor windowAttention(const torch::Tensor& tokens, const std::vector<WindowHeads>& parts,
                              bool isShifted);

/// Between the channels of each sequence (Zamir et al. 2022). `temperature` is [heads][1][1].
torch::Tensor channelAttention(const Qkv& sequences, const torch::Tensor& temperature);

}  // namespace sharpbox::sr
