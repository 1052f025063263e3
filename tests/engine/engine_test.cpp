#include <algorithm>
#include <set>

#include "core/compute/optimizer.h"
#include "core/engine/batch_loader.h"
#include "core/engine/device.h"
#include "core/engine/tensors.h"
#include "tests/support/fixtures.h"

using namespace sharpbox;
using namespace sharpbox::test;

namespace {

/// Each sample is one pixel that holds its index.
class Counting : public SampleSource {
public:
    explicit Counting(std::set<std::uint64_t> broken = {}) : broken_(std::move(broken)) {}
    std::uint64_t size() const override { return 5; }
    Sample sample(std::uint64_t /*epoch*/, std::uint64_t index) const override {
        if (broken_.contains(index)) throw Error(msg("Broken."), {"file"});
        return {cv::Mat(1, 1, CV_8U, cv::Scalar(static_cast<double>(index)))};
    }

private:
    std::set<std::uint64_t> broken_;
};

std::vector<int> draw(const SampleSource& source, int threads, int position, int batches) {
    BatchLoader loader(source, {7, 3, threads}, position);
    std::vector<int> drawn;
    for (int i = 0; i < batches; ++i) {
        const torch::Tensor batch = loader.next().tensors[0];
        for (int j = 0; j < 3; ++j) drawn.push_back(batch[j].item<int>());
    }
    return drawn;
}

/// The largest difference in the weights after ten steps of ours and of LibTorch's.
template <typename Reference, typename ReferenceOptions>
double differenceFrom(const OptimizerSettings& settings, const ReferenceOptions& options) {
    torch::manual_seed(0);
    torch::nn::Conv2d ours(torch::nn::Conv2dOptions(2, 3, 3));
    torch::nn::Conv2d theirs(torch::nn::Conv2dOptions(2, 3, 3));
    loadArrays(toArrays(tensorsOf(*ours)), tensorsOf(*theirs));
    placeOn(*ours, torch::kCPU);
    Optimizer optimizer(*ours, settings);
    Reference reference(theirs->parameters(), options);
    for (int i = 0; i < 10; ++i) {
        const torch::Tensor input = torch::randn({2, 2, 5, 5});
        optimizer.clearGradients();
        reference.zero_grad();
        (ours(input).square().mean() + theirs(input).square().mean()).backward();
        optimizer.setRate(0.01);
        optimizer.step();
        reference.step();
    }
    return (ours->weight - theirs->weight).abs().max().item<double>();
}

}  // namespace

class EngineTest : public QObject {
    Q_OBJECT

private slots:
    void optimisersMatchLibTorchs() {
        using namespace torch::optim;
        using Method = OptimizerSettings::Method;
        QCOMPARE_LE(differenceFrom<Adam>({Method::Adam, 0.8, 0.99, 1e-8, 0.1},
                                         AdamOptions(0.01).betas({0.8, 0.99}).weight_decay(0.1)),
                    1e-6);
        QCOMPARE_LE(differenceFrom<AdamW>({Method::AdamW, 0.9, 0.999, 1e-8, 0.1},
                                          AdamWOptions(0.01).weight_decay(0.1)),
                    1e-6);
    }

    void momentumMatchesLibTorchs() {
        const OptimizerSettings settings{
            .method = OptimizerSettings::Method::Momentum, .beta1 = 0.9, .weightDecay = 0.1};
        QCOMPARE_LE(differenceFrom<torch::optim::SGD>(
                        settings, torch::optim::SGDOptions(0.01).momentum(0.9).weight_decay(0.1)),
                    1e-6);
    }

    void aParameterCanHaveItsOwnRateAndNoDecay() {
        torch::nn::PReLU network(torch::nn::PReLUOptions().init(1));
        Optimizer optimizer(
            *network, {.method = OptimizerSettings::Method::Momentum,
                       .weightDecay = 9,
                       .ruleFor = [](const std::string&) { return ParameterRule{0.25, false}; }});
        network->weight.sum().backward();
        optimizer.setRate(1);
        optimizer.step();
        QCOMPARE(network->weight.item<double>(), 0.75);
    }

    void theAverageKeepsItsShare() {
        torch::nn::PReLU average(torch::nn::PReLUOptions().init(1));
        const torch::nn::PReLU network(torch::nn::PReLUOptions().init(2));
        updateEma(*average, *network, 0.75);
        QCOMPARE(average->weight.item<double>(), 1.25);
    }

    void everyEpochHasEverySampleInANewOrder() {
        const std::vector<int> drawn = draw(Counting(), 0, 0, 5);
        for (const int start : {0, 5, 10})
            QCOMPARE(std::set(drawn.begin() + start, drawn.begin() + start + 5).size(), 5U);
        QVERIFY(!std::equal(drawn.begin(), drawn.begin() + 5, drawn.begin() + 5));
    }

    void threadsAndResumingChangeNothing() {
        const std::vector<int> drawn = draw(Counting({2}), 0, 0, 20);
        QCOMPARE(draw(Counting({2}), 4, 0, 20), drawn);
        QCOMPARE(draw(Counting({2}), 2, 30, 10), std::vector(drawn.begin() + 30, drawn.end()));
        QCOMPARE(std::ranges::count(drawn, 2), 0);
    }

    void dataThatIsAllGoneIsAnError() {
        CHECK_THROWS(draw(Counting({0, 1, 2, 3, 4}), 2, 0, 1), "in a row");
    }

    void aMissingCardIsAnError() {
        CHECK_THROWS(chooseDevice("cuda:99"), "There is no cuda:99");
        CHECK_THROWS(chooseDevice("gpu"), "not a device");
    }
};

QTEST_GUILESS_MAIN(EngineTest)
#include "engine_test.moc"
