// Times the real Tune page on 500 generated maps of 736x1280, each with 15 labelled texts and 3
// faint false ones. A stand-in for the network draws the maps.

#include <climits>

#include <QApplication>
#include <QSlider>

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/base/random.h"
#include "core/imaging/image_file.h"
#include "tests/bench/timing.h"
#include "tests/support/widgets.h"
#include "ui/det/verdict_panel.h"

using namespace sharpbox;
using namespace sharpbox::test;

namespace {

constexpr int kImages = 500;

Polygon cornersOf(const cv::RotatedRect& rectangle) {
    std::vector<cv::Point2f> corners;
    rectangle.points(corners);
    return toPolygon(corners);
}

std::vector<cv::RotatedRect> textsOf(std::uint64_t image) {
    RandomStream random{image};
    std::vector<cv::RotatedRect> texts;
    constexpr int kCells = 18;
    texts.reserve(kCells);
    for (int cell = 0; cell < kCells; ++cell) {
        texts.emplace_back(
            cv::Point(cell % 3 * 420 + random.integer(180, 240), cell / 3 * 120 + 64),
            cv::Size(random.integer(50, 220), random.integer(20, 48)),
            static_cast<float>(random.uniform(-12, 12)));
    }
    return texts;
}

cv::Mat mapOf(std::uint64_t image) {
    RandomStream random{image, 1};
    cv::Mat map(736, 1280, CV_32F);
    cv::RNG(image).fill(map, cv::RNG::UNIFORM, 0, 0.05);
    int number = 0;
    for (cv::RotatedRect text : textsOf(image)) {
        text.size -= cv::Size2f(1, 1) * (text.size.height * 0.6F);
        cv::fillConvexPoly(map, truncated(cornersOf(text)),
                           number++ < 15 ? random.uniform(0.6, 1) : random.uniform(0.35, 0.7));
    }
    cv::blur(map, map, {3, 3});
    return map;
}

fs::path writeSet(const Scratch& scratch) {
    writeImage(scratch / "scene.jpg", noiseImage({1280, 736}, CV_8UC3, 0));
    std::string lines;
    for (int i = 0; i < kImages; ++i) {
        det::LabelLine line{std::format("{}.jpg", i)};
        fs::create_hard_link(scratch / "scene.jpg", scratch / line.path);
        for (const cv::RotatedRect& text : textsOf(i))
            line.boxes.push_back({cornersOf(text), "text"});
        line.boxes.resize(15);
        lines += det::formatLabelLine(line);
    }
    return scratch.write("labels.txt", lines);
}

}  // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    ui::Runtimes runtimes;
    runtimes.openDetector = [](const fs::path& /*model*/, const Options& /*options*/) {
        return det::Detector{
            [next = std::make_shared<int>(0)](const cv::Mat& /*bgr*/) { return mapOf((*next)++); }};
    };
    Studio studio(runtimes);
    studio.window.resize(1920, 1040);
    studio.drop(studio.scratch / "stand-in.pdparams");
    studio.drop(writeSet(studio.scratch));
    auto* session = studio.window.findChild<ui::TuningSession*>();
    const PaintCounter paints(studio.find<QWidget>("verdict"));
    int paintsAtVerdict = 0;
    QObject::connect(studio.window.findChild<ui::VerdictPanel*>(), &ui::VerdictPanel::judged,
                     [&] { paintsAtVerdict = paints.count(); });
    const auto settle = [&] {
        spinUntil([&] { return session->landscape() && !session->isScoreStale(); });
        QTest::qWait(60);
    };
    for (const QString name : {"box_thresh", "unclip_ratio", "thresh"}) {
        auto* slider = studio.find<QSlider>(name + ":slider");
        const auto move = [&](int i) { slider->setValue(slider->value() + (i % 2 == 0 ? 3 : -3)); };
        measure(
            name.toStdString() + ": image redrawn", 10,
            [&](int i) {
                paintsAtVerdict = INT_MAX;
                move(i);
                spinUntil([&] { return paints.count() > paintsAtVerdict; });
            },
            settle);
        measure(
            name.toStdString() + ": whole set scored", 10,
            [&](int i) {
                move(i);
                spinUntil([&] { return !session->isScoreStale(); });
            },
            settle);
    }
    std::cout << "Hmean " << studio.shownIn("set:hmean").toStdString() << '\n';
    measure(
        "tune", 3, [&](int /*run*/) { det::searchSettings(session->set(), {}, {}, noPulse); },
        settle);
    reportPeakMemory();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
