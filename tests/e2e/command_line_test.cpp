#include <QJsonArray>

#include "core/run/run_folder.h"
#include "tests/support/command.h"
#include "tests/support/fixtures.h"
#include "tests/support/small_project.h"

using namespace sharpbox;
using namespace sharpbox::test;

class CommandLineTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    Command run(const QStringList& arguments) const { return {arguments, scratch_.path()}; }

    static QStringList training(const QStringList& more) {
        QStringList arguments = {"train", "--json", "-opt", "演示/config.yml", "-o"};
        for (const std::string& each : shrinkingOverrides("sr"))
            arguments << QString::fromStdString(each);
        return arguments + more;
    }

private slots:
    void initTestCase() { QCOMPARE(run({"demo", "演示", "--task", "sr"}).status(), 0); }

    void trainUpscaleAndScoreAgree() {
        Command train = run(training({"--force_yml", "name=agree", "sharpbox:val_max_size=0",
                                      "datasets:val:dataroot_lq=~"}));
        QCOMPARE(train.json()["status"].toString(), "finished");
        QCOMPARE(train.json()["run"].toString(), text(scratch_ / "演示/experiments/agree"));
        const QString model = "演示/experiments/agree/models/net_g_best.pth";
        QCOMPARE(run({"upscale", "-m", model, "-i", "演示/val", "-o", "whole", "--json"})
                     .number("images"),
                 6);
        QCOMPARE(run({"upscale", "-m", model, "-i", "演示/val", "-o", "tiled", "--tile", "100"})
                     .status(),
                 0);
        Command score = run({"score", "tiled", "whole", "--y", "--crop-border", "4", "--json"});
        QCOMPARE(score.number("images"), 6);
        QCOMPARE_GT(score.number("ssim"), 0.9999);
        CHECK_CONTAINS(
            run({"upscale", "-m", model, "--scale", "2", "-i", "演示/val", "-o", "x"}).errors(),
            "enlarges 4 times, not 2");
    }

    void wrongUsageExitsWithTwo() {
        for (const QStringList& arguments :
             QList<QStringList>{{},
                                {"fly"},
                                {"train"},
                                {"demo", "x", "--task", "no"},
                                {"train", "-c", "演示", "-o", "nonsense"},
                                {"upscale", "-m", "bicubic", "-i", "a", "-o", "b"}}) {
            QCOMPARE(run(arguments).status(), 2);
        }
        for (const char* command : {"train", "demo", "upscale", "score", "detect", "eval"})
            QCOMPARE(run({command, "--help"}).status(), 0);
    }

    void badInputExitsWithOneAndStillPrintsJson() {
        Command train = run(training({"train.total_iter=soon"}));
        QCOMPARE(train.status(), 1);
        QCOMPARE(train.json()["problems"].toArray().first().toObject()["key"].toString(),
                 "train.total_iter");
        QCOMPARE(run({"score", "nowhere", "演示/val"}).status(), 1);
    }

    void oneBadFileDoesNotEndABatch() {
        scratch_.write("mixed/a.png", "broken");
        fs::copy_file(scratch_ / "演示/train/picture_01.png", scratch_ / "mixed/b.png");
        Command upscale =
            run({"upscale", "-m", "bicubic", "--scale", "2", "-i", "mixed", "-o", "out"});
        QCOMPARE(upscale.status(), 1);
        CHECK_CONTAINS(upscale.errors(), "a.png");
        QVERIFY(isFile(scratch_ / "out/b.png"));
    }

    void aTerminatedRunIsSavedAndResumes() {
        SKIP_ON_WINDOWS("Windows cannot ask a console program to terminate.");
        const fs::path folder = scratch_ / "演示/experiments/long";
        Command train = run(training({"name=long", "train.total_iter=1000000"}));
        QTRY_VERIFY_WITH_TIMEOUT(!listStates(folder).empty(), 120'000);
        CHECK_CONTAINS(run(training({"name=long"})).errors(), "Another process");
        train.process().terminate();
        QCOMPARE(train.status(), 1);
        const std::int64_t step = train.json()["step"].toInteger();
        QCOMPARE(listStates(folder).front().step, step);
        Command resumed = run(
            training({"name=long", QString("train.total_iter=%1").arg(step + 2), "--auto_resume"}));
        QCOMPARE(resumed.status(), 0);
        CHECK_CONTAINS(resumed.errors(), "Resuming from step " + std::to_string(step));
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
