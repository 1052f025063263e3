#include "tests/support/demo_runs.h"

#include <format>

#include "core/run/run_folder.h"
#include "core/weights/pth_file.h"

namespace sharpbox::test {
namespace {

std::string taskOf(const std::string& kind) {
    return kind == "det" ? "det" : "sr";
}

Texts overridesFor(const std::string& kind, const std::string& name) {
    Texts overrides = shrinkingOverrides(taskOf(kind));
    overrides.push_back(kind == "det" ? "Global.save_model_dir=output/" + name : "name=" + name);
    if (kind != "gan") return overrides;
    return overrides + Texts{"model_type=RealESRGANModel",
                             "network_d={type: UNetDiscriminatorSN, num_feat: 4}",
                             "train.gan_opt.loss_weight=0.1",
                             "datasets.train.type=RealESRGANDataset",
                             "datasets.train.dataroot_lq=null",
                             "gt_size=32",
                             "queue_size=8",
                             "sharpbox.degrade_size=64"};
}

PthFile newestState(const fs::path& runFolder) {
    return readPth(listStates(runFolder).at(0).file);
}

}  // namespace

fs::path DemoRuns::folderOf(const std::string& kind) const {
    fs::path folder = scratch_ / taskOf(kind);
    if (!pathExists(folder)) createDemo(*taskNamed(taskOf(kind)), folder);
    return folder;
}

Project DemoRuns::project(const std::string& kind, const std::string& name,
                          const Texts& more) const {
    return openWith(folderOf(kind), overridesFor(kind, name) + more);
}

std::unique_ptr<Command> DemoRuns::train(const std::string& kind, const std::string& name,
                                         const Texts& more, const QStringList& flags,
                                         const QProcessEnvironment& variables) const {
    QStringList arguments = QStringList{"train", "-c", "config.yml", "--json"} + flags << "-o";
    for (const std::string& each : overridesFor(kind, name) + more)
        arguments << QString::fromStdString(each);
    return std::make_unique<Command>(arguments, folderOf(kind), variables);
}

Texts lasting(const std::string& kind, int steps) {
    if (kind == "det") return {std::format("Global.epoch_num={}", steps / 3)};
    return {std::format("train.total_iter={}", steps),
            std::format("train.scheduler.periods=[{}]", steps)};
}

std::string tensorBytesOf(const fs::path& runFolder) {
    std::string bytes;
    for (const auto& [name, arrays] : newestState(runFolder).groups) {
        for (const NamedArray& array : arrays) bytes += array.bytes;
    }
    return bytes;
}

double weightsGap(const fs::path& one, const fs::path& other) {
    const auto weightsOf = [](const fs::path& runFolder) {
        PthFile state = newestState(runFolder);
        std::string bytes;
        for (const NamedArray& array :
             state.groups.at(state.groups.contains("net_g") ? "net_g" : "network"))
            bytes += array.bytes;
        return cv::Mat(1, static_cast<int>(bytes.size() / sizeof(float)), CV_32F, bytes.data())
            .clone();
    };
    return largestDifference(weightsOf(one), weightsOf(other));
}

}  // namespace sharpbox::test
