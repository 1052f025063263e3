#include <algorithm>

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QLocale>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>
#include <QTreeWidget>
#include <qcustomplot.h>

#include "app/tasks.h"
#include "core/base/files.h"
#include "core/run/run_folder.h"
#include "tests/support/fixtures.h"
#include "tests/support/small_project.h"
#include "ui/main_window.h"
#include "ui/text.h"
#include "ui/widgets/image_view.h"
#include "ui/widgets/problem_views.h"

using namespace sharpbox;
using namespace sharpbox::test;

// Long enough for a slow machine. Nothing here measures time.
#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 120'000)

/// Uses the real window as a person would.
class WindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Scratch> scratch_;
    std::unique_ptr<ui::Preferences> preferences_;
    std::unique_ptr<ui::MainWindow> window_;

    template <typename Widget>
    Widget* find(const QString& name) const {
        auto* found = window_->findChild<Widget*>(name);
        if (found == nullptr) throw std::runtime_error("No widget is named " + name.toStdString());
        return found;
    }

    QString shownIn(const QString& name) const { return find<QLabel>(name)->text(); }
    qint64 step() const { return QLocale().toLongLong(shownIn("step").section(" / ", 0, 0)); }
    bool canClick(const QString& name) const {
        return find<QPushButton>(name)->isVisible() && find<QPushButton>(name)->isEnabled();
    }

    void click(const QString& name) const {
        if (!QTest::qWaitFor([&] { return canClick(name); }, 120'000))
            throw std::runtime_error("Cannot click " + name.toStdString());
        QTest::mouseClick(find<QPushButton>(name), Qt::LeftButton);
    }

    void type(const QString& key, const QString& text) const {
        auto* field = find<QLineEdit>(key);
        field->selectAll();
        field->insert(text);
    }

    void drop(const fs::path& path) const {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(ui::shown(path))});
        QDragEnterEvent enter(QPoint(9, 9), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(window_.get(), &enter);
        QApplication::sendEvent(window_.get(), &release);
    }

    QString visibleProblems() const {
        QString all;
        for (const auto* list : window_->findChildren<ui::ProblemList*>()) {
            for (int i = 0; i < list->count() && list->isVisible(); ++i)
                all += list->item(i)->text();
        }
        return all;
    }

    /// How many charts have a curve with a point in it.
    qsizetype drawnCharts() const {
        return std::ranges::count_if(
            window_->findChildren<QCustomPlot*>(), [](const QCustomPlot* plot) {
                return plot->graphCount() > 0 && plot->graph(0)->dataCount() > 0;
            });
    }

private slots:
    void init() {
        scratch_ = std::make_unique<Scratch>();
        preferences_ = std::make_unique<ui::Preferences>(ui::shown(*scratch_ / "studio.ini"));
        preferences_->setProjectsFolder(scratch_->path());
        window_ = std::make_unique<ui::MainWindow>(allTasks(), *preferences_);
        window_->resize(1280, 680);
        window_->show();
        QVERIFY(QTest::qWaitForWindowActive(window_.get()));
    }

    void cleanup() {
        window_.reset();
        preferences_.reset();
    }

    void theDemoPausesResumesAndStops() {
        const fs::path run = *scratch_ / "demo-sr/experiments/demo_x4";
        click("demo:sr");
        EVENTUALLY(step() > 0);
        click("pause");
        EVENTUALLY(shownIn("state") == "Paused");
        const qint64 pausedAt = step();
        click("saveNow");
        EVENTUALLY(isFile(statePath(run, pausedAt)));
        QCOMPARE(step(), pausedAt);
        EVENTUALLY(window_->findChild<ui::ImageView*>("output") != nullptr);
        const QImage early = find<ui::ImageView>("output")->image();

        click("start");
        EVENTUALLY(step() > pausedAt && shownIn("best").contains("dB"));
        click("stop");
        EVENTUALLY(shownIn("state") == "Stopped");
        const qint64 stoppedAt = step();
        QCOMPARE(listStates(run).front().step, stoppedAt);
        EVENTUALLY(drawnCharts() == 5);
        EVENTUALLY(find<ui::ImageView>("output")->image() != early);
        QCOMPARE(window_->size(), QSize(1280, 680));

        QCOMPARE(find<QPushButton>("start")->text().trimmed(), "Resume");
        QTest::keyClick(window_.get(), Qt::Key_F5);
        EVENTUALLY(step() > stoppedAt);
        QVERIFY(visibleProblems().contains(QString("Resuming from step %1.").arg(stoppedAt)));
        QTest::keyClick(window_.get(), Qt::Key_F5, Qt::ShiftModifier);
        EVENTUALLY(shownIn("state") == "Stopped");
    }

    void aLabelledFolderTrainsWithLiveBoxes() {
        createDemo(*taskNamed("det"), *scratch_ / "票据");
        fs::rename(*scratch_ / "票据/val.txt", *scratch_ / "票据/Label.txt");
        fs::remove(*scratch_ / "票据/config.yml");
        drop(*scratch_ / "票据");
        click("create");
        EVENTUALLY(canClick("yamlTab"));
        type("Train.dataset.transforms.EastRandomCropData.size", "64, 70");
        EVENTUALLY(shownIn("Train.dataset.transforms.EastRandomCropData.size:remark")
                       .contains("does not divide"));
        type("Train.dataset.transforms.EastRandomCropData.size", "64, 64");
        type("Global.epoch_num", "2");
        QTest::keyClick(window_.get(), Qt::Key_F5);
        EVENTUALLY(shownIn("state") == "Finished" && drawnCharts() == 4);
        QVERIFY(visibleProblems().contains("held-out"));
        EVENTUALLY(window_->findChild<ui::ImageView*>("boxes") != nullptr);
        QVERIFY(!find<ui::ImageView>("boxes")->outlines().empty());
    }

    void closingSavesTheRun() {
        click("demo:sr");
        EVENTUALLY(step() > 0);
        QTimer::singleShot(0, this, [this] {
            window_->findChild<QMessageBox*>()->button(QMessageBox::Yes)->click();
        });
        window_->close();
        EVENTUALLY(!window_->isVisible());
        const fs::path run = *scratch_ / "demo-sr/experiments/demo_x4";
        QCOMPARE(readRunInfo(run).status, RunStatus::Stopped);
        QCOMPARE(listStates(run).front().step, readRunInfo(run).step);
    }

    void aDroppedFolderBecomesAProjectWhoseFormFollowsItsYaml() {
        createDemo(*taskNamed("sr"), *scratch_ / "pictures");
        drop(*scratch_ / "pictures/train");
        click("create");
        EVENTUALLY(canClick("yamlTab"));
        type("train.total_iter", "<b>many");
        EVENTUALLY(shownIn("train.total_iter:remark").contains("not a whole number"));
        QCOMPARE(find<QLabel>("train.total_iter:remark")->textFormat(), Qt::PlainText);
        type("train.total_iter", "5e3");
        EVENTUALLY(!shownIn("train.total_iter:remark").contains("whole number"));

        click("yamlTab");
        auto* yaml = find<QPlainTextEdit>("yaml");
        QVERIFY(yaml->toPlainText().contains("total_iter: 5000\n"));
        const QString good = yaml->toPlainText().replace("gt_size: 96", "gt_size: 64  # 小");
        yaml->setPlainText(good + "broken: [");
        EVENTUALLY(visibleProblems().contains("not valid YAML"));
        QVERIFY(!canClick("saveSettings"));
        yaml->setPlainText(good);
        QCOMPARE(find<QLineEdit>("datasets.train.gt_size")->text(), "64");
        click("saveSettings");
        QCOMPARE(readFile(*scratch_ / "train/config.yml"), good.toStdString());
        QCOMPARE(find<QTreeWidget>("recent")->topLevelItemCount(), 1);
    }

    void aCommandLineRunOpensWithItsCharts() {
        const Project project =
            openWith(createDemo(*taskNamed("sr"), *scratch_ / "demo"), shrinkingOverrides("sr"));
        RunInfo info = Listener().train(project);
        drop(project.runFolder());
        EVENTUALLY(shownIn("state") == "Finished" && drawnCharts() == 5);
        info.status = RunStatus::Running;
        writeRunInfo(project.runFolder(), info);
        EVENTUALLY(shownIn("state") == "Interrupted");
        QVERIFY(visibleProblems().contains("Resume goes on from step 6"));
    }

    void badInputIsExplainedWhereItWasGiven() {
        drop(scratch_->write("notes.yml", "shopping: [tea]"));
        EVENTUALLY(visibleProblems().contains("not a training config"));
        click("newProjectPage");
        click("createAndStart");
        EVENTUALLY(shownIn("data:remark").contains("must be set"));
        drop(scratch_->write("c.yml", "model_type: SRModel"));
        EVENTUALLY(canClick("errorCount"));
        QTest::keyClick(window_.get(), Qt::Key_F5);
        EVENTUALLY(visibleProblems().contains("network_g.type: This must be set"));
    }

    void theThemeIsAppliedAndRemembered() {
        find<QComboBox>("theme")->setCurrentIndex(2);
        QCOMPARE_LT(window_->grab().toImage().pixelColor(1270, 5).lightness(), 60);
        QCOMPARE(preferences_->theme(), ui::ThemeChoice::Dark);
        find<QComboBox>("theme")->setCurrentIndex(1);
        QCOMPARE_GT(window_->grab().toImage().pixelColor(1270, 5).lightness(), 200);
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
