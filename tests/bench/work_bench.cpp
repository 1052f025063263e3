// Sharpbox's side of the rows of tests/peers/benchmark.py that are no training step. It prints the
// seconds of each repeat as JSON.

#include <iostream>

#include "app/tasks.h"
#include "core/base/clock.h"
#include "core/base/json.h"
#include "core/base/os.h"
#include "core/det/data/samples.h"
#include "core/det/nn/model_file.h"
#include "core/det/tuning/mapping.h"
#include "core/imaging/image_file.h"
#include "core/run/project.h"
#include "core/sr/inference/upscale_files.h"
#include "core/sr/nn/model_file.h"

using namespace sharpbox;

namespace {

/// The first call warms up.
std::vector<double> timesOf(size_t repeats, const std::function<void(size_t)>& work) {
    work(0);
    std::vector<double> seconds(repeats);
    for (size_t i = 0; i < repeats; ++i) {
        const Stopwatch watch;
        work(i);
        seconds[i] = watch.seconds();
    }
    return seconds;
}

cv::Mat noise(cv::Size size, int type, double highest) {
    cv::Mat image(size, type);
    cv::randu(image, 0, highest);
    return image;
}

/// The mean for a frame, from file to file.
double frameSeconds(const fs::path& model, const fs::path& folder) {
    const sr::Upscaler upscaler = sr::openModel(model, {"cpu"});
    const Outputs outputs("upscale", true);
    const auto jobs = sr::planUpscaling(folder, "enlarged", outputs);
    sr::upscaleFiles(upscaler, {jobs.front()}, 0, outputs, noPulse);
    const Stopwatch watch;
    const Problems problems = sr::upscaleFiles(upscaler, jobs, 0, outputs, noPulse).problems;
    if (!problems.empty()) throw Error(problems);
    return watch.seconds() / static_cast<double>(jobs.size());
}

/// The mean for an image of what Tune does as it opens.
double mapSeconds(const fs::path& model, const Options& options, const fs::path& folder) {
    det::Images images;
    for (const fs::path& file : requireImages(folder)) images.push_back({.file = file});
    det::MappedSet set(images);
    const Stopwatch watch;
    det::mapAll(set, det::openModel(model, options), options, det::Pages::TakeFirst, noPulse);
    if (set.mappedCount() < set.size()) throw std::runtime_error("An image was not mapped");
    return watch.seconds() / static_cast<double>(set.size());
}

std::vector<double> timesFor(const std::string& row, const std::vector<fs::path>& paths) {
    const fs::path& file = paths.at(0);
    if (row == "frames") return {frameSeconds(file, paths.at(1))};
    if (row == "upscale") {
        const sr::Upscaler upscaler = sr::openModel(file, {"cpu"});
        return timesOf(5, [&, image = noise({128, 128}, CV_8UC3, 256)](size_t) {
            sr::upscale(upscaler, image);
        });
    }
    const Project project = Project::open(file, allTasks());
    const Options options = project.options();
    if (row == "maps") return {mapSeconds(paths.at(1), options, paths.at(2))};
    const det::Data data = det::dataOf(project.task().dataTools().check(options), options);
    if (row == "sample") {
        os::keepFreedMemory();
        cv::setNumThreads(1);
        const det::CropSource crops(data.training, options);
        // The first epoch decodes the images, and the later ones find them in the cache.
        return timesOf(4 * crops.size(),
                       [&](size_t i) { crops.sample(i / crops.size(), i % crops.size()); });
    }
    const det::Detector detector = det::openModel(paths.at(1), options);

    if (row == "detect")
        return timesOf(9, [&, image = noise({1312, 736}, CV_8UC3, 256)](size_t) {
            detector.probabilities(image);
        });
    std::vector<det::ImageMap> maps;
    for (const det::LabelledImage& image : std::span(data.validation).first(20))
        maps.push_back(detector.mapOf(image.file));
    return timesOf(maps.size(), [&](size_t i) {
        det::Matching(data.validation[i].boxes,
                      det::findBoxes(maps[i].map, maps[i].sourceSize, detector.postProcess))
            .tally();
    });
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 3)
        throw Error(msg("Usage: work_bench upscale MODEL | sample CONFIG | detect CONFIG MODEL | "
                        "boxes CONFIG MODEL | frames MODEL FOLDER | maps CONFIG MODEL FOLDER"));
    std::vector<fs::path> paths;
    for (const char* text : std::span(argv, argc).subspan(2)) paths.push_back(fromUtf8(text));
    std::cout << jsonText(timesFor(argv[1], paths));
    return 0;
} catch (const std::exception& cause) {
    std::cerr << cause.what() << '\n';
    return 1;
}
