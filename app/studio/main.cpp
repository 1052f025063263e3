#include <QApplication>
#include <QCommandLineParser>
#include <QTimer>

#include <opencv2/core/utils/logger.hpp>

#include "app/studio/runtimes.h"
#include "app/tasks.h"
#include "core/base/os.h"
#include "core/base/version.h"
#include "ui/language.h"
#include "ui/main_window.h"
#include "ui/text.h"

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setApplicationName("Sharpbox");
    QApplication::setApplicationVersion(sharpbox::kVersion);
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    QFont font = QApplication::font();
    font.setPointSizeF(std::max(font.pointSizeF(), 10.0));
    QApplication::setFont(font);

    QCommandLineParser parser;
    parser.setApplicationDescription("The Sharpbox window. The command line is sharpbox.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("path", "A config, a run folder, or a folder of images.",
                                 "[CONFIG or RUN]");
    parser.process(application);

    sharpbox::ui::Preferences preferences;
    const sharpbox::ui::Language language(preferences.language());
    sharpbox::ui::MainWindow window(sharpbox::allTasks(), sharpbox::allRuntimes(), preferences);
    window.show();
    if (!parser.positionalArguments().empty())
        window.openPath(sharpbox::ui::toPath(parser.positionalArguments().front()));
    // Leaving the loop stops a run and saves it, which the signal by itself would not.
    sharpbox::os::catchInterrupts();
    QTimer interrupts;
    QObject::connect(&interrupts, &QTimer::timeout, &window, [] {
        if (sharpbox::os::interrupted()) QApplication::exit(1);
    });
    interrupts.start(200);
    return QApplication::exec();
}
