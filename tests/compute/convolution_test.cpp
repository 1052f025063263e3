#include "core/compute/convolution.h"

#include <ATen/Version.h>

#include "core/base/random.h"
#include "core/compute/cpu/methods.h"
#include "core/det/nn/networks/db_net.h"
#include "core/sr/nn/networks/dense_block.h"
#include "tests/compute/quick_and_plain.h"
#include "tests/support/fixtures.h"

using namespace sharpbox;
using namespace sharpbox::test;
using torch::Tensor;

namespace {

Tensor convolved(const Tensors& inputs) {
    return convolve(inputs[0], inputs[1], inputs[2]);
}

}  // namespace

class ConvolutionTest : public QObject {
    Q_OBJECT

private slots:
    void anyShapeMatchesThePlainPath() {
        RandomStream random({5});
        for (int i = 0; i < 25; ++i) {
            const std::int64_t inputs = i == 0 ? 288 : random.integer(1, 80);
            const std::int64_t outputs = random.integer(1, 50);
            const Tensors values = {
                drawn({random.integer(1, 4), inputs, random.integer(4, 45), random.integer(13, 45)},
                      random.chance(0.5)),
                drawn({outputs, inputs, 3, 3}, random.chance(0.5)), drawn({outputs})};
            QCOMPARE_LE(errorOf(convolved, values), 1e-5);
        }
    }

    void aDenseBlockMatchesThePlainPath() {
        for (const auto& [features, growth] : {std::pair(16, 16), {64, 32}, {20, 7}}) {
            Tensors values = {drawn({2, features, 14, 19})};
            for (int i = 0; i < 5; ++i)
                values.push_back(
                    drawn({i < 4 ? growth : features, features + i * growth, 3, 3}, true) / 30);
            for (int i = 0; i < 5; ++i) values.push_back(drawn({i < 4 ? growth : features}));
            const auto block = [](const Tensors& all) {
                return sr::denseBlock(all[0], {&all[1], &all[6]}, {all.begin() + 6, all.end()});
            };
            QCOMPARE_LE(errorOf(block, values), 1e-5);
        }
    }

    void anyKernelAndSpacingMatchesThePlainPath() {
        RandomStream random({6});
        constexpr std::array<std::array<int, 4>, 13> kKinds = {{{1, 1, 1, 1},
                                                                {1, 1, 2, 1},
                                                                {2, 2, 1, 1},
                                                                {3, 3, 1, 1},
                                                                {3, 3, 2, 1},
                                                                {3, 3, 1, 2},
                                                                {3, 3, 1, 5},
                                                                {4, 4, 2, 1},
                                                                {5, 5, 1, 1},
                                                                {5, 5, 2, 1},
                                                                {7, 7, 2, 1},
                                                                {7, 1, 1, 1},
                                                                {1, 5, 1, 1}}};
        for (const auto& [rows, columns, stride, dilation] : kKinds) {
            for (int i = 0; i < 8; ++i) {
                const std::int64_t inputs = random.integer(1, 45);
                const bool isDepthwise = i % 2 == 1;
                const std::int64_t outputs = isDepthwise ? inputs : random.integer(1, 45);
                const int side = i < 2 ? 3 : 30;
                const int least = rows == 4 ? 2 : 1;
                const Tensors values = {
                    drawn({random.integer(1, 3), inputs, random.integer(least, side),
                           random.integer(least, side)},
                          random.chance(0.7)),
                    drawn({outputs, isDepthwise ? 1 : inputs, rows, columns}, random.chance(0.5)),
                    drawn({outputs})};
                const auto layer = [spacing = ConvSpacing{stride, dilation}](const Tensors& all) {
                    return convolve(all[0], all[1], all[2], {}, spacing);
                };
                QCOMPARE_LE(errorOf(layer, values), 1e-5);
            }
        }
    }

    void wideLayersMatchThePlainPath() {
        const auto layer = [](const Tensors& all) {
            return project(all[0], all[1], all[2], Activation::Gelu);
        };
        for (const auto& [inputs, outputs] : {std::pair(512, 1030), {650, 128}})
            QCOMPARE_LE(errorOf(layer, {drawn({2, 19, 30, inputs}), drawn({outputs, inputs}) / 20,
                                        drawn({outputs})}),
                        1e-5);
    }

