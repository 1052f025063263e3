// Trains each demo in the real window, and repaints all of it 60 times a second. A frame lasts from
// when it was due until it has been painted.

#include <QApplication>
#include <QTest>
#include <QTimer>

#include "core/base/files.h"
#include "core/config/yaml_writer.h"
#include "tests/bench/timing.h"
#include "tests/support/small_project.h"
#include "tests/support/widgets.h"

using namespace sharpbox;
using namespace sharpbox::test;

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    for (const auto& [task, length] :
         {std::pair("sr", "train.total_iter=1000000"), {"det", "Global.epoch_num=100000"}}) {
        Studio studio;
        studio.window.resize(1920, 1040);
        const fs::path config = createDemo(*taskNamed(task), studio.scratch / "demo");
        writeFileAtomically(config, toYaml(openWith(config, {length}).options().values()));
        studio.window.openPath(config);
        studio.click("trainPage");
        studio.click("start");
        QTest::qWait(3000);
        std::vector<double> frames;
        for (const Stopwatch all; all.seconds() < 30;) {
            constexpr int kPause = 16;
            const Stopwatch watch;
            QEventLoop loop;
            QTimer::singleShot(kPause, Qt::PreciseTimer, &loop, &QEventLoop::quit);
            loop.exec();
            studio.window.repaint();
            frames.push_back(1000 * watch.seconds() - kPause);
        }
        std::ranges::sort(frames);
        std::cout << std::format("{}: {} frames up to step {}, median {:.1f} ms, 99th percentile "
                                 "{:.1f} ms, slowest {:.1f} ms\n",
                                 task, frames.size(), studio.shownIn("step").toStdString(),
                                 frames[frames.size() / 2], frames[frames.size() * 99 / 100],
                                 frames.back());
    }
    return 0;
} catch (const std::exception& cause) {
    std::cerr << cause.what() << '\n';
    return 1;
}
