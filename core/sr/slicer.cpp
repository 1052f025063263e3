#include "core/sr/slicer.h"

#include <algorithm>
#include <atomic>
#include <format>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/imaging/bicubic.h"
#include "core/imaging/image_file.h"
#include "core/run/common_options.h"

namespace sharpbox::sr {
namespace {

constexpr int kFormatVersion = 1;
constexpr const char* kJournalName = "slice.jsonl";

std::vector<int> startsAlong(int length, const SliceSettings& settings) {
    std::vector<int> starts;
    for (int at = 0; at + settings.patch <= length; at += settings.stride()) starts.push_back(at);
    if (!starts.empty() && starts.back() + settings.patch < length)
        starts.push_back(length - settings.patch);
    return starts;
}

struct Outcome {
    size_t patches = 0;
    size_t flat = 0;
};

/// The record of a cut: its settings and its validation images, then a line for each finished
/// image.
class Journal {
public:
    Journal(const fs::path& source, const fs::path& output, const SliceSettings& settings,
            const std::vector<std::string>& names)
        : file_(output / kJournalName) {
        Json head = {{"format_version", kFormatVersion},
                     {"settings",
                      {{"patch", settings.patch},
                       {"step", settings.stride()},
                       {"scale", settings.scale},
                       {"kernel", settings.usesOpenCv ? "opencv" : "matlab"},
                       {"val_fraction", settings.validationShare},
                       {"min_contrast", settings.leastContrast},
                       {"source", toUtf8(absolutePath(source).filename())}}},
                     {"validation", Json::array()}};
        if (isFile(file_)) {
            read(head["settings"]);
            return;
        }
        if (pathExists(output) && (!isFolder(output) || !fs::is_empty(output))) {
            throw Error(
                msg("The patches need a new or empty folder, so that nothing is overwritten."),
                {output}, msg("Choose another folder."));
        }
        const std::vector<bool> heldOut = chooseHeldOut(names, settings.validationShare, 0);
        for (size_t i = 0; i < names.size(); ++i) {
            if (heldOut[i]) validation_.insert(names[i]);
        }
        head["validation"] = validation_;
        writeFileAtomically(file_, jsonText(head));
    }

    bool isValidation(const std::string& name) const { return validation_.contains(name); }

    std::optional<Outcome> earlier(const std::string& name) const {
        const auto found = finished_.find(name);
        return found != finished_.end() ? std::optional(found->second) : std::nullopt;
    }

    void add(const std::string& name, const Outcome& outcome) const {
        appendToFile(
            file_,
            jsonText({{"image", name}, {"patches", outcome.patches}, {"flat", outcome.flat}}));
    }

private:
    void read(const Json& settings) {
        const std::vector<std::string> lines = split(readFile(file_), '\n');
        const Json head = Json::parse(lines.front(), nullptr, false);
        if (!head.is_object() || head.value("format_version", Json()) != kFormatVersion ||
            head.value("settings", Json()) != settings) {
            throw Error(
                msg("This folder holds a cut of other images, or with other settings."), {file_},
                msg("Choose another folder, or use the settings on this file's first line."));
        }
        for (const Json& name : head.value("validation", Json::array())) {
            if (name.is_string()) validation_.insert(name.get<std::string>());
        }
        for (const std::string& text : lines) {
            const Json line = Json::parse(text, nullptr, false);
            if (line.is_object() && line.value("image", Json()).is_string())
                finished_[line["image"].get<std::string>()] = {line.value("patches", 0U),
                                                               line.value("flat", 0U)};
        }
        // A line that a crash cut short must not swallow the next.
        if (!lines.back().empty()) appendToFile(file_, "\n");
    }

    fs::path file_;
    std::set<std::string> validation_;
    std::map<std::string, Outcome> finished_;
};

/// Stems, with the ending added for those that share one, so that no patch replaces another.
std::vector<std::string> uniqueNames(const std::vector<fs::path>& files) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const fs::path& file : files) {
        std::string name = toUtf8(file.stem());
        while (!taken.insert(lowerAscii(name)).second) name += "_" + lowerExtension(file).substr(1);
        names.push_back(std::move(name));
    }
    return names;
}

Outcome cut(const fs::path& file, const std::string& name, const fs::path& folder,
            const SliceSettings& settings, const std::function<void()>& checkIn) {
    cv::Mat image = readImageAsStored(file);
    if (image.channels() == 4) cv::cvtColor(image, image, cv::COLOR_BGRA2BGR);
    const std::vector<cv::Rect> windows = windowsOf(image.size(), settings);
    if (windows.empty()) {
        throw Error(Problems{{Severity::Warning,
                              msg("Not cut: it is %1x%2, and a patch is %3.", image.cols,
                                  image.rows, settings.patch),
                              {file},
                              msg("Use a smaller patch to include it.")}});
    }
    const std::vector<bool> isFlat = flatWindows(image, settings);
    Outcome outcome;
    for (size_t i = 0; i < windows.size(); ++i) {
        checkIn();
        ++(isFlat[i] ? outcome.flat : outcome.patches);
        if (isFlat[i]) continue;
        const cv::Mat sharp = image(windows[i]);
        cv::Mat small;
        if (settings.usesOpenCv) {
            cv::resize(sharp, small, sharp.size() / settings.scale, 0, 0, cv::INTER_CUBIC);
        } else {
            small = resizeBicubic(sharp, 1.0 / settings.scale);
        }
        const fs::path patch = fromUtf8(std::format("{}_s{:03}.png", name, i + 1));
        // The small one first, so that a stopped cut leaves no sharp patch without its partner.
        writeImage(folder / "LR" / patch, small);
        writeImage(folder / "HR" / patch, sharp);
    }
    return outcome;
}

}  // namespace

