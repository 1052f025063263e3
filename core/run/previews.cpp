#include "core/run/previews.h"

#include <format>

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/imaging/image_file.h"

namespace sharpbox {
namespace {

fs::path indexPath(const fs::path& runFolder) {
    return runFolder / "previews" / "index.json";
}

fs::path panePath(const fs::path& runFolder, size_t sample, size_t pane) {
    return runFolder / "previews" / std::format("{}_{}.png", sample, pane);
}

Json toJson(const std::vector<Outline>& outlines) {
    Json list = Json::array();
    for (const Outline& outline : outlines) {
        Json points = Json::array();
        for (const cv::Point2d& point : outline.points) points.push_back({point.x, point.y});
        list.push_back({{"kind", outline.kind}, {"points", points}});
    }
    return list;
}

std::vector<Outline> outlinesIn(const Json& list) {
    std::vector<Outline> outlines;
    for (const Json& entry : list) {
        outlines.push_back({entry.at("kind")});
        for (const Json& point : entry.at("points"))
            outlines.back().points.emplace_back(point.at(0), point.at(1));
    }
    return outlines;
}

}  // namespace

void writePreviews(const fs::path& runFolder, const Previews& previews) {
    Json samples = Json::array();
    for (const Preview& sample : previews.samples) {
        Json panes = Json::array();
        for (const PreviewPane& pane : sample.panes) {
            writeImage(panePath(runFolder, samples.size(), panes.size()), pane.image);
            panes.push_back({{"role", pane.role}, {"outlines", toJson(pane.outlines)}});
        }
        samples.push_back({{"name", sample.name}, {"panes", panes}});
    }
    writeFileAtomically(indexPath(runFolder),
                        jsonText({{"step", previews.step}, {"samples", samples}}));
}

std::optional<Previews> readPreviews(const fs::path& runFolder, std::int64_t knownStep) {
    try {
        const Json index = Json::parse(readFile(indexPath(runFolder)));
        Previews previews{index.at("step")};
        if (previews.step == knownStep) return std::nullopt;
        for (const Json& entry : index.at("samples")) {
            Preview sample{entry.at("name")};
            for (const Json& pane : entry.at("panes")) {
                const fs::path file =
                    panePath(runFolder, previews.samples.size(), sample.panes.size());
                sample.panes.push_back(
                    {pane.at("role"), readImage(file), outlinesIn(pane.at("outlines"))});
            }
            previews.samples.push_back(std::move(sample));
        }
        return previews;
    } catch (const std::exception&) {
        // Previews are remade as training goes on, so missing or broken ones are no fault.
        return std::nullopt;
    }
}

}  // namespace sharpbox
