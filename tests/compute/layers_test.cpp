// The quick paths that are no convolution.

#include "core/compute/batch_norm.h"
#include "core/compute/channel_gates.h"
#include "core/compute/channels.h"
#include "core/compute/convolution.h"
#include "core/compute/focal_dice.h"
#include "core/compute/layer_norm.h"
#include "core/compute/resampling.h"
#include "core/sr/nn/networks/attention.h"
#include "tests/compute/quick_and_plain.h"
#include "tests/support/fixtures.h"

using namespace sharpbox;
using namespace sharpbox::test;
using torch::Tensor;

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void batchNormMatchesThePlainPath() {
        for (const Activation function :
             {Activation::None, Activation::Relu, Activation::ReluOfNumbers, Activation::HardSwish,
              Activation::Gelu, Activation::Sum}) {
            for (const int channels : {3, 16, 44}) {
                Tensors values = {drawn({3, channels, 25, 31}, channels > 3) * 2 + 7,
                                  drawn({channels}), drawn({channels})};
                if (function == Activation::Sum) values.push_back(drawn(values[0].sizes()));
                Tensors statistics;
                const auto norm = [&](const Tensors& all) {
                    statistics.push_back(torch::ones({2, channels}, all[0].scalar_type()));
                    return batchNorm(all[0],
                                     {all[1], all[2], statistics.back()[0], statistics.back()[1]},
                                     true, {function, all.size() > 3 ? all[3] : Tensor()});
                };
                QCOMPARE_LE(errorOf(norm, values), 1e-5);
                QCOMPARE_LE((statistics[0] - statistics[1]).abs().max().item<double>(), 1e-6);
            }
        }
    }

    void layerNormMatchesThePlainPath() {
        for (const int channels : {5, 60, 64, 180}) {
            const auto norm = [channels](const Tensors& all) {
                return layerNorm(all[0].narrow(3, 2, channels), all[1], all[2], 1e-5);
            };
            QCOMPARE_LE(errorOf(norm, {drawn({2, 13, 21, channels + 2}) + 5, drawn({channels}),
                                       drawn({channels})}),
                        1e-5);
        }
    }

    void squeezeAndExciteMatchesThePlainPath() {
        for (const bool hasShortcut : {false, true}) {
            const auto excite = [hasShortcut](const Tensors& all) {
                return gated(all[0], globalAveragePool(all[0]) * 30 + all[1], hasShortcut);
            };
            QCOMPARE_LE(errorOf(excite, {drawn({3, 20, 60, 61}, true), drawn({3, 20, 1, 1})}),
                        1e-5);
        }
    }

    void pixelShuffleMatchesThePlainPath() {
        for (const auto& [channels, factor] : {std::pair(3, 4), {1, 3}, {3, 1}, {20, 2}}) {
            for (const Tensor& base : {Tensor(), drawn({2, channels, 37, 30})}) {
                const auto shuffle = [&, scale = factor](const Tensors& all) {
                    return pixelShuffle(all[0], scale,
                                        base.defined() ? base.to(all[0].dtype()) : base);
                };
                QCOMPARE_LE(
                    errorOf(shuffle, {drawn({2, 1LL * channels * factor * factor, 37, 30})}), 1e-6);
            }
        }
    }

    void joiningAndEnlargingMatchThePlainPath() {
        const auto shuffle = [](const Tensors& all) {
            const Tensors parts = splitAlong(all[0], 1, {1, 19});
            return concatenated(
                {upsampleNearest(parts[1], 4), all[1], upsampleNearest(parts[0], 4)});
        };
        QCOMPARE_LE(errorOf(shuffle, {drawn({2, 20, 9, 11}, true), drawn({2, 1, 36, 44})}), 1e-6);
    }

    void maxPoolingMatchesThePlainPath() {
        const Tensor images = drawn({2, 5, 9, 11});
        const Tensor quick = maxPool2x2(images);
        const PlainKernels plain;
        QVERIFY(quick.equal(maxPool2x2(images)));
    }

    void focalDiceMatchesThePlainPath() {
        const Tensor mask = drawn({3, 1, 67, 45}) > -1;
        const Tensor positive = mask * (drawn(mask.sizes()) > 0.5);
        for (const double spread : {1, 30}) {
            for (const int sum : {0, 1, 2}) {
                const auto loss = [&](const Tensors& all) {
                    return focalDiceSums(all[0], positive.to(all[0].dtype()),
                                         mask.to(all[0].dtype()), 0.25, 2.5, 1e-6)[sum];
                };
                QCOMPARE_LE(errorOf(loss, {drawn(mask.sizes()) * spread}), 1e-5);
            }
        }
    }

    void windowAttentionMatchesThePlainPath() {
        using Windows = std::vector<sr::Window>;
        for (const auto& [windows, depth] : {std::pair(Windows{{8, 8}}, 30),
                                             {{{7, 7}}, 16},
                                             {{{4, 28}, {14, 8}}, 10},
                                             {{{2, 2}}, 37}}) {
            constexpr std::int64_t kHeads = 3;
            Tensors values = {drawn({2, 56, 56, 3 * kHeads * depth * std::ssize(windows)})};
            for (const auto [rows, columns] : windows)
                values.push_back(drawn({kHeads, rows * columns, rows * columns}));
            for (const bool isShifted : {false, true}) {
                const auto attend = [isShifted, shapes = windows](const Tensors& all) {
                    std::vector<sr::WindowHeads> parts(shapes.size());
                    for (size_t i = 0; i < parts.size(); ++i) parts[i] = {shapes[i], all[i + 1]};
                    return sr::windowAttention(all[0], parts, isShifted);
                };
                QCOMPARE_LE(errorOf(attend, values), 1e-5);
            }
        }
    }

    void activationsHoldOverTheWholeRange() {
        const Tensor range =
            torch::cat({torch::linspace(-12, 12, 4000), torch::linspace(-200, 200, 400),
                        torch::tensor({-1e30F, 1e30F})})
                .view({1, -1, 1, 1});
        for (const Activation function : {Activation::Gelu, Activation::Silu, Activation::Mish}) {
            const auto curve = [function](const Tensors& all) {
                return activated(all[0], {function});
            };
            const Tensors quick = resultsOf(curve, {range}, torch::kFloat32);
            const Tensors wanted = resultsOf(curve, {range}, torch::kFloat64);
            for (const int i : {0, 1})
                QVERIFY(quick[i].to(torch::kFloat64).allclose(wanted[i], 2e-6, 4e-6));
        }
    }

    /// Or a run that has diverged would go on unnoticed.
    void noActivationHidesANan() {
        const Tensor images = torch::full({1, 8, 2, 2}, NAN);
        for (int number = 0; number <= static_cast<int>(Activation::SpanGate); ++number) {
            const auto function = static_cast<Activation>(number);
            const Tensor operand =
                function == Activation::Prelu ? torch::ones(8) : torch::ones_like(images);
            const Tensor result =
                convolve(images, torch::ones({8, 8, 1, 1}), {}, {function, operand, 0.2});
            QCOMPARE(result.isnan().all().item<bool>(), function != Activation::ReluOfNumbers);
        }
    }
};

QTEST_GUILESS_MAIN(LayersTest)
#include "layers_test.moc"
