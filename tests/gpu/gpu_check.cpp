// Checks and times what differs on a card, against the CPU. With the argument "cpu" it runs the
// same checks there, on small inputs, which keeps this program itself working.

#include <iomanip>
#include <iostream>
#include <thread>

#include "core/base/clock.h"
#include "core/base/text.h"
#include "core/compute/build_facts.h"
#include "core/compute/gpu.h"
#include "core/compute/gpu_scope.h"
#include "core/compute/memory.h"
#include "core/compute/memory_trials.h"
#include "core/compute/placement.h"
#include "core/compute/stepper.h"
#include "core/det/nn/losses/losses.h"
#include "core/det/nn/networks/db_net.h"
#include "core/device/doctor.h"
#include "core/device/nvml.h"
#include "core/device/probe.h"
#include "core/sr/nn/losses/losses.h"
#include "core/sr/nn/networks/discriminators.h"
#include "core/sr/nn/networks/generators.h"
#include "core/sr/nn/training/filters.h"
#include "tests/gpu/recorded_steps.h"

namespace sharpbox {
namespace {

using torch::Tensor;

/// A network on a device, with a loss and a batch for it.
struct Model {
    std::shared_ptr<torch::nn::Module> network;
    std::function<Tensor(const Tensor& images)> loss;
    std::int64_t side = 32;
};

using ModelMaker = std::function<Model(torch::Device device, bool isLarge)>;

torch::Generator seeded() {
    return seededGenerator(torch::kCPU, 1);
}

Model ofNetwork(const std::shared_ptr<sr::Network>& network, torch::Device device,
                std::int64_t side) {
    network->randomise(seeded());
    placeOn(*network, device);
    return {network,
            [network](const Tensor& images) {
                return (network->forward(images).to(torch::kFloat32) - 2).square().mean();
            },
            side};
}

Model rrdb(torch::Device device, bool isLarge) {
    return ofNetwork(
        sr::makeGenerator(
            {"RRDBNet", isLarge ? "{}" : "{num_feat: 8, num_block: 2, num_grow_ch: 4}"}),
        device, isLarge ? 32 : 16);
}

ModelMaker perceptual(const std::string& kind) {
    return [kind](torch::Device device, bool isLarge) {
        const auto generator =
            sr::makeGenerator({"SRVGGNetCompact", "{upscale: 2, num_feat: 8, num_conv: 1}"});
        const auto features = std::make_shared<sr::FeatureNetwork>(
            kind, std::vector<std::string>{isLarge ? "conv5_4" : "conv1_2"});
        features->randomise(seeded());
        placeOn(*features, device);
        Model model = ofNetwork(generator, device, isLarge ? 64 : 8);
        model.loss = [generator,
                      loss = sr::PerceptualLoss{features, {1}, 1, 1}](const Tensor& images) {
            const Tensor output = generator->forward(images).to(torch::kFloat32);
            const auto parts = loss(output, torch::zeros_like(output));
            return parts.features + parts.style;
        };
        return model;
    };
}

ModelMaker detector(const det::NetworkSpec& spec) {
    return [spec](torch::Device device, bool isLarge) {
        const auto network = std::make_shared<det::DbNet>(spec);
        network->randomise(seeded());
        placeOn(*network, device);
        const auto loss = [network](const Tensor& images) {
            const Tensor text = (images.narrow(1, 0, 1) > 0.9).to(torch::kFloat32);
            const Tensor all = torch::ones_like(text);
            const det::DbLoss mined{det::DbLoss::Main::CrossEntropy};
            return mined(network->trainingMaps(images).main,
                         torch::cat({all * 0.3, all, text, all}, 1))
                .total();
        };
        return Model{network, loss, isLarge ? 320 : 64};
    };
}

std::vector<std::pair<std::string, ModelMaker>> models(bool isLarge) {
    const int width = isLarge ? 64 : 4;
    std::vector<std::pair<std::string, ModelMaker>> all = {
        {"RRDBNet", rrdb},
        {"SRVGGNetCompact",
         [=](torch::Device device, bool) {
             return ofNetwork(sr::makeGenerator({"SRVGGNetCompact",
                                                 isLarge ? "{}" : "{num_feat: 4, num_conv: 1}"}),
                              device, 24);
         }},
        {"VGG discriminator",
         [=](torch::Device device, bool) {
             return ofNetwork(sr::makeVggDiscriminator(3, width, 128), device, 128);
         }},
        {"U-Net discriminator",
         [=](torch::Device device, bool) {
             return ofNetwork(sr::makeUNetDiscriminator(3, width, true), device,
                              isLarge ? 128 : 32);
         }},
        {"VGG19 loss", perceptual("vgg19")},
        {"ResNet-18 loss", perceptual("resnet18")},
        {"DB MobileNetV3",
         detector(isLarge ? det::networkOf("name: MobileNetV3")
                          : det::networkOf("{name: MobileNetV3, model_name: small}",
                                           "{name: DBFPN, out_channels: 16}"))}};
    if (!isLarge) return all;
    all.emplace_back("DB PPLCNetV3", detector(det::networkOf("{name: PPLCNetV3, scale: 0.75}",
                                                             "{name: RSEFPN, out_channels: 96}")));
    all.emplace_back("DB ResNet_vd", detector(det::networkOf("{name: ResNet_vd, layers: 18}",
                                                             "{name: DBFPN, out_channels: 256}")));
    return all;
}

/// A model with its optimiser and its stepper.
class Training {
public:
    Training(Model model, const Stepper::Settings& settings, ReplicaGroup* group = nullptr)
        : model_(std::move(model)),
          device_(settings.device),
          // With a rate of 0, its momentum after one step is the gradient.
          optimizer_(*model_.network, {.method = OptimizerSettings::Method::Momentum}),
          stepper_({{&optimizer_, [](std::int64_t) { return 0.0; },
                     [this](Tensors& batch) {
                         const Tensor loss = model_.loss(batch[0]);
                         return Loss{loss, {{"loss", loss}}};
                     }}},
                   model_.network->buffers(), settings, group != nullptr ? *group : alone_) {}

