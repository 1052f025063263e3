#include "core/sr/presets.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/imaging/image_file.h"
#include "core/run/recipes.h"
#include "core/sr/architecture.h"
#include "core/sr/demo_images.h"
#include "core/sr/folder_layout.h"

namespace sharpbox::sr {
namespace {

struct Recipe {
    Preset preset;
    Architecture network;
    int batch = 16;
    int smallCrop = 32;  ///< The crop's side in the small image.
    int steps = 0;
    double rate = 0;
    std::string loss = "L1Loss";
};

std::vector<Recipe> recipes() {
    return {
        {{"quick", msg("Quick"),
          msg("A small network that trains in under ten minutes, even without a graphics card.")},
         {.features = 32, .depth = 8},
         16,
         24,
         6000,
         2e-3},
        {{"compact", msg("Compact"),
          msg("The network of Real-ESRGAN's fast video model, for 100,000 steps. For a graphics "
              "card.")},
         {.features = 64, .depth = 16},
         16,
         48,
         100'000,
         5e-4},
        {{"rrdb", msg("ESRGAN network"),
          msg("The 23-block RRDB, for 250,000 steps: the best quality, and the slowest. For a "
              "graphics card.")},
         {.type = Architecture::Type::Rrdb, .features = 64, .depth = 23},
         16,
         32,
         250'000,
         2e-4},
    };
}

/// Rounded down to two significant digits.
int roundish(double value) {
    const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(value)) - 1));
    return static_cast<int>(std::floor(value / unit) * unit);
}

void adaptToWeights(Recipe& recipe, const GeneratorWeights& weights) {
    const Architecture network = detectArchitecture(weights);
    if (recipe.preset.id == "quick") {
        // A larger network gets smaller batches and fewer steps, to stay near the promised time.
        const double slowdown =
            std::max(1.0, network.costPerPixel() / recipe.network.costPerPixel());
        const int batch = slowdown > 2 ? 4 : recipe.batch;
        recipe.steps = roundish(std::clamp(recipe.steps * recipe.batch / (batch * slowdown), 200.0,
                                           1.0 * recipe.steps));
        recipe.batch = batch;
    } else {
        recipe.steps /= 5;
    }
    recipe.network = network;
    if (network.activation.empty()) {
        throw Error(msg("These weights do not tell whether they use relu or leakyrelu."),
                    {weights.file},
                    msg("Create the project without them, then set Start from and Activation in "
                        "its settings."));
    }
    recipe.rate = network.type == Architecture::Type::Rrdb ? 1e-4 : 2e-4;
}

/// The shorter side that most of the images have at least.
int typicalSide(const std::vector<fs::path>& images) {
    std::vector<int> sides;
    Problems unreadable;
    for (size_t i = 0; i < images.size(); i += images.size() / 100 + 1) {
        try {
            const cv::Size size = readImageSize(images[i]);
            sides.push_back(std::min(size.width, size.height));
        } catch (const Error& error) {
            unreadable.push_back(error.problem());
        }
    }
    if (sides.empty()) throw Error(abridged(unreadable));
    std::ranges::sort(sides);
    return sides[sides.size() / 4];
}

/// A folder that only holds others, such as train/HR and train/LR, answers for them.
Options withSubfolders(const Options& answers) {
    const std::optional<FolderLayout> layout = layoutOf(answers.path("data"));
    if (!layout || holdsImages(answers.path("data"))) return answers;
    ConfigValue values = answers.values();
    values.remove("data");
    for (const auto& [key, folder] :
         {std::pair("data", layout->training.sharp), std::pair("small", layout->training.small),
          std::pair("validation", layout->validation.sharp),
          std::pair("validation_small", layout->validation.small)}) {
        if (!folder.empty() && (values.find(key) == nullptr || values.find(key)->isNull()))
            values.set(key, toUtf8(folder));
    }
    if (layout->scale > 0) values.set("scale", layout->scale);
    return {answers.schema(), values, {}, answers.projectRoot()};
}

void setDataset(ConfigValue& config, const std::string& section, const std::string& name,
                const std::string& sharp, const std::string& small = {}) {
    config.set(section + ".name", name);
    config.set(section + ".type", "PairedImageDataset");
    config.set(section + ".dataroot_gt", sharp);
    if (!small.empty()) config.set(section + ".dataroot_lq", small);
    config.set(section + ".io_backend.type", "disk");
}

void setLearning(ConfigValue& config, const Recipe& recipe) {
    // The average spans a hundredth of the run, up to BasicSR's usual 1,000 steps.
    config.set("train.ema_decay",
               std::round(1000 - 1000 / std::clamp(recipe.steps / 100.0, 2.0, 1000.0)) / 1000);
    config.set("train.optim_g.type", "Adam");
    config.set("train.optim_g.lr", recipe.rate);
    config.set("train.optim_g.betas", ConfigValue::list({0.9, 0.99}));
    config.set("train.scheduler.type", "CosineAnnealingRestartLR");
    config.set("train.scheduler.periods", ConfigValue::list({recipe.steps}));
    config.set("train.scheduler.restart_weights", ConfigValue::list({1}));
    config.set("train.scheduler.eta_min", 1e-7);
    config.set("train.total_iter", recipe.steps);
    config.set("train.warmup_iter", std::min(recipe.steps / 50, 500));
    config.set("train.pixel_opt.type", recipe.loss);
    config.set("train.pixel_opt.loss_weight", 1.0);

    const int interval = std::min(recipe.steps / 20, 5000);
    config.set("val.val_freq", interval);
    config.set("val.save_img", false);
    for (const std::string name : {"psnr", "ssim"}) {
        config.set("val.metrics." + name + ".type", "calculate_" + name);
        config.set("val.metrics." + name + ".crop_border", recipe.network.scale);
        config.set("val.metrics." + name + ".test_y_channel", true);
    }
    config.set("logger.print_freq", std::min(interval, 100));
    config.set("logger.save_checkpoint_freq", std::min(2 * interval, 5000));
}

