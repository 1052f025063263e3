#include "core/det/postprocess.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <opencv2/geometry.hpp>
#include <opencv2/imgproc.hpp>

namespace sharpbox::det {
namespace {

// In pixels of the map, before and after growing.
constexpr float kMinSide = 3;
constexpr float kMinGrownSide = 5;

struct Quad {
    Polygon corners;
    float shortSide = 0;
};

Quad tightestQuad(const PixelPolygon& points) {
    const cv::RotatedRect rectangle = cv::minAreaRect(points);
    std::array<cv::Point2f, 4> byX;
    rectangle.points(byX.data());
    std::ranges::stable_sort(byX, {}, &cv::Point2f::x);
    if (byX[1].y <= byX[0].y) std::swap(byX[0], byX[1]);
    if (byX[3].y <= byX[2].y) std::swap(byX[2], byX[3]);
    return {{byX[0], byX[2], byX[3], byX[1]},
            std::min(rectangle.size.width, rectangle.size.height)};
}

double meanInside(const cv::Mat& probabilities, Polygon polygon) {
    const cv::Rect2d bounds = boundsOf(polygon);
    const auto pixel = [&](double x, double y) {
        return cv::Point(std::clamp(static_cast<int>(x), 0, probabilities.cols - 1),
                         std::clamp(static_cast<int>(y), 0, probabilities.rows - 1));
    };
    const cv::Rect window(
        pixel(std::floor(bounds.x), std::floor(bounds.y)),
        pixel(std::ceil(bounds.br().x), std::ceil(bounds.br().y)) + cv::Point(1, 1));
    for (cv::Point2d& point : polygon) point -= cv::Point2d(window.tl());
    cv::Mat mask = cv::Mat::zeros(window.size(), CV_8U);
    cv::fillPoly(mask, std::vector{truncated(polygon)}, 1);
    return cv::mean(probabilities(window), mask)[0];
}

/// In the map's coordinates, or nothing if a test drops it.
std::optional<Detection> boxOf(const PixelPolygon& contour, const cv::Mat& probabilities,
                               const PostProcess& settings) {
    Polygon core;
    if (settings.givesPolygons) {
        PixelPolygon simpler;
        cv::approxPolyDP(contour, simpler, 0.002 * cv::arcLength(contour, true), true);
        if (simpler.size() >= 4) core = toPolygon(simpler);
    } else if (Quad quad = tightestQuad(contour); quad.shortSide >= kMinSide) {
        core = std::move(quad.corners);
    }
    if (core.empty()) return std::nullopt;
    const double score =
        meanInside(probabilities,
                   settings.scoresContour && !settings.givesPolygons ? toPolygon(contour) : core);
    if (score < settings.boxThreshold) return std::nullopt;

    const std::vector<PixelPolygon> grown =
        offsetBy(core, areaOf(core) * settings.unclipRatio / perimeterOf(core));
    if (grown.size() != 1) return std::nullopt;
    const Quad quad = tightestQuad(grown[0]);
    if (quad.shortSide < kMinGrownSide) return std::nullopt;
    return Detection{settings.givesPolygons ? toPolygon(grown[0]) : quad.corners, score};
}

}  // namespace

PostProcess PostProcess::of(const Options& options) {
    return {options.real("PostProcess.thresh"),
            options.real("PostProcess.box_thresh"),
            options.real("PostProcess.unclip_ratio"),
            options.smallInteger("PostProcess.max_candidates"),
            options.flag("PostProcess.use_dilation"),
            options.text("PostProcess.score_mode") == "slow",
            options.text("PostProcess.box_type") == "poly"};
}

std::vector<Detection> findBoxes(const cv::Mat& probabilities, cv::Size sourceSize,
                                 const PostProcess& settings) {
    cv::Mat foreground = probabilities > settings.threshold;
    if (settings.dilates) cv::dilate(foreground, foreground, cv::Mat::ones(2, 2, CV_8U));
    std::vector<PixelPolygon> contours;
    cv::findContours(foreground, contours, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
    contours.resize(std::min<size_t>(contours.size(), settings.maxCandidates));

    const auto toSource = [](double value, int mapSide, int sourceSide) {
        return std::clamp(std::nearbyint(value / mapSide * sourceSide), 0.0, 1.0 * sourceSide);
    };
    std::vector<Detection> boxes;
    for (const PixelPolygon& contour : contours) {
        std::optional<Detection> box = boxOf(contour, probabilities, settings);
        if (!box) continue;
        for (cv::Point2d& point : box->points) {
            point = {toSource(point.x, probabilities.cols, sourceSize.width),
                     toSource(point.y, probabilities.rows, sourceSize.height)};
        }
        boxes.push_back(std::move(*box));
    }
    return boxes;
}

}  // namespace sharpbox::det
