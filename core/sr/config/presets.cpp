#include "core/sr/config/presets.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/imaging/image_file.h"
#include "core/run/recipes.h"
#include "core/sr/config/network_offers.h"
#include "core/sr/config/recipe.h"
#include "core/sr/data/demo_images.h"
#include "core/sr/data/folder_layout.h"
#include "core/sr/models/published.h"
#include "core/sr/models/weights.h"

namespace sharpbox::sr {
namespace {

using Goal = Recipe::Goal;

constexpr const char* kNone = "none";

Architecture compact(int features, int convolutions) {
    Architecture network("SRVGGNetCompact",
                         "{num_in_ch: 3, num_out_ch: 3, upscale: 4, act_type: prelu}");
    network.set("num_feat", features);
    network.set("num_conv", convolutions);
    return network;
}

std::vector<Recipe> recipes() {
    const Architecture rrdb = offerNamed("esrgan").network;
    const auto purpose = [&](Preset preset, int batch, int steps, std::vector<std::string> offers) {
        return Recipe{std::move(preset), rrdb, batch, 48, steps, 0, Goal::Psnr, 0,
                      std::move(offers)};
    };
    return {
        {.preset = {"quick", msg("Quick"),
                    msg("A small network that trains in about ten minutes, even without a graphics "
                        "card.")},
         .network = compact(32, 8),
         .batch = 16,
         .lrCrop = 24,
         .steps = 11'000,
         .rate = 4e-3,
         .isHurried = true},
        purpose({"video", msg("Real-time video"),
                 msg("A network that is fast enough for video. It trains on a graphics card.")},
                16, 100'000, {"span_s", "spanf", "compact", "ultracompact"}),
        purpose(
            {"photos", msg("Photos"),
             msg("A larger network, for sharper single pictures. It trains on a graphics card.")},
            8, 250'000, {"realplksr", "realplksr_tiny", "omnisr", "esrgan"}),
        purpose({"best", msg("Best quality"),
                 msg("The highest scores, from a network that is slow to train and to run.")},
                4, 250'000, {"dat_2", "dat_light", "swinir_m", "rcan"}),
        {.preset = {"detail", msg("More detail"),
                    msg("A short GAN run that gives up a little PSNR for finer texture. LPIPS "
                        "chooses its best weights.")},
         .network = compact(64, 16),
         .batch = 2,
         .lrCrop = 24,
         .steps = 2000,
         .rate = 7e-4,
         .goal = Goal::Detail},
        {{"small-data", msg("Small data set"),
          msg("The RRDB for under 10,000 images: a long warm-up, and 100,000 steps.")},
         rrdb,
         16,
         32,
         100'000,
         2e-4,
         Goal::Psnr,
         2000},
        {{"two-stage", msg("Two stages"),
          msg("The RRDB learns PSNR first, and then detail as a GAN, from its best weights.")},
         rrdb,
         16,
         32,
         250'000,
         2e-4},
        {{"fewer-artefacts", msg("Fewer artefacts"),
          msg("A GAN that stays close to the pixels. It is best started from a trained model.")},
         rrdb,
         16,
         32,
         100'000,
         1e-4,
         Goal::FewerArtefacts},
        {{"real-esrgan", msg("Real-ESRGAN"),
          msg("Fine-tunes a published model, which is downloaded, for blurred and noisy "
              "pictures.")},
         rrdb,
         4,
         64,
         50'000,
         1e-4,
         Goal::RealEsrgan},
    };
}

/// Rounded down to two significant digits.
int roundish(double value) {
    const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(value)) - 1));
    return static_cast<int>(std::floor(value / unit) * unit);
}

/// `file` is for messages.
void adaptTo(const Architecture& network, const fs::path& file, Recipe& recipe) {
    if (recipe.preset.id == "quick") {
        // A larger network gets smaller batches and fewer steps, to stay near the promised time.
        const double slowdown =
            std::max(1.0, network.traits().costPerPixel / recipe.network.traits().costPerPixel);
        const int batch = slowdown > 2 ? 4 : recipe.batch;
        recipe.steps = roundish(std::clamp(recipe.steps * recipe.batch / (batch * slowdown), 200.0,
                                           1.0 * recipe.steps));
        recipe.batch = batch;
    } else if (recipe.goal == Goal::Psnr && recipe.warmUp == 0) {
        recipe.steps /= 5;
    }
    recipe.network = network;
    if (network.lacksActivation()) {
        throw Error(msg("These weights do not tell whether they use relu or leakyrelu."), {file},
                    msg("Create the project without them, then set Start from and Activation in "
                        "its settings."));
    }
    if (!network.sectionIn(network.homeDialect())) {
        throw Error(msg("No config can describe this variant of %1.", network.name()), {file},
                    msg("It can upscale, but to fine-tune use another model."));
    }
    if (recipe.goal == Goal::Psnr) recipe.rate = network.kind().fineTuningRate;
    recipe.isHurried = false;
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
    ConfigValue values = answers.values();
    const auto take = [&](const char* hrKey, const char* lrKey, const PairFolders& folders) {
        if (folders.hr.empty()) return;
        values.set(hrKey, toUtf8(folders.hr));
        if (!folders.lr.empty() && !answers.isSet(lrKey)) values.set(lrKey, toUtf8(folders.lr));
    };
    const auto layoutUnder = [&](const char* key) {
        return answers.isSet(key) && !holdsImages(answers.path(key)) ? layoutOf(answers.path(key))
                                                                     : std::nullopt;
    };
    if (const auto layout = layoutUnder("data")) {
        take("data", "small", layout->training);
        // Its LR images are no partners for validation images from elsewhere.
        if (!answers.isSet("validation"))
            take("validation", "validation_small", layout->validation);
        if (layout->scale > 0) values.set("scale", layout->scale);
    }
    if (const auto layout = layoutUnder("validation")) {
        PairFolders folders = layout->validation.hr.empty() ? layout->training : layout->validation;
        const ConfigValue* scale = values.find("scale");
        // At another scale, they are made from the HR images.
        if (layout->scale != (scale != nullptr ? *scale : answers.value("scale")).toInteger())
            folders.lr.clear();
        take("validation", "validation_small", folders);
    }
    return {answers.schema(), values, {}, answers.projectRoot()};
}

/// Makes the recipe's network theirs. Returns the `path` section, or null if there are none.
ConfigValue takeStartingWeights(const Options& answers, Recipe& recipe) {
    ConfigValue paths;
    if (answers.isSet("start_from")) {
        const Weights weights = readWeights(weightsFileFor(answers.path("start_from")));
        adaptTo(detectArchitecture(weights), weights.file, recipe);
        paths.set("pretrain_network_g", toUserPath(weights.file, answers.projectRoot()));
        paths.set("param_key_g", weights.key.empty() ? ConfigValue() : weights.key);
    } else if (answers.applies(*answers.specOf("published")) &&
               answers.text("published") != kNone) {
        const std::vector<PublishedModel> models = publishedModels();
        const PublishedModel& model =
            *std::ranges::find(models, answers.text("published"), &PublishedModel::name);
        adaptTo(model.network, {}, recipe);
        // BasicSR has no defaults for the channels.
        recipe.network.resize(model.network.scale(), 3);
        paths.set("pretrain_network_g", model.address);
        if (!model.discriminatorAddress.empty() && recipe.goal != Goal::Psnr)
            paths.set("pretrain_network_d", model.discriminatorAddress);
    }
    // The layers that fit are kept, and the log names the others.
    if (answers.isSet("scale") && answers.integer("scale") != recipe.network.scale()) {
        recipe.network.resize(answers.smallInteger("scale"), recipe.network.channels());
        paths.set("strict_load_g", false);
    }
    if (answers.flag("grey") && recipe.network.channels() != 1)
        throw Error(msg("The starting weights are for colour."), {.key = "grey"},
                    msg("Turn this off. Grey images can train a colour network too."));
    return paths;
}

void addPublishedQuestion(Schema& s, const char* preset, std::vector<std::string> names) {
    const std::string first = names.front();
    OptionSpec& question = s.add("published", OptionType::Choice, first, msg("Published model"),
                                 msg("It is downloaded and fine-tuned, with its own network, "
                                     "unless you choose a file."))
                               .oneOf(std::move(names))
                               .onlyWhen(kPresetKey, {preset})
                               .basic();
    if (first == kNone) question.choiceTitles = {msg("None")};
}

void setDataset(ConfigValue& config, const std::string& section, const std::string& name,
                const std::string& hr, const std::string& lr = {}) {
    config.set(section + ".name", name);
    config.set(section + ".type", "PairedImageDataset");
    config.set(section + ".dataroot_gt", hr);
    if (!lr.empty()) config.set(section + ".dataroot_lq", lr);
    config.set(section + ".io_backend.type", "disk");
}

}  // namespace

const Schema& questions() {
    static const Schema declared = [] {
        using enum OptionType;
        Schema s;
        s.beginGroup(msg("Data"));
        s.add("data", Folder, {}, msg("HR images"),
              msg("A folder of sharp, high-resolution images, or one with HR and LR folders."))
            .required()
            .basic();
        s.add(
             "small", Folder, {}, msg("LR images"),
             msg("Optional: matching low-resolution images. Otherwise they are made by shrinking."))
            .basic();
        s.add("validation", Folder, {}, msg("Validation images"),
              msg("Optional: other HR images to score on. Otherwise a few are held out."))
            .basic();
        s.add("validation_small", Folder, {}, msg("Validation LR images"),
              msg("Optional: their low-resolution partners."));
        s.add("scale", Choice, "4", msg("Scale"),
              msg("How many times larger the output is. Starting weights bring their own, unless "
                  "you choose one."))
            .oneOf({"1", "2", "3", "4"})
            .basic();
        s.add("grey", Flag, false, msg("Grey"),
              msg("Train on one channel, as for medical images. 16 bits are always kept."))
            .basic();
        s.add(kPresetKey, Text, "quick", {}, {}).hidden();
        for (const Recipe& recipe : recipes()) {
            if (recipe.offers.empty()) continue;
            offerNetworks(s.add("network", Choice, {}, msg("Network"),
                                msg("With what it takes to enlarge a picture, beside Compact."))
                              .onlyWhen(kPresetKey, {recipe.preset.id})
                              .basic(),
                          recipe.offers);
        }
        addPublishedQuestion(
            s, "video", {kNone, "team38_span_ch28_slim", "team24_spanf", "realesr-animevideov3"});
        addPublishedQuestion(s, "photos", {kNone, "RealESRNet_x4plus", "realesr-general-x4v3"});
        addPublishedQuestion(s, "detail",
                             {"realesr-animevideov3", "team38_span_ch28_slim", "team24_spanf"});
        std::vector<std::string> names;
        for (const PublishedModel& model : publishedModels()) {
            if (model.network.traits().isInBasicSr) names.push_back(model.name);
        }
        addPublishedQuestion(s, "real-esrgan", names);
        s.add("start_from", File, {}, msg("Start from"),
              msg("Optional: a model or a run to fine-tune. Its network replaces the preset's."))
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
    if (!recipe.offers.empty()) {
        const NetworkOffer& offer = offerNamed(answers.text("network"));
        recipe.network = offer.network;
        recipe.rate = offer.rate;
    }
    recipe.network.resize(answers.smallInteger("scale"), answers.flag("grey") ? 1 : 3);
    const auto spelt = [&](const char* key) {
        return answers.isSet(key) ? toUserPath(answers.path(key), answers.projectRoot()) : "";
    };
    const auto nameOf = [&](const char* key) { return toUtf8(answers.path(key).filename()); };

    ConfigValue paths = takeStartingWeights(answers, recipe);
    const int scale = recipe.network.scale();
    if (std::ranges::count(recipe.network.kind().scales, scale) == 0) {
        throw Error(msg("%1 cannot enlarge %2 times.", recipe.network.name(), scale),
                    {.key = "scale"}, msg("Choose another scale or preset."));
    }
    if (const auto objectTo = recipe.network.kind().objectTo; objectTo != nullptr) {
        if (const auto objection = objectTo(recipe.network))
            throw Error(objection->what, {.key = "scale"}, msg("Choose another scale or preset."));
    }
    if (scale == 1 && !answers.isSet("small")) {
        throw Error(msg("At scale 1, inputs cannot be made by shrinking."), {.key = "small"},
                    msg("Name a folder of degraded images."));
    }
    const std::vector<fs::path> images = requireImages(answers.path("data"));
    // In eights, so that any discriminator and any folding of pixels can take the crop.
    const GeneratorTraits traits = recipe.network.traits();
    // A network that unshuffles works on a smaller map.
    const int fold = traits.inputMultiple * scale <= 4 ? traits.inputMultiple : 1;
    recipe.lrCrop =
        std::min(recipe.lrCrop * fold,
                 std::max({32 / scale, traits.smallestSide, typicalSide(images) / scale / 8 * 8}));
    recipe.lrCrop = (recipe.lrCrop + 7) / 8 * 8;

    ConfigValue datasets;
    setDataset(datasets, "train", nameOf("data"), spelt("data"), spelt("small"));
    if (answers.isSet("validation")) {
        requireImages(answers.path("validation"));
        setDataset(datasets, "val", nameOf("validation"), spelt("validation"),
                   spelt("validation_small"));
    }
    const auto configNamed = [&](const std::string& name) {
        ConfigValue config = configFor(recipe, name, datasets, paths);
        // A twentieth, but about 16 images at most, so that validating stays quick.
        if (!answers.isSet("validation"))
            config.set(
                "sharpbox.val_holdout",
                std::clamp(std::ceil(16e4 / static_cast<double>(images.size())) / 1e4, 1e-4, 0.05));
        config.set("sharpbox.val_max_size", presetId == "quick" ? 512 : 1024);
        return config;
    };
    const std::string name = std::format("{}_x{}", presetId, scale);
    ConfigValue config = configNamed(name);
    if (presetId != "two-stage") return config;
    recipe.goal = Goal::Esrgan;
    recipe.steps = 100'000;
    recipe.rate = 1e-4;
    const bool isRedux = dialectOf(config) == Dialect::Redux;
    paths.set("pretrain_network_g",
              std::format("experiments/{}/models/{}", name,
                          isRedux ? "net_g_ema_best.safetensors" : "net_g_best.pth"));
    paths.set("param_key_g", isRedux ? ConfigValue() : "params_ema");
    config.set(kNextStageKey, configNamed(name + "_gan"));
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
    return configFor({{}, compact(32, 4), 16, 20, 1200, 3e-3}, "demo_x4", datasets, {});
}

}  // namespace sharpbox::sr
