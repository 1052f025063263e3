// The contract of every entry in the tables of networks, losses and metrics.

#include <set>

#include <torch/torch.h>

#include "app/tasks.h"
#include "core/compute/batch_norm.h"
#include "core/compute/modes.h"
#include "core/config/yaml_writer.h"
#include "core/det/data/demo_images.h"
#include "core/det/models/weights.h"
#include "core/det/nn/model_file.h"
#include "core/det/nn/networks/db_net.h"
#include "core/models/identify.h"
#include "core/run/run_folder.h"
#include "core/sr/data/demo_images.h"
#include "core/sr/models/losses.h"
#include "core/sr/models/weights.h"
#include "core/sr/nn/losses/terms.h"
#include "core/sr/nn/model_file.h"
#include "core/sr/nn/networks/generators.h"
#include "core/sr/nn/networks/layers.h"
#include "core/weights/weights_file.h"
#include "tests/stand_in_gpu/stand_in_gpu.h"
#include "tests/support/demo_runs.h"

using namespace sharpbox;
using namespace sharpbox::test;

namespace {

using torch::Tensor;

/// Batch norm, drop-path and attention across channels, in a network that is quick to train.
class TestNet : public sr::Network {
public:
    explicit TestNet(int features)
        : entry_(register_module("entry", sr::conv3x3(3, features))),
          norm_(register_module("norm", torch::nn::BatchNorm2d(features))),
          exit_(register_module("exit", sr::conv3x3(features, 48))) {}

    Tensor forward(const Tensor& input) override {
        if (is_training()) norm_->num_batches_tracked.add_(1);
        const Tensor features = batchNorm(
            entry_(input - 0.5),
            {norm_->weight, norm_->bias, norm_->running_mean, norm_->running_var}, is_training());
        const Tensor rows = features.flatten(2);
        const Tensor attended = (rows.matmul(rows.transpose(1, 2)) / 1000)
                                    .softmax(-1)
                                    .matmul(rows)
                                    .reshape(features.sizes());
        return torch::pixel_shuffle(exit_(features + dropPath(attended, 0.5, is_training())), 4) /
                   8 +
               upsampleNearest(input, 4);
    }

    void randomise(const torch::Generator& random) override {
        const torch::NoGradGuard noGradients;
        for (const auto& layer : {entry_, exit_}) sr::initialiseAsPyTorch(*layer, random);
    }

private:
    torch::nn::Conv2d entry_;
    torch::nn::BatchNorm2d norm_;
    torch::nn::Conv2d exit_;
};

void addTestNet() {
    sr::GeneratorKind kind{{"TestNet"}, "upscale", {4}};
    kind.recognise = [](const NamedArrays& arrays) {
        const int features = sr::channelsOf(arrays, "entry").outputs;
        return features > 0 ? std::optional(sr::usualSettings(3, features)) : std::nullopt;
    };

    sr::addUsualOptions(kind.options);
    kind.options.add("upscale", OptionType::Integer, 4, {}, {});
    kind.traitsOf = [](const sr::Architecture& /*network*/) {
        return sr::GeneratorTraits{.description = Message::verbatim("TestNet"),
                                   .tilePadding = 2,
                                   .costPerPixel = 1,
                                   .bytesPerPixel = 1000,
                                   .seesWholeImage = true,
                                   .runsInNcnn = false};
    };
    sr::generatorKinds().push_back(kind);
    sr::generatorFactories().push_back(
        {"TestNet", [](const sr::Architecture& network) -> std::shared_ptr<sr::Network> {
             return std::make_shared<TestNet>(network.integer("num_feat"));
         }});
}

/// The kind's section at its defaults, but with the numbers on the form's first page made small.
std::string smallSection(const Kind& kind, const char* typeKey) {
    ConfigValue section;
    section.set(typeKey, kind.name);
    for (const OptionSpec& spec : kind.options.options()) {
        if (spec.prominence != Prominence::Basic) continue;
        if (spec.type == OptionType::Choice) section.set(spec.key, spec.choices.front());
        if (spec.type == OptionType::Integer)
            section.set(spec.key,
                        std::max(spec.maximum > 512 ? 16 : 2, static_cast<int>(spec.minimum)));
    }
    return toInlineYaml(section);
}

/// Each generator, and the variants that have other layers.
std::vector<std::pair<std::string, Texts>> generatorCases() {
    const std::map<std::string, Texts> needs = {
        {"DAT",
         {"network_g.upscale=4", "network_g.depth=[3, 1]", "network_g.num_heads=[2, 4]",
          "network_g.img_size=8", "network_g.upsampler=pixelshuffledirect",
          "network_g.use_chk=true"}},
        {"SwinIR",
         {"network_g.upscale=4", "network_g.depths=[2]", "network_g.num_heads=[2]",
          "network_g.window_size=4", "network_g.upsampler=pixelshuffle",
          "network_g.resi_connection=3conv"}},
        {"OmniSR", {"network_g.res_num=1", "datasets.train.gt_size=64"}}};
    std::vector<std::pair<std::string, Texts>> cases;
    const auto add = [&](const std::string& name, const std::string& type, const Texts& more) {
        cases.emplace_back(
            name,
            Texts{"network_g=" + smallSection(kindNamed(sr::generatorKinds(), type), "type")} +
                more);
    };
    for (const std::string& name : namesOf(sr::generatorKinds()))
        add(name, name, needs.contains(name) ? needs.at(name) : Texts());
    add("DySample", "RealPLKSR", {"network_g.upsampler=dysample", "network_g.dropout=0.2"});
    add("LayerNorm", "RealPLKSR", {"network_g.layer_norm=true"});
    add("Unshuffle", "RRDBNet", {"scale=2", "network_g.scale=2"});
    return cases;
}

std::string tensorOf(const PthFile& file, const std::string& group, const std::string& name) {
    return findArray(file.groups.at(group), name)->bytes;
}

}  // namespace