Problems SliceSettings::check() const {
    if (patch % scale == 0) return {};
    return {{Severity::Error,
             msg("A patch of %1 does not divide by the scale, %2.", patch, scale),
             {},
             msg("Use %1, for example.", std::max(1, patch / scale) * scale)}};
}

std::vector<SlicePreset> slicePresets() {
    return {{"natural", msg("Natural"), 480},
            {"medical", msg("Medical"), 512},
            {"anime", msg("Anime"), 256}};
}

std::vector<cv::Rect> windowsOf(cv::Size image, const SliceSettings& settings) {
    std::vector<cv::Rect> windows;
    for (const int y : startsAlong(image.height, settings)) {
        for (const int x : startsAlong(image.width, settings))
            windows.emplace_back(x, y, settings.patch, settings.patch);
    }
    return windows;
}

size_t windowCount(cv::Size image, const SliceSettings& settings) {
    return startsAlong(image.width, settings).size() * startsAlong(image.height, settings).size();
}

std::vector<bool> flatWindows(const cv::Mat& image, const SliceSettings& settings) {
    // A 16-bit scan often uses only 12 of its bits.
    const double level =
        image.depth() == CV_8U ? 1 : std::max(1.0, cv::norm(image, cv::NORM_INF)) / 255;
    std::vector<bool> isFlat;
    for (const cv::Rect& window : windowsOf(image.size(), settings)) {
        cv::Scalar deviation;
        cv::meanStdDev(image(window), cv::noArray(), deviation);
        isFlat.push_back(std::max({deviation[0], deviation[1], deviation[2]}) <
                         settings.leastContrast * level);
    }
    return isFlat;
}

SliceResult slice(const fs::path& source, const fs::path& output, const SliceSettings& settings,
                  const Pulse& pulse) {
    throwIfErrors(settings.check());
    const std::vector<fs::path> files = requireImages(source);
    const std::vector<std::string> names = uniqueNames(files);
    // Only images that can be cut count for the split, or validation might get nothing.
    std::vector<std::string> largeEnough;
    for (size_t i = 0; i < files.size(); ++i) {
        pulse(0, files.size());
        const cv::Size size = readImageSizeOrEmpty(files[i]);
        if (std::min(size.width, size.height) >= settings.patch) largeEnough.push_back(names[i]);
    }
    if (largeEnough.empty()) {
        throw Error(msg("None of the %1 images is as large as a patch of %2.", files.size(),
                        settings.patch),
                    {source}, msg("Use a smaller patch."));
    }
    const Journal journal(source, output, settings, largeEnough);

    SliceResult result;
    std::map<size_t, Problem> problems;
    std::mutex mutex;
    std::atomic<size_t> done = 0;
    std::atomic<bool> isStopping = false;
    // Also between the patches of one image, which may be thousands.
    const auto checkIn = [&, starter = std::this_thread::get_id()] {
        if (isStopping) throw Cancelled();
        try {
            if (std::this_thread::get_id() == starter) pulse(done, files.size());
        } catch (const Cancelled&) {
            isStopping = true;
            throw;
        }
    };
    parallelFor(
        files.size(),
        [&](size_t i) {
            const bool isValidation = journal.isValidation(names[i]);
            const std::optional<Outcome> earlier = journal.earlier(names[i]);
            try {
                const Outcome outcome =
                    earlier ? *earlier
                            : cut(files[i], names[i], output / (isValidation ? "val" : "train"),
                                  settings, checkIn);
                const std::scoped_lock lock(mutex);
                if (!earlier) journal.add(names[i], outcome);
                result.doneBefore += earlier ? 1 : 0;
                result.images += outcome.patches > 0 ? 1 : 0;
                result.flat += outcome.flat;
                (isValidation ? result.validation : result.training) += outcome.patches;
            } catch (const Error& error) {
                // One bad original does not end the cut, but a full disk does.
                if (error.problem().where.file != files[i]) throw;
                const std::scoped_lock lock(mutex);
                problems[i] = error.problem();
            }
            ++done;
        },
        noPulse, 8);
    for (const auto& [index, problem] : problems) result.problems.push_back(problem);
    return result;
}

}  // namespace sharpbox::sr
