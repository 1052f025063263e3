#include <map>
#include <set>

#include <torch/torch.h>

#include "app/tasks.h"
#include "core/base/clock.h"
#include "core/base/files.h"
#include "core/compute/gpu.h"
#include "core/compute/gpu_scope.h"
#include "core/compute/memory.h"
#include "core/compute/placement.h"
#include "core/compute/resampling.h"
#include "core/compute/stepper.h"
#include "core/det/data/demo_images.h"
#include "core/det/nn/model_file.h"
#include "core/run/machine_test.h"
#include "core/run/metric_log.h"
#include "core/run/run_folder.h"
#include "core/sr/data/demo_images.h"
#include "core/sr/nn/model_file.h"
#include "tests/gpu/recorded_steps.h"
#include "tests/stand_in_gpu/stand_in_gpu.h"
#include "tests/support/demo_runs.h"

using namespace sharpbox;
using namespace sharpbox::test;

namespace {

/// Also does something after each step.
class Watcher : public Listener {
public:
    explicit Watcher(std::function<void(std::int64_t step)> afterStep)
        : afterStep_(std::move(afterStep)) {}

    void onProgress(const Progress& progress) override {
        if (progress.activity == Activity::Training) afterStep_(progress.step);
        Listener::onProgress(progress);
    }

private:
    std::function<void(std::int64_t)> afterStep_;
};

/// What it throws, or "no error".
std::string failureOf(const std::function<void()>& action) {
    try {
        action();
        return "no error";
    } catch (const std::exception& cause) {
        return textOf(problemsOf(cause));
    }
}

double lastLossOf(const Project& project) {
    std::vector<MetricRecord> records = MetricReader(project.runFolder()).readNew();
    std::erase_if(records,
                  [](const MetricRecord& each) { return each.kind != MetricRecord::Kind::Train; });
    return records.back().values.at(0).second;
}

/// Nothing is printed, validated or saved before the end.
Texts quietly(const std::string& kind, int steps) {
    return lasting(kind, steps) +
           (kind == "det" ? Texts{"Global.print_batch_step=999", "Global.eval_batch_step=999",
                                  "Global.save_epoch_step=999"}
                          : Texts{"logger.print_freq=999", "val.val_freq=999",
                                  "logger.save_checkpoint_freq=999"});
}

}  // namespace

/// The real runs and models, on the stand-in cards.
class StandInTrainingTest : public QObject {
    Q_OBJECT

    DemoRuns runs_;
    const torch::Device card_ = gpu::device(0);

    static void addKinds() {
        QTest::addColumn<std::string>("kind");
        for (const char* kind : {"sr", "det", "gan", "redux_gan"})
            QTest::newRow(kind) << std::string(kind);
    }

    Project onCard(const std::string& kind, const std::string& name, const Texts& more = {}) const {
        return runs_.project(kind, kind + name, Texts{"sharpbox.device=cuda:0"} + more);
    }

private slots:
    void initTestCase() {
        useCache(runs_.scratch() / "cache");
        stand_in::install();
    }

    void cleanup() { stand_in::repair(); }

    void oneMisplacedTensorFailsAStep() {
        torch::nn::Conv2d network(3, 3, 1);
        placeOn(*network, card_);
        Optimizer optimizer(*network, {});
        ReplicaGroup alone;
        const auto stepWithTargetOn = [&](torch::Device device) {
            const torch::Tensor target = torch::ones({1, 3, 4, 4}, device);
            const auto loss = [&](Tensors& batch) {
                return Loss{(network(batch[0]) - target).abs().mean()};
            };
            Stepper stepper({{&optimizer, [](std::int64_t) { return 0.1; }, loss}}, {}, {card_},
                            alone);
            return failureOf([&] { stepper.step(1, {{torch::ones({1, 3, 4, 4})}}); });
        };
        QCOMPARE(stepWithTargetOn(card_), "no error");
        CHECK_CONTAINS(stepWithTargetOn(torch::kCPU), "on the same device");
        CHECK_CONTAINS(stepWithTargetOn(gpu::device(1)), "on the same device");
    }