class TablesTest : public QObject {
    Q_OBJECT

    DemoRuns runs_;

    /// On a card, with a stop half way. It must end as an unbroken run does, whose steps can be
    /// recorded as a graph.
    Project trained(const std::string& task, const std::string& name, Texts settings) const {
        settings = settings + Texts{"sharpbox.device=cuda:0", "sharpbox.deterministic=true"};
        const Project unbroken =
            runs_.project(task, name + "_unbroken", settings + Texts{"sharpbox.cuda_graphs=true"});
        Project project = runs_.project(task, name, settings);
        Listener recorded;
        recorded.train(unbroken);
        if (name != "soap" && recorded.said.find("now run as a CUDA graph") == std::string::npos)
            throw std::runtime_error(recorded.said);
        Listener first;
        first.stopAt = 4;
        first.train(project);
        Listener().train(project, true);
        if (tensorBytesOf(project.runFolder()) != tensorBytesOf(unbroken.runFolder()))
            throw std::runtime_error("A stop changed the result");
        return project;
    }

private slots:
    void initTestCase() {
        addTestNet();
        useCache(runs_.scratch() / "cache");
        stand_in::install();
    }

    void theTwoTablesOfEachKindAgree() {
        QCOMPARE(namesOf(sr::generatorFactories()), namesOf(sr::generatorKinds()));
        QCOMPARE(namesOf(sr::lossFactories()) + Texts{"GANLoss"}, namesOf(sr::lossKinds()));
        for (const Kind& kind : sr::pixelLossKinds())
            QCOMPARE(kindNamed(sr::lossFactories(), kind.name).name, kind.name);
        QCOMPARE(namesOf(det::backboneFactories()), namesOf(det::backboneKinds()));
        QCOMPARE(namesOf(det::neckFactories()), namesOf(det::neckKinds()));
        QCOMPARE(namesOf(det::headFactories()), namesOf(det::headKinds()));
    }

    void aGeneratorKeepsTheContract_data() {
        QTest::addColumn<Texts>("settings");
        for (const auto& [name, settings] : generatorCases())
            QTest::newRow(name.c_str()) << settings;
    }

