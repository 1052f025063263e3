#include <QApplication>
#include <QWheelEvent>

#include "tests/support/fixtures.h"
#include "ui/models/chart_plan.h"
#include "ui/text.h"
#include "ui/widgets/image_view.h"
#include "ui/widgets/problem_views.h"

using namespace sharpbox;
using namespace sharpbox::test;

using Kind = MetricRecord::Kind;

class ViewsTest : public QObject {
    Q_OBJECT

private slots:
    void aResumeDropsTheStepsThatWereLost() {
        ui::RunHistory history;
        for (const int step : {1, 2, 3}) history.add({Kind::Train, step, 0, {{"loss", step}}});
        history.add({Kind::Resume, 1});
        history.add({Kind::Train, 2, 0, {{"loss", 9}}});
        QCOMPARE(history.series().at(0).values, QList<double>({1, 9}));
    }

    void smoothingHasNoBiasAtTheStart() {
        QCOMPARE(ui::smoothed({4, 1}, 0.5), QList<double>({4, 2}));
        QCOMPARE(ui::smoothed({4, 1}, 0), QList<double>({4, 1}));
    }

    void memoryIsLabelledForItsDevice() {
        ui::RunHistory onCpu;
        onCpu.add({Kind::Train, 1, 0, {{std::string(kRamName), 1 << 29}}});
        QCOMPARE(ui::ChartPlan::of(onCpu, {}).at(3).title, "RAM, GB");
        QCOMPARE(ui::ChartPlan::of(onCpu, {}).at(3).curves.at(0).series.values[0], 0.5);
        ui::RunHistory onCard;
        onCard.add({Kind::Train,
                    1,
                    0,
                    {{std::string(kVramAllocatedName), 1}, {std::string(kVramTotalName), 2}}});
        QCOMPARE(ui::ChartPlan::of(onCard, {}).at(3).title, "VRAM, GB");
        QVERIFY(ui::ChartPlan::of(onCard, {}).front().curves.empty());
    }

    void zoomKeepsThePixelUnderThePointer() {
        const ui::Picture picture(noiseImage({20, 20}, CV_8UC3, 0));
        ui::ImageView view;
        view.resize(200, 200);
        view.setPicture(picture);
        const QImage& image = picture.image();
        const QPoint pointer(35, 155);
        QWheelEvent wheel(pointer, pointer, {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
        QCOMPARE_GT(view.viewpoint().zoom, 3);
        QCOMPARE(view.grab().toImage().pixel(pointer + QPoint(8, 8)), image.pixel(3, 15));
    }

    void longMessagesWrapEvenWithoutSpaces() {
        const auto heightFor = [](int letters) {
            ui::ProblemList list;
            list.resize(300, 400);
            list.add({Severity::Error, Message::verbatim("票据" + std::string(letters, 'x'))});
            return list.contentHeight();
        };
        QCOMPARE_GT(heightFor(600), 3 * heightFor(1));
    }

    void toolTipsEscapeMarkup() { QVERIFY(ui::plainToolTip("<img src=x>").contains("&lt;img")); }
};

QTEST_MAIN(ViewsTest)
#include "views_test.moc"