    void itIsStrictInOtherWaysToo() {
        const torch::Tensor ones = torch::ones(4, card_);
        QCOMPARE_GT(std::bit_cast<std::uintptr_t>(ones.data_ptr()), std::uintptr_t{1} << 57U);
        CHECK_CONTAINS(failureOf([&] {
                           torch::randn({2}, seededGenerator(torch::kCPU, 1), torch::device(card_));
                       }),
                       "found one on cpu");
        const std::int64_t waits = stand_in::counts().waits;
        upload(torch::ones(4), card_);
        QCOMPARE(stand_in::counts().waits, waits);
        QCOMPARE(ones.sum().item<float>(), 4);
        QVERIFY(torch::ones(4).to(card_).cpu().equal(torch::ones(4)));
        QCOMPARE(stand_in::counts().waits, waits + 3);
    }

    void itLearnsWhatTheCpuDoes_data() { addKinds(); }

    void itLearnsWhatTheCpuDoes() {
        QFETCH(const std::string, kind);
        const Project card = onCard(kind, "first");
        const Project cpu = onCard(kind, "cpu", {"sharpbox.device=cpu"});
        const std::int64_t kernels = stand_in::counts().kernels;
        Listener().train(cpu);
        QCOMPARE(stand_in::counts().kernels, kernels);
        const RunInfo info = Listener().train(card);
        QCOMPARE(info.status, RunStatus::Finished);
        QVERIFY(info.best && stand_in::counts().kernels > kernels);
        const auto firstLoss = [](const Project& project) {
            return MetricReader(project.runFolder()).readNew().at(0).values.at(0).second;
        };
        // A card draws other noise for the degradations.
        CHECK_NEAR(firstLoss(card) / firstLoss(cpu), 1, kind == "gan" ? 0.2 : 1e-3);
        if (kind == "sr") QCOMPARE_LE(weightsGap(card.runFolder(), cpu.runFolder()), 1e-3);
    }

    void aDeterministicRunResumesExactly_data() { addKinds(); }

    void aDeterministicRunResumesExactly() {
        QFETCH(const std::string, kind);
        for (const std::string precision : {"bf16", "fp16"}) {
            const Texts settings = {"sharpbox.deterministic=true",
                                    "sharpbox.precision=" + precision};
            const Project unbroken = onCard(kind, "unbroken" + precision, settings);
            const Project stopped = onCard(kind, "stopped" + precision, settings);
            const std::int64_t searched = stand_in::counts().kernelsWhileSearching;
            Listener().train(unbroken);
            Listener first;
            first.stopAt = 4;
            QCOMPARE(first.train(stopped).status, RunStatus::Stopped);
            QCOMPARE(Listener().train(stopped, true).status, RunStatus::Finished);
            QVERIFY(tensorBytesOf(stopped.runFolder()) == tensorBytesOf(unbroken.runFolder()));
            QCOMPARE(stand_in::counts().kernelsWhileSearching, searched);
        }
    }

    void theDeterministicGradientOfBilinearIsLibTorchsOwn() {
        const torch::Tensor images = torch::rand({2, 3, 5, 7}, seededGenerator(torch::kCPU, 1));
        const auto gradientOn = [&](torch::Device device, const auto& enlarge) {
            const torch::Tensor input = images.to(device).detach().requires_grad_();
            return torch::autograd::grad({enlarge(input, {11, 14}).square().sum()}, {input})[0]
                .cpu();
        };
        const auto plain = [](const torch::Tensor& input, at::IntArrayRef size) {
            return torch::upsample_bilinear2d(input, size, false);
        };
        at::globalContext().setDeterministicAlgorithms(true, false);
        const std::string refusal = failureOf([&] { gradientOn(card_, plain); });
        const torch::Tensor ours = gradientOn(card_, upsampleBilinear);
        at::globalContext().setDeterministicAlgorithms(false, false);
        CHECK_CONTAINS(refusal, "does not have a deterministic implementation");
        QVERIFY(ours.allclose(gradientOn(torch::kCPU, plain), 1e-4));
    }

