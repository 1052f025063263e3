#include "core/det/label_file.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/imaging/image_file.h"

namespace sharpbox::det {
namespace {

class Reader {
public:
    Reader(const fs::path& file, const fs::path& dataFolder) : where_{file} {
        const fs::path home = absolutePath(file).parent_path();
        if (!dataFolder.empty()) folders_.push_back(dataFolder);
        folders_.push_back(home);
        folders_.push_back(home.parent_path());
    }

    LabelFile read(const std::string& delimiter) {
        for (const std::string& line :
             split(decodeText(readFile(where_.file, INT32_MAX), where_.file).utf8, '\n')) {
            ++where_.line;
            if (trim(line).empty()) continue;
            try {
                add(parseLabelLine(line, delimiter));
            } catch (const Error& error) {
                const Problem& cause = error.problem();
                const Message what = cause.where.file.empty()
                                         ? cause.what
                                         : msg("%1: %2", cause.where.file, cause.what);
                result_.problems.push_back({Severity::Error, what, where_, cause.fix});
            }
        }
        return std::move(result_);
    }

private:
    void warn(Message what, Message fix = {}) {
        result_.problems.push_back({Severity::Warning, std::move(what), where_, std::move(fix)});
    }

    void add(LabelLine line) {
        const auto [file, wasGuessed] = findImage(line.path);
        const auto [earlier, isNew] = firstUse_.emplace(file, std::pair(where_.line, line.path));
        if (!isNew && wasGuessed && earlier->second.second != line.path) {
            throw Error(msg("%1 is missing, and the only image of that name belongs to line %2.",
                            line.path, earlier->second.first),
                        {}, msg("Correct the path."));
        }
        if (!isNew)
            warn(msg("This image is on line %1 too.", earlier->second.first),
                 msg("Merge the two lines."));
        const cv::Size size = readImageSize(file);
        for (size_t i = 0; i < line.boxes.size(); ++i) checkBox(line.boxes[i], i + 1, size, file);
        result_.images.push_back({file, std::move(line.boxes)});
    }

    /// The file, and whether its path had to be shortened to find it.
    std::pair<fs::path, bool> findImage(std::string path) {
        std::ranges::replace(path, '\\', '/');
        for (size_t start = 0; start < path.size();
             start = std::min(path.find('/', start), path.size()) + 1) {
            for (const fs::path& folder : folders_) {
                fs::path file = resolveUserPath(path.substr(start), folder);
                if (!isFile(file)) continue;
                if (start > 0 && !std::exchange(hasGuessed_, true)) {
                    warn(msg("Images are not at the paths in this file, and were found in %1 "
                             "instead.",
                             file.parent_path()),
                         msg("Check that these are the right images."));
                }
                return {std::move(file), start > 0};
            }
        }
        throw Error(msg("There is no image %1.", resolveUserPath(path, folders_.front())), {},
                    msg("Correct the path or data_dir, or remove the line."));
    }

    void checkBox(Box& box, size_t number, cv::Size storedSize, const fs::path& image) {
        if (box.isIgnored) return;
        if (box.text.empty() && !std::exchange(hasEmptyText_, true)) {
            warn(msg("Box %1 has no text. It is kept, as are later ones like it.", number),
                 msg("Write ### for a box that should be ignored."));
        }
        if (!isSimple(box.points) && !untangle(box, number)) {
            warn(msg("Box %1 has no area or crosses itself, so it is ignored.", number),
                 msg("Draw it again."));
            box.isIgnored = true;
            return;
        }
        const cv::Rect2d bounds = boundsOf(box.points);
        const auto fits = [&](cv::Size size) {
            return bounds.x >= -2 && bounds.y >= -2 && bounds.br().x <= size.width + 2 &&
                   bounds.br().y <= size.height + 2;
        };
        if (!fits(storedSize) &&
            !(fits({storedSize.height, storedSize.width}) && isTurned(image, storedSize))) {
            warn(msg("Box %1 reaches outside the image.", number),
                 msg("Check that the image was not resized or turned after labelling."));
        }
    }

    bool isTurned(const fs::path& image, cv::Size storedSize) {
        if (decoded_.first != image) decoded_ = {image, readImage(image).size()};
        return decoded_.second != storedSize;
    }

    /// Four corners that cross have one order that does not.
    bool untangle(Box& box, size_t number) {
        if (box.points.size() != 4) return false;
        for (const size_t first : {2, 1}) {
            Polygon swapped = box.points;
            std::swap(swapped[first], swapped[first + 1]);
            if (!isSimple(swapped)) continue;
            box.points = swapped;
            warn(msg("The corners of box %1 cross, and were put in order.", number),
                 msg("List them clockwise, since PaddleOCR drops such a box."));
            return true;
        }
        return false;
    }

    Location where_;
    std::vector<fs::path> folders_;
    LabelFile result_;
    std::map<fs::path, std::pair<int, std::string>> firstUse_;
    std::pair<fs::path, cv::Size> decoded_;
    bool hasGuessed_ = false;
    bool hasEmptyText_ = false;
};

}  // namespace

LabelFile readLabelFile(const fs::path& file, const fs::path& dataFolder,
                        const std::string& delimiter) {
    return Reader(file, dataFolder).read(delimiter);
}

}  // namespace sharpbox::det
