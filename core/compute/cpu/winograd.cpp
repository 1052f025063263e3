#include "core/compute/cpu/winograd.h"

#include "core/compute/cpu/methods.h"

namespace sharpbox::cpu {
namespace winograd {
namespace {

using torch::Tensor;

Index tilesOf(const Tensor& images) {
    return images.size(0) * dividedUp(images.size(2), 4) * dividedUp(images.size(3), 4);
}

struct PlaneBuffer {
    PlaneBuffer(Index rows, Index rowStride)
        : memory(torch::empty({kPlanes, oddStride(rows * rowStride)})),
          planes{floatsOf(memory), rowStride, memory.size(1)} {}

    Planes from(Index row) const {
        return {planes.data + row * planes.rowStride, planes.rowStride, planes.planeStride};
    }
    float* plane(Index number) const { return planes.data + number * planes.planeStride; }

    Tensor memory;
    Planes planes;
};

PackedKernels pack(const std::vector<KernelBlock>& blocks, Index outputs) {
    Index inputs = 0;
    for (const KernelBlock& block : blocks) inputs += block.inputs;
    const Cut panels{outputs, arithmetic().panel};
    const Tensor memory =
        torch::empty({kPlanes, oddStride(panels.count() * panels.length * inputs)});
    const Packed layout{floatsOf(memory), memory.size(1), inputs, outputs};
    shareOut(panels.count(), [&](Index panel) {
        Index first = 0;
        for (const KernelBlock& block : blocks) {
            arithmetic().packKernels(block, panels[panel].first, first, layout);
            first += block.inputs;
        }
    });
    return {memory, layout};
}

}  // namespace

bool suits(const Tensor& input, Index fewestTiles) {
    return isQuick(input) && input.size(1) >= 12 && std::min(input.size(2), input.size(3)) >= 4 &&
           tilesOf(input) >= fewestTiles;
}

PackedKernels packed(const Tensor& kernels) {
    const Index inputs = kernels.size(1);
    const Tensor laidOut = kernels.detach().permute({0, 2, 3, 1}).contiguous();
    return pack({{floatsOf(laidOut), inputs, 1, 9 * inputs, inputs}}, kernels.size(0));
}

PackedKernels packedBackwards(const std::vector<Tensor>& layers, Range channels) {
    std::vector<Tensor> laidOut;
    std::vector<KernelBlock> blocks;
    for (const Tensor& kernels : layers) {
        const Index inputs = kernels.size(1);
        laidOut.push_back(kernels.detach().permute({0, 2, 3, 1}).contiguous());
        blocks.push_back({floatsOf(laidOut.back()) + 8 * inputs + channels.first, -inputs,
                          9 * inputs, 1, kernels.size(0)});
    }
    return pack(blocks, channels.count);
}

void convolve(const Tensor& input, const PackedKernels& kernels, const Finish& finish,
              const Tensor& output) {
    TORCH_CHECK(kernels.layout.inputs == input.size(1) && kernels.layout.outputs == output.size(1),
                "These kernels do not fit");
    const WinogradLayer layer{gridOf(input), pixelsOf(input), kernels.layout, finish,
                              pixelsOf(output)};
    // A thread takes a few tiles through all stages while they are in its cache.
    const Cut tiles{tilesOf(input), input.size(1) * output.size(1) > 16384 ? 24 : 12};
    const Index planeStride = oddStride(std::max(input.size(1), output.size(1)));
    const Index rowStride = (kPlanes + 1) * planeStride;
    shareOut(tiles.count(), tiles.length * rowStride, [&](Index piece, float* scratch) {
        arithmetic().convolveTiles(layer, tiles[piece], {scratch, rowStride, planeStride});
    });
}

std::vector<Tensor> kernelGradientsOf(const std::vector<LayerSpan>& layers, const Tensor& input,
                                      const Tensor& outputGradient) {
    const Grid grid = gridOf(input);
    const Pixels source = pixelsOf(input);
    const Pixels change = pixelsOf(outputGradient);
    const Index inputCount = input.size(1);
    const Index outputCount = outputGradient.size(1);
    const Cut rounds = evenCut(tilesOf(input), 144);
    const PlaneBuffer inputs(rounds.length, oddStride(inputCount));
    const PlaneBuffer gradients(rounds.length, oddStride(outputCount));
    std::vector<PlaneBuffer> sums;
    std::vector<Tensor> results;
    for (const LayerSpan& layer : layers) {
        sums.emplace_back(layer.outputs.count, dividedUp(layer.inputs, 16) * 16);
        results.push_back(newImages({layer.outputs.count, 3, 3}, layer.inputs));
    }

    for (Index round = 0; round < rounds.count(); ++round) {
        const Range all = rounds[round];
        const Cut pieces{all.count, 6};
        shareOut(pieces.count(), [&](Index piece) {
            const auto [row, count] = pieces[piece];
            const Range tiles{all.first + row, count};
            arithmetic().transformInputs(grid, tiles, source, inputCount, inputs.from(row));
            arithmetic().transformGradients(grid, tiles, change, outputCount, gradients.from(row));
        });
        shareOut(kPlanes, [&](Index plane) {
            for (size_t i = 0; i < layers.size(); ++i) {
                const Index width = sums[i].planes.rowStride;
                arithmetic().multiply({{gradients.plane(plane) + layers[i].outputs.first, 1,
                                        gradients.planes.rowStride},
                                       {inputs.plane(plane), inputs.planes.rowStride},
                                       {sums[i].plane(plane), width},
                                       layers[i].outputs.count,
                                       all.count,
                                       layers[i].inputs,
                                       round > 0});
            }
        });
    }

    constexpr Index kParts = 8;
    shareOut(std::ssize(layers) * kParts, [&](Index piece) {
        const auto& [width, outputs] = layers[piece / kParts];
        const PlaneBuffer& own = sums[piece / kParts];
        auto* target = results[piece / kParts].data_ptr<float>();
        const Index part = piece % kParts;
        for (Index row = outputs.count * part / kParts; row < outputs.count * (part + 1) / kParts;
             ++row)
            arithmetic().finishKernelGradient(own.from(row).data, own.planes.planeStride, width,
                                              target + row * 9 * width);
    });
    return results;
}

}  // namespace winograd

Method winogradMethod() {
    using torch::Tensor;
    return {[](const Convolution& convolution, const Finish& finish, const Tensor& target) {
                const Tensor& kernels = convolution.kernels;
                winograd::convolve(convolution.source,
                                   convolution.isBackwards
                                       ? winograd::packedBackwards({kernels}, {0, kernels.size(1)})
                                       : winograd::packed(kernels),
                                   finish, target);
            },
            [](const Convolution& convolution, const Tensor& change) {
                return winograd::kernelGradientsOf(
                    {{convolution.source.size(1), {0, change.size(1)}}}, convolution.source,
                    change)[0];
            }};
}

}  // namespace sharpbox::cpu
