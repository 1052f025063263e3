#include "core/compute/channels.h"

#include "core/compute/cpu/pointwise.h"
#include "core/compute/modes.h"

namespace sharpbox {

using torch::Tensor;

Tensor concatenated(const Tensors& parts) {
    // LibTorch puts the channels first if one part leaves that in doubt, as a single channel does.
    if (!std::ranges::all_of(parts, cpu::isQuick)) return torch::cat(parts, 1);
    std::vector<std::int64_t> lengths;
    std::int64_t channels = 0;
    for (const Tensor& part : parts) channels += lengths.emplace_back(part.size(1));
    return withGradient(
        parts,
        [&] {
            Tensor whole = cpu::imagesLike(parts[0], channels);
            const Tensors places = whole.split_with_sizes(lengths, 1);
            for (size_t i = 0; i < parts.size(); ++i) {
                TORCH_CHECK(places[i].sizes() == parts[i].sizes(), "These images differ in size");
                cpu::apply({}, cpu::channelsLast(parts[i]), places[i]);
            }
            return whole;
        },
        [lengths](const Tensor& gradient) { return gradient.split_with_sizes(lengths, 1); });
}

Tensors splitAlong(const Tensor& whole, std::int64_t axis, at::IntArrayRef lengths) {
    if (!PlainKernels::areWanted()) return whole.split_with_sizes(lengths, axis);
    // An export knows these, each of whose gradients would be as large as the whole.
    Tensors parts;
    for (std::int64_t first = 0; const std::int64_t length : lengths)
        parts.push_back(whole.narrow(axis, std::exchange(first, first + length), length));
    return parts;
}

}  // namespace sharpbox
