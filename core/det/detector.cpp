#include "core/det/detector.h"

#include <opencv2/imgproc.hpp>

#include "core/imaging/image_file.h"

namespace sharpbox::det {

std::vector<Detection> Detector::detect(const cv::Mat& bgr) const {
    cv::Mat input;
    cv::resize(bgr, input, resize.sizeFor(bgr.size()));
    return findBoxes(probabilities(input), bgr.size(), postProcess);
}

std::vector<Detection> Detector::detect(const fs::path& image) const {
    const cv::Mat bgr = readImage(image);
    try {
        return detect(bgr);
    } catch (const std::exception& cause) {
        const Problem problem = problemsOf(cause).front();
        throw Error(problem.what, {image}, problem.fix);
    }
}

std::optional<Tally> evaluate(const Detector& detector, const Images& images,
                              const std::function<bool(size_t)>& keepGoing) {
    Tally total;
    for (size_t i = 0; i < images.size(); ++i) {
        if (!keepGoing(i)) return std::nullopt;
        total += matchBoxes(images[i].boxes, detector.detect(images[i].file));
    }
    return total;
}

}  // namespace sharpbox::det