    void aGeneratorKeepsTheContract() {
        QFETCH(const Texts, settings);
        const Project project = trained("sr", QTest::currentDataTag(), settings);
        const fs::path weights = sr::weightsPath(project.runFolder(), "latest");
        const sr::Architecture network(project.options());
        QVERIFY(network.isSameNetwork(sr::detectArchitecture(sr::readWeights(weights))));
        const fs::path onnx = project.runFolder() / "model.onnx";
        sr::exportModel({weights, onnx});
        QVERIFY(identify(weights) == ModelKind::Upscaler && identify(onnx) == ModelKind::Upscaler);

        // At a size that the export has not seen.
        const cv::Mat picture = sr::demoImage(2)({0, 0, 37, 29});
        const cv::Mat wanted = sr::upscale(sr::openModel(weights, {"cpu"}), picture);
        QCOMPARE(wanted.size(), picture.size() * network.scale());
        QCOMPARE_LE(
            largestDifference(sr::upscale(sr::openModel(weights, {"cuda:1"}), picture), wanted), 1);
        QCOMPARE_LE(largestDifference(sr::upscale(sr::openModel(onnx, {}), picture), wanted), 1);

        for (const char* name : {"half.onnx", "half.safetensors"}) {
            const fs::path half = project.runFolder() / name;
            sr::exportModel({.model = weights, .output = half, .isHalf = true});
            QCOMPARE_GT(cv::PSNR(sr::upscale(sr::openModel(half, {"cpu"}), picture), wanted), 48);
        }
        const fs::path ncnn = project.runFolder() / "model.param";
        if (network.traits().runsInNcnn) {
            QCOMPARE_LT(sr::exportModel({weights, ncnn}), 1e-4);
        } else {
            CHECK_THROWS(sr::exportModel({weights, ncnn}), "cannot be written for ncnn");
        }
    }

    void modesBuffersAndChanceAreKeptApart() {
        const Texts network = {"network_g={type: TestNet, num_feat: 8}"};
        const auto stateOf = [&](const std::string& name, const Texts& more) {
            const Project project = runs_.project("sr", name, network + more);
            Listener().train(project);
            return readPth(statePath(project.runFolder(), 6));
        };
        const PthFile often = stateOf("often", {"val.val_freq=1"});
        const PthFile once = stateOf("once", {"val.val_freq=6"});
        const PthFile plain = stateOf("plain", {"val.val_freq=1", "train.ema_decay=0"});
        // Validation moves no statistic and draws nothing, and training goes on in its own mode.
        for (const char* name : {"norm.running_mean", "entry.weight"}) {
            QVERIFY(tensorOf(often, "net_g", name) == tensorOf(once, "net_g", name));
            QVERIFY(tensorOf(plain, "net_g", name) == tensorOf(once, "net_g", name));
        }
        QCOMPARE(tensorOf(plain, "net_g", "norm.num_batches_tracked")[0], 6);
        QCOMPARE(tensorOf(once, "net_g_ema", "norm.num_batches_tracked")[0], 6);
        const std::string averaged = tensorOf(once, "net_g_ema", "norm.running_mean");
        QVERIFY(averaged != std::string(averaged.size(), '\0') &&
                averaged != tensorOf(once, "net_g", "norm.running_mean"));

        const fs::path blend = runs_.scratch() / "blend.pth";
        const auto latest = [&](const char* name) {
            return sr::weightsPath(runs_.project("sr", name).runFolder(), "latest");
        };
        sr::exportModel({latest("once"), blend, latest("plain"), 1});
        QVERIFY(tensorOf(readWeightsFile(blend), "params", "norm.running_mean") ==
                tensorOf(plain, "net_g", "norm.running_mean"));
    }

    void dropPathDropsWholeSamplesByTheStepsSeed() {
        const auto dropped = [](std::uint64_t seed) {
            const StepChance chance(seed);
            return dropPath(torch::ones({400, 3}), 0.25, true);
        };
        QVERIFY(dropped(1).equal(dropped(1)) && !dropped(1).equal(dropped(2)));
        QVERIFY(dropped(1).amax(1).equal(dropped(1).amin(1)));
        CHECK_NEAR(dropped(1).mean().item<double>(), 1, 0.1);
    }