    void twoReplicasStayEqual_data() { addKinds(); }

    void twoReplicasStayEqual() {
        QFETCH(const std::string, kind);
        Texts settings = lasting(kind, 12) + Texts{"sharpbox.device=cuda:0,cuda:1"};
        if (kind == "det") settings.emplace_back("Global.use_sync_bn=true");
        if (kind == "gan") settings.emplace_back("sharpbox.sync_bn=true");
        const Project project = onCard(kind, "pair", settings);
        const std::int64_t kernels = stand_in::kernelsOn(1);
        Listener first;
        first.stopAt = 2;
        first.train(project);
        Listener second;
        QCOMPARE(second.train(project, true).status, RunStatus::Finished);
        CHECK_CONTAINS(second.said, "All 2 replicas had equal weights");
        QCOMPARE_GT(stand_in::kernelsOn(1), kernels);
    }

    void aGraphTakesThePlainSteps_data() { addKinds(); }

    void aGraphTakesThePlainSteps() {
        QFETCH(const std::string, kind);
        for (const Texts& more : {Texts{"sharpbox.keep_data=host", "sharpbox.precision=fp16"},
                                  Texts{"sharpbox.accumulation_steps=2"}}) {
            const Texts settings =
                lasting(kind, kind == "det" ? 16 : 8) + more +
                Texts{kind == "det" ? "Global.print_batch_step=1" : "logger.print_freq=1"};
            const Project plain = onCard(kind, "plain", settings);
            const Project graph =
                onCard(kind, "graph", settings + Texts{"sharpbox.cuda_graphs=true"});
            const std::int64_t atFirst = stand_in::counts().kernels;
            Listener().train(plain);
            const std::int64_t launched = stand_in::counts().kernels - atFirst;
            Listener listener;
            listener.train(graph);
            CHECK_CONTAINS(listener.said, "now run as a CUDA graph");
            QCOMPARE_LT(stand_in::counts().kernels - atFirst - launched, launched);
            QVERIFY(tensorBytesOf(graph.runFolder()) == tensorBytesOf(plain.runFolder()));
            QCOMPARE(lastLossOf(graph), lastLossOf(plain));
        }
    }

    void aStepThatCannotBeRecordedIsTakenPlainly() {
        for (const bool waits : {false, true}) {
            const RecordedSteps steps = takeSteps(card_, true, waits);
            QVERIFY(steps.weights.equal(takeSteps(card_, false, waits).weights));
            QCOMPARE(steps.said.size(), 1);
            QCOMPARE(steps.said[0].find("not permitted") != std::string::npos, waits);
            QCOMPARE(steps.said[0].empty(), !waits);
        }
    }

    void aStepThatLogsNothingNeverWaits_data() { addKinds(); }

    void aStepThatLogsNothingNeverWaits() {
        QFETCH(const std::string, kind);
        for (const Texts& settings : {Texts{"sharpbox.keep_data=host", "sharpbox.precision=fp16"},
                                      Texts{"sharpbox.accumulation_steps=2"}}) {
            const Project project = onCard(kind, "quiet", quietly(kind, 24) + settings);
            std::map<std::int64_t, stand_in::Counts> after;
            const Stopwatch stopwatch;
            Watcher([&](std::int64_t step) {
                after.emplace(step, stand_in::counts());
            }).train(project);
            std::set<std::int64_t> logged;
            for (const MetricRecord& record : MetricReader(project.runFolder()).readNew())
                logged.insert(record.step);
            // Previews leave no record. They download their pictures, two seconds apart at least.
            int quiet = 0;
            int previews = 0;
            for (const auto& [step, counts] : after) {
                if (step < 2 || logged.contains(step)) continue;
                const stand_in::Counts& before = after.at(step - 1);
                QCOMPARE_GT(counts.kernels, before.kernels);
                const bool downloads = counts.downloads > before.downloads;
                ++(downloads ? previews : quiet);
                if (!downloads) QCOMPARE(counts.waits, before.waits);
            }
            QCOMPARE_LE(previews, stopwatch.seconds() / 2);
            QCOMPARE_GT(quiet, 0);
        }
    }

