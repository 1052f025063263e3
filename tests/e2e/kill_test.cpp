#include "core/base/files.h"
#include "core/base/random.h"
#include "core/run/metric_log.h"
#include "core/run/run_folder.h"
#include "tests/support/demo_runs.h"

using namespace sharpbox;
using namespace sharpbox::test;

namespace {

bool isInMidSave(const fs::path& runFolder) {
    std::error_code ignored;
    for (const fs::path& place : {runFolder, runFolder / "models", runFolder / "training_states"}) {
        for (fs::directory_iterator entry(place, ignored), end; entry != end;
             entry.increment(ignored)) {
            const fs::path kind = entry->path().stem().extension();
            if (entry->path().extension() == ".partial" && kind != ".json" && kind != ".yml")
                return true;
        }
    }
    return false;
}

/// The steps that have a training record, once those that a resume has overtaken are dropped.
std::vector<std::int64_t> chartedSteps(const fs::path& runFolder) {
    std::vector<std::int64_t> steps;
    for (const MetricRecord& record : MetricReader(runFolder).readNew()) {
        if (record.kind == MetricRecord::Kind::Resume)
            std::erase_if(steps, [&](std::int64_t step) { return step > record.step; });
        if (record.kind == MetricRecord::Kind::Train) steps.push_back(record.step);
    }
    return steps;
}

}  // namespace

/// Kills training at seeded moments. SHARPBOX_KILLS says how often, for each kind of run.
class KillTest : public QObject {
    Q_OBJECT

    DemoRuns runs_;

private slots:
    void aKilledRunEndsAsAnUnbrokenOne_data() {
        QTest::addColumn<QString>("name");
        for (const char* kind : {"sr", "gan", "det"}) QTest::newRow(kind) << kind;
    }

    void aKilledRunEndsAsAnUnbrokenOne() {
        QFETCH(const QString, name);
        const std::string kind = name.toStdString();
        const int wanted = qEnvironmentVariableIsSet("SHARPBOX_KILLS")
                               ? qEnvironmentVariableIntValue("SHARPBOX_KILLS")
                               : 5;
        const Texts settings = lasting(kind, 24) + Texts{"sharpbox.save_minutes=0"};
        QCOMPARE(runs_.train(kind, "unbroken", settings)->status(), 0);
        const fs::path unbroken = runs_.project(kind, "unbroken").runFolder();
        const fs::path folder = runs_.project(kind, "killed").runFolder();
        const std::string weights = kind == "det" ? "latest.pdparams" : "models/net_g_latest.pth";
        const std::string best = kind == "det" ? "best_accuracy.pdparams" : "models/net_g_best.pth";
        RandomStream random({RandomStream::key(kind)});
        int kills = 0;
        int midSave = 0;
        while (kills < wanted) {
            fs::remove_all(folder);
            for (bool isFinished = false; !isFinished;) {
                const std::string threads = (kind == "det" ? "Train.loader.num_workers="
                                                           : "datasets.train.num_worker_per_gpu=") +
                                            std::to_string(random.integer(0, 3));
                const auto before = fs::file_time_type::clock::now();
                const auto run =
                    runs_.train(kind, "killed", settings + Texts{threads}, {"--auto_resume"});
                const auto waitFor = [&](const std::function<bool()>& isTime) {
                    while (!isTime() && run->process().state() != QProcess::NotRunning)
                        run->process().waitForFinished(1);
                };
                const bool isToBeKilled = kills < wanted;
                if (isToBeKilled) {
                    // From the moment that it first writes, since a kill before that shows nothing.
                    std::error_code isAbsent;
                    waitFor([&] {
                        return fs::last_write_time(folder / kRunConfigName, isAbsent) > before;
                    });
                    run->process().waitForFinished(random.integer(0, 250));
                    if (random.chance(0.6)) waitFor([&] { return isInMidSave(folder); });
                    run->process().kill();
                }
                isFinished = run->status() == 0;
                QVERIFY2(isFinished || (isToBeKilled && run->status() == -1),
                         run->errors().c_str());
                QVERIFY2(run->errors().find("passed over") == std::string::npos,
                         run->errors().c_str());
                kills += isFinished ? 0 : 1;
                midSave += !isFinished && isInMidSave(folder) ? 1 : 0;
            }
            QVERIFY(tensorBytesOf(folder) == tensorBytesOf(unbroken));
            for (const std::string& file : {weights, best})
                QVERIFY(readFile(folder / file) == readFile(unbroken / file));
            QVERIFY(readFile(latestStatePath(folder)) == readFile(statePath(folder, 24)));
            QCOMPARE(chartedSteps(folder), chartedSteps(unbroken));
            QVERIFY(!isInMidSave(folder));
        }
        qInfo("%d kills, %d of them in mid-save", kills, midSave);
    }
};

QTEST_GUILESS_MAIN(KillTest)
#include "kill_test.moc"