    void aDetectorsPartKeepsTheContract_data() {
        QTest::addColumn<Texts>("settings");
        QTest::newRow("v6") << Texts{
            "Architecture.Backbone={name: PPLCNetV4, det: true, model_size: tiny}",
            "Architecture.Neck={name: RepLKPAN, out_channels: 16, intracl: true}",
            "Architecture.Head.aux_in_channels=16",
            "Loss.main_loss_type=DiceFocalLoss",
            "Loss.aux_weight_p3=0.3",
            "Global.use_ema=true"};
        QTest::newRow("ASF") << Texts{"Architecture.Neck.use_asf=true"};
        for (const auto& [section, table] : {std::pair("Backbone", &det::backboneKinds()),
                                             {"Neck", &det::neckKinds()},
                                             {"Head", &det::headKinds()}}) {
            for (const det::PartKind& kind : *table)
                QTest::newRow(kind.name.c_str()) << Texts{
                    std::format("Architecture.{}={}", section, smallSection(kind, "name"))};
        }
    }

    void aDetectorsPartKeepsTheContract() {
        QFETCH(const Texts, settings);
        const Project project =
            trained("det", QTest::currentDataTag(),
                    settings + Texts{"Eval.dataset.transforms.DetResizeForTest.limit_side_len=96"});
        const Options options = project.options();
        const fs::path weights = project.runFolder() / "latest.pdparams";
        QVERIFY(det::detectNetwork(det::readWeights(weights).arrays) == det::networkOf(options));
        const fs::path onnx = project.runFolder() / "model.onnx";
        det::exportModel(weights, options, onnx);
        QVERIFY(identify(weights) == ModelKind::Detector && identify(onnx) == ModelKind::Detector);
        const auto mapOf = [&](const fs::path& model) {
            return det::openModel(model, options).mapOf(det::demoImage(2).image).map;
        };
        // Of 65,535.
        QCOMPARE_LE(largestDifference(mapOf(onnx), mapOf(weights)), 66);
    }

    void aLossIsLeastAtTheTargetAndTrains_data() {
        QTest::addColumn<std::string>("name");
        for (const std::string& name : namesOf(sr::lossFactories()))
            QTest::newRow(name.c_str()) << name;
    }

    void aLossIsLeastAtTheTargetAndTrains() {
        QFETCH(const std::string, name);
        const Project project =
            trained("redux", name,
                    {std::format("train.losses=[{{type: {}, loss_weight: 1}}]", name),
                     "sharpbox.perceptual_weights=random", "datasets.train.batch_size_per_gpu=1"});
        const Options options = project.options();
        EventSink nobody;
        RunLog log(nobody);
        const sr::LossFunction loss =
            kindNamed(sr::lossFactories(), name)
                .make({options, torch::kCPU, log, noPulse}, sr::lossTermsOf(options).at(0).section);
        const Tensor target = torch::rand({2, 3, 32, 32});
        const auto at = [&](const Tensor& output) {
            return loss({output, target, [&] { return target.clone(); }})[0].second.item<double>();
        };
        QCOMPARE_LT(at(target), at((target + torch::rand_like(target)) / 2));
    }

    void soapResumesExactly() {
        const Project project = trained("redux", "soap",
                                        {"train.optim_g={type: soap, precondition_frequency: 2, "
                                         "merge_dims: true, max_precondition_dim: 80}"});
        const PthFile state = readPth(statePath(project.runFolder(), 6));
        QCOMPARE(findArray(state.groups.at("optim_g"), "upsampler.0.weight.basis1")->shape,
                 (Shape{72, 72}));
    }

    void kindsHaveTheirOwnDefaults() {
        for (const auto& [name, width] : {std::pair("MobileNetV3", 0.5), {"PPLCNetV3", 1}}) {
            const Project project = runs_.project(
                "det", "defaults", {std::format("Architecture.Backbone={{name: {}}}", name)});
            QCOMPARE(project.options().real("Architecture.Backbone.scale"), width);
        }
    }
};

QTEST_GUILESS_MAIN(TablesTest)
#include "tables_test.moc"
