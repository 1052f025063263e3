#pragma once

#include "core/compute/cpu/arithmetic/pointwise.h"
#include "core/compute/cpu/arithmetic/products.h"
#include "core/compute/cpu/arithmetic/winograd_transforms.h"

namespace sharpbox::cpu {
namespace {

/// Where a tile's first output lies. Tiles cover the images row by row.
struct Corner {
    Corner(const Grid& images, Index tile) : grid(images) {
        const Index across = (grid.width + 3) / 4;
        const Index down = (grid.height + 3) / 4;
        image = tile / (across * down);
        y = tile / across % down * 4;
        x = tile % across * 4;
    }

    Index pixel() const { return (image * grid.height + y) * grid.width + x; }
    void advance() {
        x += 4;
        if (x < grid.width) return;
        x = 0;
        y += 4;
        if (y < grid.height) return;
        y = 0;
        ++image;
    }

    Grid grid;
    Index image = 0;
    Index y = 0;
    Index x = 0;
};

/// `in` takes a row and a column of the square, and the first channel, and loads from there.
/// `ahead` asks for the next tile's pixels.
template <typename Line, typename In, typename Ahead>
STRAIGHT void transformTile(const In& in, const Ahead& ahead, Index channels, float* target,
                            Index planeStride) {
    forVectors(channels, [&](Index channel, const auto& reach) {
        ahead(channel);
        transform<Line>([&](int row, int column) { return in(row, column, channel, reach); },
                        [&](int row, int column, Lanes value) {
                            store(target + (row * 6 + column) * planeStride + channel, value);
                        });
    });
}

/// Transforms the square that begins `margin` before each tile. Beyond the image there are zeros.
template <typename Line>
void gather(const Grid& grid, Range tiles, Pixels source, Index channels, const Planes& planes,
            int margin) {
    const Index rowStride = grid.width * source.stride;
    Corner corner(grid, tiles.first);
    for (Index tile = 0; tile < tiles.count; ++tile, corner.advance()) {
        const Index top = corner.y - margin;
        const Index left = corner.x - margin;
        const Index start = (corner.pixel() - margin * grid.width - margin) * source.stride;
        const auto inside = [&](int row, int column, Index channel, const auto& reach) {
            return reach.load(source.data +
                              (start + row * rowStride + column * source.stride + channel));
        };
        const auto anywhere = [&](int row, int column, Index channel, const auto& reach) {
            const bool isInside = top + row >= 0 && top + row < grid.height && left + column >= 0 &&
                                  left + column < grid.width;
            return isInside ? inside(row, column, channel, reach) : 0.0F;
        };
        float* target = planes.data + tile * planes.rowStride;
        const auto ahead = [&](Index channel) {
            // The vectors of a cache line share the rows between them.
            constexpr int kRows = Line::kIn * kLanes / 16;
            const Index first = start + channel % 16 / kLanes * kRows * rowStride + channel;
            for (int row = 0; row < kRows; ++row) {
                for (int column = Line::kIn; column < Line::kIn + 4; ++column)
                    prefetch(source.data, first + row * rowStride + column * source.stride);
            }
        };
        if (top >= 0 && left >= 0 && top + Line::kIn <= grid.height &&
            left + Line::kIn <= grid.width) {
            transformTile<Line>(inside, ahead, channels, target, planes.planeStride);
        } else {
            transformTile<Line>(anywhere, ahead, channels, target, planes.planeStride);
        }
    }
}

void transformInputs(const Grid& grid, Range tiles, Pixels source, Index channels,
                     const Planes& planes) {
    gather<InputLine>(grid, tiles, source, channels, planes, 1);
}

void transformGradients(const Grid& grid, Range tiles, Pixels source, Index channels,
                        const Planes& planes) {
    gather<GradientLine>(grid, tiles, source, channels, planes, 0);
}

Lanes loadSpread(const float* place, Index stride, Index count) {
    if (count >= kLanes) return stride == 1 ? load(place) : gathered(place, stride);
    float values[kLanes] = {};
    for (Index i = 0; i < count; ++i) values[i] = place[i * stride];
    return load(values);
}

void packKernels(const KernelBlock& block, Index output, Index firstInput, const Packed& packed) {
    const Index planeStride = packed.planeStride;
    for (Index input = 0; input < block.inputs; ++input) {
        for (Index half = 0; half < least(kPanel, packed.outputs - output); half += kLanes) {
            const float* source =
                block.data + input * block.inputStride + (output + half) * block.outputStride;
            float* target =
                packed.data + output * packed.inputs + (firstInput + input) * kPanel + half;
            transform<KernelLine>(
                [&](int row, int column) {
                    return loadSpread(source + (row * 3 + column) * block.tapStride,
                                      block.outputStride, packed.outputs - output - half);
                },
                [&](int row, int column, Lanes value) {
                    store(target + (row * 6 + column) * planeStride, value);
                });
        }
    }
}

void finishTile(const WinogradLayer& layer, const Corner& corner, const float* sums,
                Index planeStride) {
    const Finish& finish = layer.finish;
    const Pixels raw = finish.before.data != nullptr ? finish.before : layer.target;
    const Index width = layer.grid.width;
    const Index rows = least(4, layer.grid.height - corner.y);
    const Index columns = least(4, width - corner.x);
    const float* bias = finish.bias;
    float* first = at(raw, corner.pixel());
    forVectors(layer.kernels.outputs, [&](Index channel, const auto& reach) {
        const Lanes offset = bias != nullptr ? reach.load(bias + channel) : 0.0F;
        transform<OutputLine>(
            [&](int row, int column) {
                return load(sums + (row * 6 + column) * planeStride + channel);
            },
            [&](int row, int column, Lanes value) {
                if (row < rows && column < columns)
                    reach.store(first + (row * width + column) * raw.stride + channel,
                                value + offset);
            });
    });
    for (Index row = 0; row < rows && finish.then.function != Activation::None; ++row)
        apply(finish.then, raw, layer.target, {corner.pixel() + row * width, columns},
              layer.kernels.outputs);
}

void convolveTiles(const WinogradLayer& layer, Range tiles, const Planes& scratch) {
    const Packed& kernels = layer.kernels;
    const auto [data, rowStride, planeStride] = scratch;
    // Each plane's products take the place of the plane before it, which is still in the cache.
    transformInputs(layer.grid, tiles, layer.source, kernels.inputs,
                    {data + planeStride, rowStride, planeStride});
    for (Index plane = 0; plane < kPlanes; ++plane) {
        multiply({{data + (plane + 1) * planeStride, rowStride},
                  {kernels.data + plane * kernels.planeStride, kPanel, kernels.inputs},
                  {data + plane * planeStride, rowStride},
                  tiles.count,
                  kernels.inputs,
                  roundedUp(kernels.outputs, kLanes)});
    }
    Corner corner(layer.grid, tiles.first);
    for (Index tile = 0; tile < tiles.count; ++tile, corner.advance())
        finishTile(layer, corner, data + tile * rowStride, planeStride);
}

void finishKernelGradient(const float* sums, Index planeStride, Index inputs, float* gradient) {
    forVectors(inputs, [&](Index input, const auto& reach) {
        transform<KernelGradientLine>(
            [&](int row, int column) {
                return reach.load(sums + (row * 6 + column) * planeStride + input);
            },
            [&](int row, int column, Lanes value) {
                reach.store(gradient + (row * 3 + column) * inputs + input, value);
            });
    });
}

}  // namespace
}  // namespace sharpbox::cpu