    Tensor images(std::int64_t count) const {
        return torch::rand({count, model_.side, model_.side, 3}, seeded())
            .permute({0, 3, 1, 2})
            .to(device_);
    }

    PhaseReport step(const Tensor& images) {
        stepper_.step(1, {{images}});
        return stepper_.takeReports().back();
    }

    double secondsOfAStep(const Tensor& images) {
        const Stopwatch stopwatch;
        int steps = 0;
        for (; steps < (device_.is_cpu() ? 1 : 10); ++steps) stepper_.step(1, {{images}});
        synchronise(device_);
        return stopwatch.seconds() / steps;
    }

    Tensor gradient() const {
        Tensors rows;
        for (const auto& [name, tensor] : optimizer_.state()) {
            if (name != "step") rows.push_back(tensor.flatten().cpu());
        }
        return torch::cat(rows).to(torch::kFloat64);
    }

    const Stepper& stepper() const { return stepper_; }

private:
    Model model_;
    torch::Device device_;
    ReplicaGroup alone_;
    Optimizer optimizer_;
    Stepper stepper_;
};

double gapBetween(const Tensor& ours, const Tensor& reference) {
    return ((ours.cpu() - reference).norm() / reference.norm()).item<double>();
}

class Checks {
public:
    explicit Checks(torch::Device device) : device_(device), isLarge_(!device.is_cpu()) {}

    int run() {
        const MemoryScope memory(device_);
        for (const auto& [name, make] : models(isLarge_))
            attempt(name, [&] { checkNetwork(name, make); });
        attempt("degradations", [this] { checkFilters(); });
        attempt("Adam", [this] { checkAdam(); });
        attempt("scaler", [this] { checkScaler(); });
        attempt("out of memory", [this] { checkOutOfMemory(); });
        attempt("planner", [this] { checkPlanner(); });
        attempt("replicas", [this] { checkReplicas(); });
        if (!device_.is_cpu()) attempt("NVML", [this] { checkNvml(); });
        // Last, since a recording that fails might harm what follows.
        if (!device_.is_cpu()) attempt("graph", [this] { checkGraphs(); });
        std::cout << (failures_ == 0 ? "All passed on " : c10::str(failures_, " failed on "))
                  << device_ << '\n';
        return failures_ == 0 ? 0 : 1;
    }

private:
    template <typename... Details>
    void report(bool passed, const std::string& name, const Details&... details) {
        failures_ += passed ? 0 : 1;
        ((std::cout << (passed ? "ok    " : "FAIL  ") << std::left << std::setw(28) << name
                    << std::setprecision(3))
         << ... << details)
            << '\n'
            << std::flush;
    }

