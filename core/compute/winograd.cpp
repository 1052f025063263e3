#include "core/compute/winograd.h"

#include <ATen/TensorIterator.h>
#include <ATen/Version.h>

namespace sharpbox::winograd {
namespace {

using Index = std::int64_t;
using torch::Tensor;

const Kernels& arithmetic() {
    static const Kernels& chosen =
        at::get_cpu_capability() == "AVX512" ? avx512Kernels() : avx2Kernels();
    return chosen;
}

Index dividedUp(Index value, Index divisor) {
    return (value + divisor - 1) / divisor;
}

Grid gridOf(const Tensor& images) {
    return {images.size(0), images.size(2), images.size(3)};
}

/// Its strides are odd numbers of cache lines, or the rows and planes would evict each other.
struct PlaneBuffer {
    PlaneBuffer(Index rows, Index channels) {
        const auto odd = [](Index floats) { return (floats / kPanel | 1) * kPanel; };
        planes.rowStride = odd(channels);
        planes.planeStride = odd(rows * planes.rowStride);
        memory = torch::empty({kPlanes, planes.planeStride});
        planes.data = memory.data_ptr<float>();
    }

    Planes from(Index row) const {
        return {planes.data + row * planes.rowStride, planes.rowStride, planes.planeStride};
    }
    float* plane(Index number) const { return planes.data + number * planes.planeStride; }

    Tensor memory;
    Planes planes;
};

/// Gives each of LibTorch's threads one stretch of 0 to `count`. at::parallel_for is inline, so it
/// would need our own OpenMP library, which may not be the one that LibTorch was built with.
void shareOut(Index count, const std::function<void(Index begin, Index end)>& work) {
    const Tensor numbers = torch::empty(count, torch::kUInt8);
    const auto* start = static_cast<const char*>(numbers.data_ptr());
    at::TensorIteratorConfig().add_const_input(numbers).build().for_each(
        [&](char** data, const Index* /*strides*/, Index length, Index /*rows*/) {
            work(data[0] - start, data[0] - start + length);
        },
        1);
}

void forEach(Index count, const std::function<void(Index)>& work) {
    shareOut(count, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) work(i);
    });
}

Tensor pack(const std::vector<KernelBlock>& blocks, Index outputs) {
    Index inputs = 0;
    for (const KernelBlock& block : blocks) inputs += block.inputs;
    Tensor result = torch::empty({outputs / kPanel, kPlanes, inputs, kPanel});
    const Packed target{result.data_ptr<float>(), inputs};
    forEach(outputs / kPanel, [&](Index panel) {
        Index first = 0;
        for (const KernelBlock& block : blocks) {
            arithmetic().packKernels(block, panel * kPanel, first, target);
            first += block.inputs;
        }
    });
    return result;
}

}  // namespace

Index tilesOf(const Tensor& images) {
    return images.size(0) * dividedUp(images.size(2), 4) * dividedUp(images.size(3), 4);
}

Pixels pixelsOf(const Tensor& images) {
    const Index stride = images.stride(3);
    TORCH_CHECK(images.stride(1) == 1 && images.stride(2) == stride * images.size(3) &&
                    (images.size(0) == 1 || images.stride(0) == images.stride(2) * images.size(2)),
                "Winograd's images must have their channels last");
    return {images.data_ptr<float>(), stride};
}

Tensor packed(const Tensor& kernels) {
    const Index inputs = kernels.size(1);
    const Tensor laidOut = kernels.permute({0, 2, 3, 1}).contiguous();
    return pack({{laidOut.data_ptr<float>(), inputs, 1, 9 * inputs, inputs}}, kernels.size(0));
}

Tensor packedBackwards(const std::vector<Tensor>& layers, Index first, Index count) {
    std::vector<Tensor> laidOut;
    std::vector<KernelBlock> blocks;
    for (const Tensor& kernels : layers) {
        const Index inputs = kernels.size(1);
        laidOut.push_back(kernels.permute({0, 2, 3, 1}).contiguous());
        blocks.push_back({laidOut.back().data_ptr<float>() + 8 * inputs + first, -inputs,
                          9 * inputs, 1, kernels.size(0)});
    }
    return pack(blocks, count);
}

