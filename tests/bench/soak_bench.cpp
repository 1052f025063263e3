// soak_bench [MINUTES]: trains the detection demo in the real window, goes back and forth between
// its charts and previews and the Tune page's sliders, and prints the memory each minute.

#include <QSlider>

#include "core/base/files.h"
#include "core/base/random.h"
#include "core/config/yaml_writer.h"
#include "tests/bench/timing.h"
#include "tests/support/small_project.h"
#include "tests/support/widgets.h"

using namespace sharpbox;
using namespace sharpbox::test;

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    const int minutes = QApplication::arguments().value(1, "30").toInt();
    Studio studio;
    const fs::path config = createDemo(*taskNamed("det"), studio.scratch / "demo");
    const Project project = openWith(
        config,
        {"Global.epoch_num=100000", "Optimizer.lr.warmup_epoch=1", "sharpbox.save_minutes=0.5"});
    writeFileAtomically(config, toYaml(project.options().values()));
    studio.window.openPath(config);
    studio.click("trainPage");
    studio.click("start");
    while (!isFile(project.runFolder() / "latest.pdparams")) QTest::qWait(500);
    studio.window.openPath(
        copyInto(project.runFolder() / "latest.pdparams", studio.scratch.path()));

    RandomStream random({1});
    const auto wiggle = [&](const char* page, const char* name) {
        studio.click(page);
        for (int i = 0; i < 5; ++i) {
            auto* slider = studio.find<QSlider>(name);
            slider->setValue(random.integer(slider->minimum(), slider->maximum()));
            QTest::qWait(500);
        }
    };
    const Stopwatch watch;
    for (int minute = 1; minute <= minutes; ++minute) {
        std::vector<std::uint64_t> readings;
        while (watch.seconds() < 60.0 * minute) {
            wiggle("trainPage", "smoothing");
            wiggle("tunePage", random.chance(0.5) ? "thresh:slider" : "unclip_ratio:slider");
            readings.push_back(os::processMemoryBytes());
        }
        std::ranges::sort(readings);
        std::cout << std::format("minute {:2}: {} MB, step {}, {}\n", minute,
                                 readings.at(readings.size() / 2) / 1'000'000,
                                 studio.shownIn("step").toStdString(),
                                 studio.shownIn("state").toStdString())
                  << std::flush;
    }
    reportPeakMemory();
    return 0;
} catch (const std::exception& cause) {
    std::cerr << cause.what() << '\n';
    return 1;
}