    void attempt(const std::string& name, const std::function<void()>& check) {
        try {
            check();
        } catch (const std::exception& cause) {
            report(false, name, firstLineOf(cause));
        }
    }

    void checkNetwork(const std::string& name, const ModelMaker& make) {
        Training reference(make(torch::kCPU, isLarge_), {});
        const double loss = reference.step(reference.images(4)).losses[0].second;
        const Tensor gradient = reference.gradient();
        const double cpuSeconds = reference.secondsOfAStep(reference.images(4));
        for (const auto& [precision, tolerance] :
             {std::pair("fp32", 1e-3), {"bf16", 3e-2}, {"fp16", 1e-2}}) {
            at::globalContext().setAllowTF32CuDNN(false);
            Training ours(make(device_, isLarge_), {device_, precisionNamed(precision), 128});
            const Tensor images = ours.images(4);
            const PhaseReport first = ours.step(images);
            const double lossGap = std::abs(first.losses[0].second / loss - 1);
            const double gradientGap = gapBetween(ours.gradient(), gradient);
            at::globalContext().setAllowTF32CuDNN(true);
            if (!device_.is_cpu()) ours.step(images);
            // An untrained network with batch norm magnifies rounding, so its gradient is only
            // asked to point the same way.
            report(lossGap < tolerance && gradientGap < std::min(0.95, 100 * tolerance),
                   c10::str(name, ", ", precision), "loss off by ", lossGap, ", gradient by ",
                   gradientGap, "; ", 1000 * ours.secondsOfAStep(images), " ms a step, CPU fp32 ",
                   1000 * cpuSeconds);
        }
    }

    void checkFilters() {
        const auto resultOn = [](torch::Device device) {
            const Tensor images = upload(torch::rand({2, 3, 64, 64}, seeded()), device);
            return sr::jpegCompressed(sr::sharpened(images),
                                      perChannel({40, 90}, device).flatten());
        };
        const double gap = gapBetween(resultOn(device_), resultOn(torch::kCPU));
        const auto noise = [this] {
            return torch::randn({9}, seededGenerator(device_, 5), torch::device(device_));
        };
        report(gap < 2e-2 && noise().equal(noise()), "degradations", "off by ", gap);
    }

    void checkAdam() {
        const auto weightsOn = [](torch::Device device) {
            const Model model = rrdb(device, false);
            Optimizer optimizer(*model.network,
                                {.method = OptimizerSettings::Method::AdamW, .weightDecay = 0.1});
            for (int step = 0; step < 3; ++step) {
                for (const Tensor& parameter : model.network->parameters())
                    parameter.mutable_grad() = parameter.detach().cos().contiguous();
                optimizer.setRate(0.01);
                optimizer.step(torch::full({}, step == 1 ? 1.0F : 0.0F, device));
            }
            return model.network->parameters()[0].detach();
        };
        const double gap = gapBetween(weightsOn(device_), weightsOn(torch::kCPU));
        report(gap < 1e-5, "Adam", "off by ", gap);
    }

    void checkGraphs() {
        for (const bool waits : {false, true}) {
            const auto [weights, said] = test::takeSteps(device_, true, waits);
            const double gap = gapBetween(weights, test::takeSteps(device_, false, waits).weights);
            report(gap < 1e-5 && said.size() == 1 && said[0].empty() != waits,
                   waits ? "graph's fall-back" : "graph", "off by ", gap, ". ", join(said, " "));
        }
    }

    void checkScaler() {
        constexpr double kScale = 1e12;
        Training training(rrdb(device_, false), {device_, torch::kFloat16, kScale});
        const bool overflowed =
            training.step(training.images(2)).outcome == PhaseReport::Outcome::Overflowed;
        const bool isUntouched = !training.gradient().any().item<bool>();
        int skipped = 1;
        while (skipped < 60 &&
               training.step(training.images(2)).outcome != PhaseReport::Outcome::Taken)
            ++skipped;
        report(overflowed && isUntouched && skipped < 60, "scaler", "skipped ", skipped,
               " steps, and settled at ", training.stepper().state()[0].second.item<double>());
    }

    std::uint64_t peakOf(Training& training, int batchSize) const {
        trimMemory(device_);
        training.step(training.images(batchSize));
        return memoryUse(device_).reserved;
    }

