#include "core/sr/inference/upscale_files.h"

#include <future>
#include <map>

#include "core/base/text.h"
#include "core/imaging/image_file.h"

namespace sharpbox::sr {

std::vector<UpscaleJob> planUpscaling(const fs::path& input, const fs::path& output,
                                      const Outputs& outputs) {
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
    std::vector<fs::path> results;
    std::map<std::string, fs::path> inputByResult;
    for (const fs::path& file : inputs) {
        const fs::path result = toOneFile ? output : output / file.stem().concat(".png");

        // Windows does not tell letter cases apart.
        const auto [earlier, isNew] = inputByResult.emplace(lowerAscii(toUtf8(result)), file);
        if (!isNew) {
            throw Error(msg("This image and %1 would both be saved as %2.",
                            earlier->second.filename(), result.filename()),
                        {file}, msg("Rename one of them."));
        }
        jobs.push_back({file, result});
        results.push_back(result);
    }
    outputs.claim(results, inputs);
    return jobs;
}

UpscaleResult upscaleFiles(const Upscaler& upscaler, const std::vector<UpscaleJob>& jobs, int tile,
                           const Outputs& outputs, const Pulse& pulse) {
    UpscaleResult result;
    const auto attempt = [&](const UpscaleJob& job, const std::function<void()>& action) {
        try {
            action();
        } catch (const std::exception& cause) {
            Problem& problem = result.problems.emplace_back(problemsOf(cause).front());
            if (problem.where.file.empty()) problem.where.file = job.input;
        }
    };
    // Compressing takes one core, so an image is written while the next is enlarged.
    std::future<void> writing;
    const UpscaleJob* written = nullptr;
    const auto finishWriting = [&] {
        if (!writing.valid()) return;
        attempt(*written, [&] {
            writing.get();
            result.outputs.push_back(written->output);
        });
    };
    for (size_t i = 0; i < jobs.size(); ++i) {
        const UpscaleJob& job = jobs[i];
        try {
            attempt(job, [&] {
                StoredImage image = readStoredImage(job.input);
                requireOnePage(image, job.input);
                // The colour profile goes with the pixels, so that no colour is clipped.
                image.pixels =
                    upscale(upscaler, image.pixels, tile,
                            [&](size_t /*done*/, size_t /*total*/) { pulse(i, jobs.size()); });
                finishWriting();
                written = &job;
                writing =
                    std::async(std::launch::async, [&outputs, &job, large = std::move(image)] {
                        outputs.write(job.output,
                                      [&] { writeImage(job.output, large.pixels, large.profile); });
                    });
            });
        } catch (const Cancelled&) {
            finishWriting();
            result.problems.push_back(
                {Severity::Error, msg("Stopped before this image."), {job.input}});
            break;
        }
    }
    finishWriting();
    return result;
}

}  // namespace sharpbox::sr