void convolve(const Tensor& input, const Tensor& packedKernels, const Finish& finish,
              const Tensor& output) {
    const Grid grid = gridOf(input);
    const Pixels source = pixelsOf(input);
    const Pixels target = pixelsOf(output);
    const Packed kernels{packedKernels.data_ptr<float>(), input.size(1)};
    TORCH_CHECK(
        packedKernels.size(2) == input.size(1) && packedKernels.size(0) * kPanel == output.size(1),
        "These kernels do not fit");
    // A thread takes a few tiles through all stages while they are in its cache.
    constexpr Index kMostRows = 24;
    const Index tiles = tilesOf(input);
    shareOut(dividedUp(tiles, 6), [&](Index begin, Index end) {
        const Index rows = 6 * dividedUp(end - begin, dividedUp(end - begin, kMostRows / 6));
        const PlaneBuffer inputs(rows, kernels.inputs);
        const Tensor scratch = torch::empty({kPlanes, rows + 1, kPanel});
        for (Index first = 6 * begin; first < std::min(tiles, 6 * end); first += rows) {
            const TileRange range{first, std::min({rows, tiles - first, 6 * end - first})};
            // The spare rows are multiplied too, and garbage there could be slow.
            if (range.count % 6 != 0) std::fill_n(inputs.planes.data, inputs.memory.numel(), 0.0F);
            arithmetic().transformInputs(grid, range, source, kernels.inputs, inputs.planes);
            for (Index channel = 0; channel < output.size(1); channel += kPanel)
                arithmetic().convolveTiles(grid, range, inputs.planes, kernels, channel, finish,
                                           target, scratch.data_ptr<float>());
        }
    });
}

std::vector<LayerGradients> gradientsOf(const std::vector<LayerSpan>& layers, const Tensor& input,
                                        const Tensor& outputGradient) {
    const Grid grid = gridOf(input);
    const Pixels source = pixelsOf(input);
    const Pixels change = pixelsOf(outputGradient);
    const Index tiles = tilesOf(input);
    const Index rows = std::min<Index>(tiles, 128);
    const PlaneBuffer inputs(rows, input.size(1));
    const PlaneBuffer gradients(rows, outputGradient.size(1));
    std::vector<PlaneBuffer> sums;
    sums.reserve(layers.size());
    for (const LayerSpan& layer : layers) sums.emplace_back(1, layer.outputs * layer.inputs);

    for (Index first = 0; first < tiles; first += rows) {
        const Index count = std::min(rows, tiles - first);
        shareOut(count, [&](Index begin, Index end) {
            arithmetic().transformInputs(grid, {first + begin, end - begin}, source, input.size(1),
                                         inputs.from(begin));
            arithmetic().transformGradients(grid, {first + begin, end - begin}, change,
                                            outputGradient.size(1), gradients.from(begin));
        });
        forEach(kPlanes, [&](Index plane) {
            for (size_t i = 0; i < layers.size(); ++i) {
                arithmetic().multiplyGradients(
                    gradients.plane(plane) + layers[i].firstOutput, gradients.planes.rowStride,
                    layers[i].outputs, inputs.plane(plane), inputs.planes.rowStride,
                    layers[i].inputs, count, sums[i].plane(plane), first > 0);
            }
        });
    }

    const Tensor biases =
        outputGradient.permute({0, 2, 3, 1}).reshape({-1, outputGradient.size(1)}).sum(0);
    std::vector<LayerGradients> results;
    for (size_t i = 0; i < layers.size(); ++i) {
        const LayerSpan& layer = layers[i];
        const Tensor kernels = torch::empty({layer.outputs, 3, 3, layer.inputs});
        auto* target = kernels.data_ptr<float>();
        forEach(layer.outputs, [&](Index output) {
            arithmetic().finishKernelGradient(sums[i].plane(0) + output * layer.inputs,
                                              sums[i].planes.planeStride, layer.inputs,
                                              target + output * 9 * layer.inputs);
        });
        results.push_back({kernels.permute({0, 3, 1, 2}),
                           biases.narrow(0, layer.firstOutput, layer.outputs).clone()});
    }
    return results;
}

std::vector<Tensor> preluGradientsOf(const Tensor& input, const Tensor& slopes,
                                     const Tensor& outputGradient) {
    constexpr Index kPixelsAtOnce = 32;
    const Index channels = input.size(1);
    const Index pixels = input.numel() / channels;
    const Tensor inputGradient = torch::empty_like(input);
    const Tensor sums = torch::empty({dividedUp(pixels, kPixelsAtOnce), channels});
    forEach(sums.size(0), [&](Index block) {
        const Index first = block * kPixelsAtOnce;
        const auto at = [&](const Tensor& images) {
            return images.data_ptr<float>() + first * channels;
        };
        arithmetic().preluGradients(at(input), at(outputGradient), slopes.data_ptr<float>(),
                                    std::min(kPixelsAtOnce, pixels - first), channels,
                                    at(inputGradient), sums.data_ptr<float>() + block * channels);
    });
    return {inputGradient, sums.sum(0)};
}

}  // namespace sharpbox::winograd
