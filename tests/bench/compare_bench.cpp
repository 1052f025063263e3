// Times frames of the real Compare page on a pair of 7680x4320 images.

#include <QApplication>

#include <opencv2/imgproc.hpp>

#include "core/imaging/image_file.h"
#include "tests/bench/timing.h"
#include "tests/support/widgets.h"
#include "ui/sr/compare_page.h"

using namespace sharpbox;
using namespace sharpbox::test;

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    Studio studio;
    studio.window.resize(1920, 1040);
    for (const int number : {1, 2}) {
        cv::Mat image;
        cv::resize(noiseImage({1920, 1080}, CV_8UC3, number), image, {7680, 4320});
        writeImage(studio.scratch / std::format("{}.bmp", number), image);
    }
    studio.click("comparePage");
    studio.find<ui::PathPicker>("source1")->choose(studio.scratch / "2.bmp");
    studio.find<ui::PathPicker>("source2")->choose(studio.scratch / "1.bmp");
    studio.find<ui::PathPicker>("source3")->choose({});
    studio.drop(studio.scratch / "1.bmp");
    auto* view = studio.find<ui::CompareView>("pane1");
    const auto* scores = studio.window.findChild<ui::CompareScores*>();
    spinUntil([&] { return !view->image().isNull() && scores->isComplete(); });

    const PaintCounter paints(view);
    const auto timeFrames = [&](const std::string& what, const std::function<void(double)>& move) {
        measure(what, 60, [&](int frame) {
            const int before = paints.count();
            move(0.3 + frame / 150.0);
            spinUntil([&] { return paints.count() > before; });
        });
    };
    for (const char* mode : {"sideBySide", "wipe"}) {
        studio.click(mode);
        for (const double zoom : {1.0, 3.0, 12.0}) {
            const std::string name = std::format("{}, {} times the fit: ", mode, zoom);
            timeFrames(name + "pan",
                       [&](double place) { view->setViewpoint({zoom, {place, 0.5}}); });
            if (mode == std::string_view("wipe"))
                timeFrames(name + "wipe", [&](double place) { view->setDivider(place); });
        }
    }
    reportPeakMemory();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
