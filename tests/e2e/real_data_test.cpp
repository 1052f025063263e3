#include <QJsonDocument>

#include "core/base/files.h"
#include "core/imaging/image_file.h"
#include "tests/support/command.h"
#include "tests/support/fixtures.h"

using namespace sharpbox;
using namespace sharpbox::test;

/// Against published figures, and those of the tools that users come from.
class RealDataTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    Command run(const QStringList& arguments) const { return {arguments, scratch_.path()}; }
    static QString data(const QString& name) { return text(realData()) + "/" + name; }
    static QJsonDocument expected(const char* name) {
        return QJsonDocument::fromJson(
            QByteArray::fromStdString(readFile(realData() / "expected" / name)));
    }

private slots:
    void initTestCase() { SKIP_WITHOUT_REAL_DATA(); }

    void bicubicScoresAsPublished() {
        QCOMPARE(run({"upscale", "-m", "bicubic", "--scale", "4", "-i", data("sr/Set5/LR"), "-o",
                      "bicubic"})
                     .status(),
                 0);
        Command score =
            run({"score", "bicubic", data("sr/Set5/HR"), "--y", "--crop-border", "4", "--json"});
        CHECK_NEAR(score.number("psnr"), 28.42, 0.03);
        CHECK_NEAR(score.number("ssim"), 0.810, 0.002);
    }

    void aPublishedModelScoresAsInBasicSr() {
        for (const QString set : {"Set5", "Set14"}) {
            const QJsonValue theirs = expected("animevideov3.json")[set];
            QCOMPARE(run({"upscale", "-m", data("weights/realesr-animevideov3.pth"), "-i",
                          data("sr/" + set + "/LR"), "-o", set})
                         .status(),
                     0);
            const QStringList scoring = {"score",         set, data("sr/" + set + "/HR"),
                                         "--crop-border", "4", "--json"};
            Command onY = run(scoring + QStringList("--y"));
            CHECK_NEAR(onY.number("psnr"), theirs["psnr_y"].toDouble(), 0.01);
            CHECK_NEAR(onY.number("ssim"), theirs["ssim_y"].toDouble(), 0.0005);
            CHECK_NEAR(run(scoring).number("psnr"), theirs["psnr_rgb"].toDouble(), 0.01);
        }
    }

    void theStockRrdbConfigTrains() {
        Command train =
            run({"train", "-opt", data("configs/basicsr/train_RRDBNet_PSNR_x4.yml"), "--json",
                 "--force_yml", "datasets:train:dataroot_gt=" + data("sr/T91"),
                 "datasets:train:dataroot_lq=~", "datasets:val:dataroot_gt=" + data("sr/Set5/HR"),
                 "datasets:val:dataroot_lq=" + data("sr/Set5/LR"),
                 "datasets:train:batch_size_per_gpu=1", "train:total_iter=1",
                 "sharpbox:val_max_size=64"});
        QVERIFY2(train.status() == 0, train.errors().c_str());
        QVERIFY(train.errors().find("unknown") == std::string::npos);
    }

    void everyValidImageReads() {
        for (const char* folder : {"pngsuite", "exif", "formats"}) {
            for (const fs::path& file : requireImages(realData() / "images" / folder)) {
                QVERIFY2(readImageAsStored(file).size() == readImage(file).size(),
                         toUtf8(file).c_str());
            }
        }
    }
};

QTEST_GUILESS_MAIN(RealDataTest)
#include "real_data_test.moc"