    void largeKernelsMatchThePlainPath() {
        for (const auto& [side, inputs, outputs] :
             {std::tuple(17, 16, 16), {9, 45, 35}, {7, 32, 32}}) {
            const Tensors values = {drawn({side == 7 ? 9 : 2, inputs, 61, 50}, true),
                                    drawn({outputs, inputs, side, side}, true), drawn({outputs})};
            QVERIFY(cpu::suitsFourier({values[0], values[1], {side, side}}));
            QCOMPARE_LE(errorOf(convolved, values), 1e-5);
        }
    }

    void everyEpilogueMatchesThePlainPath() {
        for (int number = 0; number <= static_cast<int>(Activation::SpanGate); ++number) {
            const auto function = static_cast<Activation>(number);
            for (const auto& [side, inputs] : {std::pair(1, 20), {3, 20}, {3, 1}, {13, 20}}) {
                Tensors values = {drawn({2, 27, 29, 33}, true),
                                  drawn({20, inputs, side, side}) / side / 2, drawn({20})};
                if (function == Activation::Prelu) values.push_back(drawn({20}));
                if (function >= Activation::Sum) values.push_back(drawn({2, 20, 29, 33}));
                const auto layer = [function](const Tensors& all) {
                    return convolve(all[0].narrow(1, 3, 20), all[1], all[2],
                                    {function, all.size() > 3 ? all[3] : Tensor(), 0.3});
                };
                QCOMPARE_LE(errorOf(layer, values), 1e-5);
            }
        }
    }

    void doublingMatchesThePlainPath() {
        const auto doubling = [](const Tensors& all) {
            return convTranspose2x2(all[0], all[1], all[2]);
        };
        for (const int outputs : {1, 7})
            QCOMPARE_LE(errorOf(doubling, {drawn({2, 5, 6, 9}, true),
                                           drawn({5, outputs, 2, 2}, true), drawn({outputs})}),
                        1e-5);
    }

    void theQuickPathIsTakenAndIgnoresTheThreads() {
        if (!at::get_cpu_capability().starts_with("AVX"))
            QSKIP("This processor has no quick path.");
        for (const auto& [side, inputs] : {std::pair(1, 32), {3, 32}, {3, 1}, {9, 32}}) {
            const Tensors values = {drawn({3, 32, 37, 30}), drawn({32, inputs, side, side}),
                                    drawn({32})};
            const int threads = at::get_num_threads();
            at::set_num_threads(1);
            const Tensors alone = resultsOf(convolved, values, torch::kFloat32);
            at::set_num_threads(3);
            const Tensors shared = resultsOf(convolved, values, torch::kFloat32);
            at::set_num_threads(threads);
            for (size_t i = 0; i < alone.size(); ++i) QVERIFY(alone[i].equal(shared[i]));
            const PlainKernels plain;
            QVERIFY(!resultsOf(convolved, values, torch::kFloat32)[1].equal(shared[1]));
        }
    }

    void foldedDetectorsMatchThePlainOnes() {
        const torch::NoGradGuard noGradients;
        for (const det::NetworkSpec& spec :
             {det::networkOf("name: MobileNetV3", "{name: RSEFPN, out_channels: 96}"),
              det::networkOf("{name: PPLCNetV3, scale: 0.75, conv_kxk_num: 2}"),
              det::networkOf("{name: ResNet_vd, layers: 18}")}) {
            det::DbNet network(spec);
            network.randomise(seededGenerator(torch::kCPU, 3));
            for (const Tensor& parameter : network.parameters()) {
                if (parameter.dim() == 1) parameter.add_(drawn(parameter.sizes()) / 5);
            }
            placeOn(network, torch::kCPU);
            // So that the running statistics are those of real features.
            for (int i = 0; i < 12; ++i) network.probabilities(drawn({2, 3, 64, 64}));
            const Tensor images = drawn({1, 3, 96, 128}, true);
            network.eval();
            const Tensor wanted = network.probabilities(images);
            setEvaluationMode(network);
            const Tensor quick = network.probabilities(images);
            QCOMPARE_LE(((quick - wanted).abs().max() / wanted.abs().max()).item<double>(), 1e-4);
            QVERIFY(!quick.equal(wanted));
        }
    }
};

QTEST_GUILESS_MAIN(ConvolutionTest)
#include "convolution_test.moc"