    void checkOutOfMemory() {
        constexpr int kBatch = 32;
        Training whole(rrdb(device_, isLarge_), {device_});
        const std::uint64_t needed = peakOf(whole, kBatch);
        trimMemory(device_);
        std::int64_t piece = kBatch;
        Training capped(rrdb(device_, isLarge_),
                        {.device = device_,
                         .onOutOfMemory = [&](std::int64_t size) { return piece = size / 2; }});
        const double share =
            0.4 * static_cast<double>(needed) / static_cast<double>(memoryUse(device_).total);
        const MemoryScope ram(device_, share);
        const GpuScope card(device_, GpuScope::Job::Training, {share});
        capped.step(capped.images(kBatch));
        const double gap = gapBetween(capped.gradient(), whole.gradient());
        report(piece < kBatch && gap < 1e-2, "out of memory", "a batch of ", kBatch,
               " went on in pieces of ", piece, ", off by ", gap);
    }

    void checkPlanner() {
        Model model = rrdb(device_, isLarge_);
        model.side = 64;
        Training training(model, {device_});
        MemoryModel memory;
        for (const int size : {1, 2})
            addTrial(memory, device_, size,
                     [&](int batch) { training.step(training.images(batch)); });
        const std::uint64_t real = peakOf(training, 6);
        const double ratio = static_cast<double>(memory.peakBytes(6)) / static_cast<double>(real);
        report(std::abs(ratio - 1) < 0.15, "planner", "predicted ",
               formatBytes(memory.peakBytes(6)), " for a batch of 6, which took ",
               formatBytes(real));
    }

    void checkReplicas() {
        const torch::Device second = gpu::listCards().size() > 1 && !device_.is_cpu()
                                         ? torch::Device(torch::kCUDA, device_.index() == 0 ? 1 : 0)
                                         : device_;
        Training whole(rrdb(device_, false), {device_});
        whole.step(whole.images(4));
        const auto groups = makeThreadGroup(2);
        Training first(rrdb(device_, false), {device_}, groups[0].get());
        Training other(rrdb(second, false), {second}, groups[1].get());
        const auto stepOf = [&](Training& training, int rank) {
            try {
                training.step(training.images(4).chunk(2)[rank]);
            } catch (const std::exception& cause) {
                groups[rank]->abandon(firstLineOf(cause));
                std::cerr << firstLineOf(cause) << '\n';
            }
        };
        std::thread thread(stepOf, std::ref(other), 1);
        stepOf(first, 0);
        thread.join();
        const double gap = gapBetween(first.gradient(), whole.gradient());
        report(gap < 1e-2 && first.gradient().equal(other.gradient()), "replicas", device_, " and ",
               second, ", off by ", gap);
    }

    void checkNvml() {
        const Nvml nvml;
        const Card card = gpu::listCards().at(device_.index());
        const DriverFacts driver = nvml.driver();
        const CardLoad load = nvml.loadOf(card.uuid);
        report(std::ranges::count(driver.cards, card.uuid, &Card::uuid) == 1 &&
                   load.celsius.has_value(),
               "NVML", "driver ", driver.version, ", ", load.busyPercent.value_or(-1), "% busy, ",
               load.celsius.value_or(-1), " C");
    }

    torch::Device device_;
    bool isLarge_;
    int failures_ = 0;
};

}  // namespace
}  // namespace sharpbox

int main(int argc, char** argv) try {
    using namespace sharpbox;
    const MachineFacts facts = probeMachine(probeBuild(true), ".");
    for (const auto& [title, value] : describe(facts))
        std::cout << title.text() << ": " << value.text() << '\n';
    for (const Problem& finding : diagnose(facts)) std::cout << finding.text() << '\n';
    torch::Device device(argc > 1 ? argv[1] : "cuda:0");
    if (device.is_cuda() && !device.has_index()) device.set_index(0);
    if (!device.is_cpu() && device.index() >= std::ssize(facts.build.cards)) {
        std::cerr << "There is no " << device
                  << " to check. The argument cpu runs the checks on the CPU.\n";
        return 1;
    }
    const c10::DeviceGuard current(device);
    return Checks(device).run();
} catch (const std::exception& cause) {
    std::cerr << sharpbox::firstLineOf(cause) << '\n';
    return 1;
}
