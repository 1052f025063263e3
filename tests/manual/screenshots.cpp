// Takes the manual's screenshots, on the demos' generated data. scripts/take-screenshots runs it.

#include <QApplication>
#include <QComboBox>

#include "tests/support/widgets.h"
#include "ui/language.h"

using namespace sharpbox;
using namespace sharpbox::test;

class Screenshots : public QObject {
    Q_OBJECT

    static void take(Studio& studio, const QString& page, const std::string& name) {
        studio.click(page);
        const auto isBusy = [&] {
            return std::ranges::any_of(studio.window.findChildren<QProgressBar*>(),
                                       &QWidget::isVisible);
        };
        QTest::qWait(1000);
        if (page != "trainPage") EVENTUALLY(!isBusy());
        QTest::qWait(3000);
        QVERIFY(studio.window.grab().save(ui::shown(sourceFolder() / "docs/images" / name)));
    }

    static void trainDemo(Studio& studio, const QString& task, ui::ThemeChoice theme) {
        studio.window.resize(1360, 820);
        studio.find<QComboBox>("theme")->setCurrentIndex(static_cast<int>(theme));
        studio.click("demo:" + task);
        QTRY_VERIFY_WITH_TIMEOUT(studio.shownIn("state") == ui::shown(RunStatus::Finished),
                                 280'000);
    }

private slots:
    void superResolution() {
        Studio studio;
        trainDemo(studio, "sr", ui::ThemeChoice::Light);
        take(studio, "trainPage", "train.png");
        take(studio, "comparePage", "compare.png");
    }

    void textDetection() {
        Studio studio;
        trainDemo(studio, "det", ui::ThemeChoice::Dark);
        take(studio, "dataPage", "data.png");
        take(studio, "tunePage", "tune.png");
    }

    void chinese() {
        const ui::Language language("zh_CN");
        Studio studio;
        trainDemo(studio, "det", ui::ThemeChoice::Light);
        take(studio, "trainPage", "train-zh-CN.png");
    }
};

QTEST_MAIN(Screenshots)
#include "screenshots.moc"