    void modelsRunOnTheChosenCard() {
        const Project upscaling = onCard("sr", "model");
        const Project detecting =
            onCard("det", "model", {"sharpbox.device=cuda:1", "sharpbox.tf32=false"});
        Listener().train(upscaling);
        Listener().train(detecting);
        const cv::Mat picture = sr::demoImage(1);
        const auto enlarged = [&](const DeviceChoice& choice) {
            return sr::upscale(sr::openModel(upscaling.runFolder(), choice), picture);
        };
        const auto mapped = [&](const Texts& more) {
            const Options options = onCard("det", "model", more).options();
            return det::openModel(detecting.runFolder() / "latest.pdparams", options)
                .mapOf(det::demoImage(1).image)
                .map;
        };
        const std::int64_t onFirst = stand_in::kernelsOn(0);
        for (const bool upscales : {true, false}) {
            const std::int64_t withoutTf32 = stand_in::counts().kernelsWithoutTf32;
            QCOMPARE_LE(
                upscales
                    ? largestDifference(enlarged({"cuda:1", {}, false}), enlarged({"cpu"}))
                    : largestDifference(mapped({"sharpbox.device=cuda:1", "sharpbox.tf32=false"}),
                                        mapped({"sharpbox.device=cpu"})),
                1);
            QCOMPARE_GT(stand_in::counts().kernelsWithoutTf32, withoutTf32);
        }
        QCOMPARE(stand_in::kernelsOn(0), onFirst);
        QVERIFY(at::globalContext().allowTF32CuDNN());

        // A cap of 4 MB, under which the picture goes in smaller tiles.
        resetPeakMemory(card_);
        QCOMPARE_LE(largestDifference(enlarged({"cuda:0", 0.001}), enlarged({"cpu"})), 1);
        QCOMPARE_LE(memoryUse(card_).peak, memoryUse(card_).total / 1000);
        CHECK_CONTAINS(failureOf([&] { mapped({"sharpbox.memory_fraction=1e-5"}); }),
                       "not enough memory");
    }

    void inferenceLeavesARunsCapAlone() {
        const auto fits = [&](double share) {
            const auto bytes =
                static_cast<std::int64_t>(share * static_cast<double>(memoryUse(card_).total));
            return failureOf([&] {
                       torch::empty(bytes, torch::device(card_).dtype(torch::kUInt8));
                   }) == "no error";
        };
        const GpuScope run(card_, GpuScope::Job::Training, {0.02});
        {
            const GpuScope beside(card_, GpuScope::Job::Inference, {0.001});
            QVERIFY(fits(0.01));
        }
        QVERIFY(fits(0.01) && !fits(0.03));
    }

    void aFullCardCutsTheBatchUntilThereIsRoomAgain() {
        const Texts settings =
            quietly("sr", 120) + Texts{"network_g.num_feat=32", "network_g.num_conv=8",
                                       "datasets.train.batch_size_per_gpu=16"};
        const Project project = onCard("sr", "squeezed", settings);
        Watcher watcher([&](std::int64_t step) {
            if (step == 2) resetPeakMemory(card_);
            // The images are the most of it, and the activations the most of the rest.
            if (step == 3)
                stand_in::setRoom(memoryUse(card_).allocated - 48 * 256 * 256 * 3 +
                                  (memoryUse(card_).peak - memoryUse(card_).allocated) / 2);
            if (step == 10) stand_in::repair();
        });
        QCOMPARE(watcher.train(project).status, RunStatus::Finished);
        CHECK_CONTAINS(watcher.said, "The training images now stay off the device");
        CHECK_CONTAINS(watcher.said, "done again. The batch is now 8, with 2 accumulation steps");
        CHECK_CONTAINS(watcher.said, "There is memory again. The batch is now 16, with 1");
    }

