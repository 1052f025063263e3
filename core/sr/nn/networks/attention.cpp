#include "core/sr/nn/networks/attention.h"

#include "core/compute/any_size.h"
#include "core/compute/channels.h"
#include "core/compute/cpu/images.h"
#include "core/sr/nn/networks/layers.h"

namespace sharpbox::sr {
namespace {

using torch::Tensor;

/// [count][length][heads][channels of one].
Tensor inHeads(const Tensor& sequences, std::int64_t heads) {
    return sequences.reshape({-1, sequences.size(1), heads, sequences.size(2) / heads});
}

Tensor plainWindowAttention(Tensor tokens, const WindowHeads& heads, bool isShifted) {
    const auto& [window, bias] = heads;
    const std::int64_t down = window.rows / 2;
    const std::int64_t across = window.columns / 2;
    if (isShifted) tokens = tokens.roll({-down, -across}, {1, 2});
    const Tensor attended =
        selfAttention(splitQkv(partitionWindows(tokens, window)), static_cast<int>(bias.size(0)),
                      bias, isShifted ? shiftMask(tokens, window) : Tensor());
    const Tensor merged = mergeWindows(attended, window, tokens);
    return isShifted ? merged.roll({down, across}, {1, 2}) : merged;
}

}  // namespace

Tensor partitionWindows(const Tensor& tokens, Window window) {
    const auto [rows, columns] = window;
    return tokens.reshape({-1, rows, tokens.size(2) / columns, columns * tokens.size(3)})
        .transpose(1, 2)
        .reshape({-1, rows * columns, tokens.size(3)});
}

Tensor mergeWindows(const Tensor& sequences, Window window, const Tensor& like) {
    const auto [rows, columns] = window;
    return sequences.reshape({-1, like.size(2) / columns, rows, columns * sequences.size(2)})
        .transpose(1, 2)
        .reshape({-1, like.size(1), like.size(2), sequences.size(2)});
}

Tensor relativePositionIndex(Window window, torch::Device device) {
    const auto [rows, columns] = window;
    const auto upTo = [&](std::int64_t end) {
        return torch::arange(end, torch::device(device).dtype(torch::kInt64));
    };
    const std::int64_t stride = 2 * columns - 1;
    const Tensor places = (upTo(rows).unsqueeze(1) * stride + upTo(columns)).flatten();
    return places.unsqueeze(1) - places + ((rows - 1) * stride + columns - 1);
}

Tensor relativePositionBias(const Tensor& table, Window window) {
    const Tensor index = relativePositionIndex(window, table.device());
    return table.t().index_select(1, index.flatten()).unflatten(1, index.sizes());
}

Tensor shiftMask(const Tensor& tokens, Window window) {
    // The last rows and columns came from the other side, which makes four regions.
    const Tensor zeros = torch::zeros_like(tokens.narrow(3, 0, 1));
    const std::int64_t down = window.rows / 2;
    const std::int64_t across = window.columns / 2;
    const Tensor regions = partitionWindows(
        torch::constant_pad_nd(zeros.slice(1, 0, -down), {0, 0, 0, 0, 0, down}, 2) +
            torch::constant_pad_nd(zeros.slice(2, 0, -across), {0, 0, 0, across}, 1),
        window);
    return (regions - regions.transpose(1, 2)).abs().clamp(0, 1) * -100;
}

Qkv splitQkv(const Tensor& joined) {
    const std::int64_t third = joined.size(-1) / 3;
    const Tensors parts = splitAlong(joined, -1, {third, third, third});
    return {parts[0], parts[1], parts[2]};
}

Tensor selfAttention(const Qkv& sequences, int heads, const Tensor& bias, const Tensor& mask) {
    const auto& [queries, keys, values] = sequences;
    const double scale = std::sqrt(static_cast<double>(heads) / static_cast<double>(keys.size(2)));
    Tensor scores = inHeads(queries * scale, heads)
                        .transpose(1, 2)
                        .matmul(inHeads(keys, heads).permute({0, 2, 3, 1}));
    if (bias.defined()) scores.add_(bias);
    if (mask.defined()) scores.add_(mask.reshape({-1, 1, mask.size(1), mask.size(2)}));
    return scores.softmax(-1)
        .matmul(inHeads(values, heads).transpose(1, 2))
        .transpose(1, 2)
        .reshape(values.sizes());
}

Tensor windowAttention(const Tensor& tokens, const std::vector<WindowHeads>& parts,
                       bool isShifted) {
    if (cpu::isQuick(tokens))
        return asTokens(cpu::attendInWindows(asMaps(tokens), parts, isShifted));
    if (parts.size() == 1) return plainWindowAttention(tokens, parts[0], isShifted);
    const std::int64_t share = tokens.size(3) / 3 / std::ssize(parts);
    Tensors results;
    for (const WindowHeads& part : parts) {
        Tensors own;
        for (const Tensor& each : splitQkv(tokens))
            own.push_back(each.narrow(3, std::ssize(results) * share, share));
        results.push_back(plainWindowAttention(torch::cat(own, 3), part, isShifted));
    }
    return torch::cat(results, 3);
}

Tensor channelAttention(const Qkv& sequences, const Tensor& temperature) {
    const auto rows = [&](size_t which) {
        return inHeads(sequences[which], temperature.size(0)).permute({0, 2, 3, 1});
    };
    const Tensor scores =
        unitLength(rows(0)).matmul(unitLength(rows(1)).transpose(2, 3)) * temperature;
    return scores.softmax(-1).matmul(rows(2)).permute({0, 3, 1, 2}).reshape(sequences[2].sizes());
}

}  // namespace sharpbox::sr