/// Everything but the folders, which have their place kept.
ConfigValue configFor(const Recipe& recipe, const std::string& name, ConfigValue datasets,
                      ConfigValue paths) {
    ConfigValue config;
    config.set("name", name);
    config.set("model_type", "SRModel");
    config.set("scale", recipe.network.scale);
    config.set("num_gpu", "auto");
    config.set("manual_seed", 0);
    config.set("datasets", std::move(datasets));
    config.set("datasets.train.gt_size", recipe.smallCrop * recipe.network.scale);
    config.set("datasets.train.use_hflip", true);
    config.set("datasets.train.use_rot", true);
    config.set("datasets.train.batch_size_per_gpu", recipe.batch);
    config.set("datasets.train.num_worker_per_gpu", recipe.steps > 10'000 ? 6 : 1);
    config.set("network_g", recipe.network.toConfig());
    config.set("path.pretrain_network_g", {});
    if (!paths.isNull()) config.set("path", std::move(paths));
    setLearning(config, recipe);
    return config;
}

}  // namespace

const Schema& questions() {
    static const Schema declared = [] {
        using enum OptionType;
        Schema s;
        s.beginGroup(msg("Data"));
        s.add("data", Folder, {}, msg("Sharp images"),
              msg("Choose a folder of images at the quality that you want, or one with HR and LR "
                  "folders."))
            .required()
            .basic();
        s.add(
             "small", Folder, {}, msg("Small images"),
             msg("Optional: matching low-resolution images. Otherwise they are made by shrinking."))
            .basic();
        s.add("validation", Folder, {}, msg("Validation images"),
              msg("Optional: other sharp images to score on. Otherwise a few are held out."))
            .basic();
        s.add("validation_small", Folder, {}, msg("Small validation images"),
              msg("Optional: their low-resolution partners."));
        s.add("scale", Choice, "4", msg("Scale"),
              msg("How many times larger the output is. Starting weights bring their own."))
            .oneOf({"1", "2", "3", "4"})
            .basic();
        s.add("start_from", File, {}, msg("Start from"),
              msg("Optional: a .pth model to fine-tune. Its network replaces the preset's."))
            .basic();
        return s;
    }();
    return declared;
}

std::vector<Preset> presets() {
    return presetsOf(recipes());
}

ConfigValue newConfig(const std::string& presetId, const Options& given) {
    const Options answers = withSubfolders(given);
    Recipe recipe = recipeNamed(recipes(), presetId);
    recipe.network.scale = answers.smallInteger("scale");
    const auto spelt = [&](const char* key) {
        return answers.isSet(key) ? toUserPath(answers.path(key), answers.projectRoot()) : "";
    };
    const auto nameOf = [&](const char* key) { return toUtf8(answers.path(key).filename()); };

    ConfigValue paths;
    if (answers.isSet("start_from")) {
        const GeneratorWeights weights = readGeneratorWeights(answers.path("start_from"));
        adaptToWeights(recipe, weights);
        paths.set("pretrain_network_g", spelt("start_from"));
        paths.set("param_key_g", weights.key.empty() ? ConfigValue() : weights.key);
    }
    const int scale = recipe.network.scale;
    if (recipe.network.type == Architecture::Type::Rrdb && 4 % scale != 0) {
        throw Error(msg("RRDBNet cannot enlarge %1 times.", scale), {.key = "scale"},
                    msg("Choose another scale or preset."));
    }
    if (scale == 1 && !answers.isSet("small")) {
        throw Error(msg("At scale 1, inputs cannot be made by shrinking."), {.key = "small"},
                    msg("Name a folder of degraded images."));
    }
    const std::vector<fs::path> images = requireImages(answers.path("data"));
    recipe.smallCrop = std::min(recipe.smallCrop * recipe.network.inputMultiple(),
                                std::max(8, typicalSide(images) / scale / 4 * 4));

    ConfigValue datasets;
    setDataset(datasets, "train", nameOf("data"), spelt("data"), spelt("small"));
    if (answers.isSet("validation")) {
        requireImages(answers.path("validation"));
        setDataset(datasets, "val", nameOf("validation"), spelt("validation"),
                   spelt("validation_small"));
    }
    ConfigValue config = configFor(recipe, std::format("{}_x{}", presetId, scale), datasets, paths);
    if (!answers.isSet("validation")) {
        // A twentieth, but about 16 images at most, so that validating stays quick.
        config.set(
            "sharpbox.val_holdout",
            std::clamp(std::ceil(16e4 / static_cast<double>(images.size())) / 1e4, 1e-4, 0.05));
    }
    config.set("sharpbox.val_max_size", presetId == "quick" ? 512 : 1024);
    return config;
}

ConfigValue writeDemoData(const fs::path& folder) {
    constexpr int kTraining = 48;
    constexpr int kValidation = 6;
    for (int i = 0; i < kTraining + kValidation; ++i) {
        writeImage(
            folder / (i < kTraining ? "train" : "val") / std::format("picture_{:02}.png", i + 1),
            demoImage(i));
    }
    ConfigValue datasets;
    setDataset(datasets, "train", "demo", "train");
    setDataset(datasets, "val", "demo", "val");
    return configFor({{}, {.features = 32, .depth = 4}, 16, 20, 1200, 3e-3}, "demo_x4", datasets,
                     {});
}

}  // namespace sharpbox::sr