    void degradationsThatDoNotFitMoveToTheCpu() {
        Watcher watcher([&](std::int64_t step) {
            if (step == 2) stand_in::failKernels("round", "CUDA out of memory.", 1000);
        });
        QCOMPARE(watcher.train(onCard("gan", "degraded")).status, RunStatus::Finished);
        CHECK_CONTAINS(watcher.said, "Batches are now prepared on the CPU");
    }

    void anUploadThatDoesNotFitLosesNoSample() {
        const Project unbroken = onCard("det", "whole");
        const Project squeezed = onCard("det", "uploads");
        Listener().train(unbroken);
        Watcher watcher([&](std::int64_t step) {
            if (step == 1) stand_in::failKernels("copy_", "CUDA out of memory.", 2);
        });
        watcher.train(squeezed);
        CHECK_CONTAINS(watcher.said, "Batches are now prepared on the CPU");
        QVERIFY(tensorBytesOf(squeezed.runFolder()) == tensorBytesOf(unbroken.runFolder()));
    }

    void aFullCardInOtherWordsIsRetriedAndQuoted() {
        for (const char* words :
             {"FIND was unable to find an engine to execute this computation",
              "CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling cublasCreate"}) {
            const auto failing = [&](std::int64_t times) {
                return Watcher([=](std::int64_t step) {
                    if (step == 1) stand_in::failKernels("convolution", words, times);
                });
            };
            QCOMPARE(failing(2).train(onCard("sr", "words")).status, RunStatus::Finished);
            CHECK_CONTAINS(failureOf([&] { failing(1000).train(onCard("sr", "words")); }), words);
            stand_in::repair();
        }
    }

    void aLostCardKeepsTheLastState() {
        const Project unbroken = onCard("sr", "kept");
        const Project project = onCard("sr", "lost");
        Listener().train(unbroken);
        Watcher watcher([&](std::int64_t step) {
            if (step == 4)
                stand_in::failKernels("", "CUDA error: unspecified launch failure", INT64_MAX);
        });
        const std::string failure = failureOf([&] { watcher.train(project); });
        CHECK_CONTAINS(failure, "The GPU has stopped working");
        CHECK_CONTAINS(failure, "unspecified launch failure");
        QVERIFY(isCardLost(readRunInfo(project.runFolder()).failure));
        QCOMPARE(listStates(project.runFolder()).at(0).step, 3);
        stand_in::repair();
        Listener().train(project, true);
        QVERIFY(tensorBytesOf(project.runFolder()) == tensorBytesOf(unbroken.runFolder()));
    }

    void trialsSearchForKernelsAsARunDoes() {
        const std::int64_t searched = stand_in::counts().kernelsWhileSearching;
        QCOMPARE(onCard("sr", "planned").measureMemory({4}, noPulse).cardName, "Stand-in");
        QCOMPARE_GT(stand_in::counts().kernelsWhileSearching, searched);
        QVERIFY(!at::globalContext().benchmarkCuDNN());
    }

    void theMachinesTestPassesOnASoundCardAndFailsOnAnother() {
        const MachineFacts facts{.build = {.cards = gpu::listCards()}};
        const Tasks tasks = {taskNamed("sr")};
        const std::vector<MachineCheck> checks = testMachine(tasks, facts, noPulse, 0);
        QCOMPARE(checks.size(), 6U);
        for (const MachineCheck& check : checks)
            QVERIFY2(check.passed, (check.name + ": " + check.detail.text()).c_str());
        stand_in::failKernels("convolution_backward", "CUDA error: no kernel image is available",
                              INT64_MAX);
        QVERIFY(std::ranges::none_of(testMachine(tasks, facts, noPulse, 0), &MachineCheck::passed));
        QVERIFY(!pathExists(cacheHome() / "machine_test"));
    }
};

QTEST_GUILESS_MAIN(StandInTrainingTest)
#include "training_test.moc"
