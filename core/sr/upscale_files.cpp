#include "core/sr/upscale_files.h"

#include <map>

#include "core/base/text.h"
#include "core/imaging/image_file.h"

namespace sharpbox::sr {

std::vector<UpscaleJob> planUpscaling(const fs::path& input, const fs::path& output) {
    if (!pathExists(input))
        throw Error(msg("There is no such file or folder."), {input}, msg("Check the path."));
    const std::vector<fs::path> inputs =
        isFolder(input) ? requireImages(input) : std::vector{input};
    const bool toOneFile = hasImageEnding(output) && !isFolder(output);
    if (toOneFile && inputs.size() > 1) {
        throw Error(msg("%1 images cannot go into one file.", inputs.size()), {output},
                    msg("Name a folder for the results."));
    }
    std::vector<UpscaleJob> jobs;
    std::map<std::string, fs::path> inputByResult;
    for (const fs::path& file : inputs) {
        const fs::path result = toOneFile ? output : output / file.stem().concat(".png");
        std::error_code notThere;
        if (fs::equivalent(file, result, notThere)) {
            throw Error(msg("The result would replace this input."), {file},
                        msg("Name another place for the results."));
        }
        // Windows does not tell letter cases apart.
        const auto [earlier, isNew] = inputByResult.emplace(lowerAscii(toUtf8(result)), file);
        if (!isNew) {
            throw Error(msg("This image and %1 would both be saved as %2.",
                            earlier->second.filename(), result.filename()),
                        {file}, msg("Rename one of them."));
        }
        jobs.push_back({file, result});
    }
    return jobs;
}

bool runUpscaleJob(const Upscaler& upscaler, const UpscaleJob& job, int tile,
                   const std::function<bool()>& keepGoing) {
    const cv::Mat result = upscale(upscaler, readImageAsStored(job.input), tile, keepGoing);
    if (!result.empty()) writeImage(job.output, result);
    return !result.empty();
}

}  // namespace sharpbox::sr
