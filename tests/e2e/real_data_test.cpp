#include <algorithm>
#include <fstream>
#include <map>

#include <QJsonArray>
#include <QJsonDocument>

#include "core/base/files.h"
#include "core/det/inference_setup.h"
#include "core/det/label_file.h"
#include "core/det/onnx_detector.h"
#include "core/det/tuning/search.h"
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

    void aTrainedDetectorScoresAsInPaddleOcr() {
        const QJsonArray rows = expected("db_mv3-icdar2015.json").array();
        QVERIFY(!rows.empty());
        for (const auto& row : rows) {
            const QJsonObject theirs = row.toObject();
            Command eval = run(
                {"eval", "-m", data("weights/db_mv3_icdar/best_accuracy"), "--labels",
                 data("icdar2015/test.txt"), "--json", "-o",
                 QString("PostProcess.unclip_ratio=%1").arg(theirs["unclip_ratio"].toDouble())});
            QCOMPARE(eval.number("images"), 60);
            for (const char* score : {"precision", "recall", "hmean"})
                CHECK_NEAR(eval.number(score), theirs[score].toDouble(), 0.005);
        }
    }

    void anOnnxDetectorScoresAsInPaddleOcrAtEverySetting() {
        const fs::path model = realData() / "weights/ch_PP-OCRv3_det_infer.onnx";
        EventSink silent;
        RunLog log(silent);
        const Options options = det::setUpInference(model, {}, {}, log).options;
        const det::Detector detector =
            det::onnxDetector(std::make_shared<OnnxModel>(model), options);
        const auto set = std::make_shared<det::MappedSet>(
            det::readLabelFile(realData() / "receipts/val.txt", {}).images);
        for (size_t i = 0; i < set->size(); ++i) set->put(i, detector.mapOf(set->images()[i].file));
        det::SetScorer scorer(set);
        const QJsonArray rows = expected("ppocrv3-receipts-val.json").array();
        QCOMPARE(rows.size(), 39);
        double best = 0;
        for (const auto& row : rows) {
            const QJsonObject theirs = row.toObject();
            scorer.update({.regions = {theirs["thresh"].toDouble()},
                           .unclipRatio = theirs["unclip_ratio"].toDouble()});
            const det::Tally ours = scorer.total(theirs["box_thresh"].toDouble());
            CHECK_NEAR(ours.precision(), theirs["precision"].toDouble(), 0.005);
            CHECK_NEAR(ours.recall(), theirs["recall"].toDouble(), 0.005);
            best = std::max(best, theirs["hmean"].toDouble());
        }
        QCOMPARE_GE(det::searchSettings(set, {}, {}, noPulse).atBest.hmean(), best);
    }

    void itsBoxesArePaddleOcrs() {
        QCOMPARE(
            run({"detect", "-c", data("weights/db_mv3_icdar/config.yml"), "-m",
                 data("weights/db_mv3_icdar"), "-i", data("icdar2015/test"), "--out", "boxes.txt"})
                .status(),
            0);
        std::map<fs::path, std::vector<det::Box>> ours;
        for (const auto& image :
             det::readLabelFile(scratch_ / "boxes.txt", realData() / "icdar2015").images)
            ours[image.file] = image.boxes;
        int all = 0;
        int matched = 0;
        const auto isClose = [](cv::Point2d a, cv::Point2d b) {
            return std::abs(a.x - b.x) <= 1 && std::abs(a.y - b.y) <= 1;
        };
        for (const auto& image :
             det::readLabelFile(realData() / "expected/db_mv3-icdar2015-boxes.txt",
                                realData() / "icdar2015")
                 .images) {
            for (const det::Box& theirs : image.boxes) {
                ++all;
                if (std::ranges::any_of(ours[image.file], [&](const det::Box& box) {
                        return std::ranges::equal(box.points, theirs.points, isClose);
                    }))
                    ++matched;
            }
        }
        qInfo("%d of %d boxes match", matched, all);
        QCOMPARE_GT(all, 200);
        QCOMPARE_GE(matched, 0.99 * all);
    }

    void everyStockDetectionConfigTrains() {
        std::ifstream all(realData() / "receipts/val.txt");
        std::string first;
        std::getline(all, first);
        const QString labels = text(scratch_.write("one.txt", first));
        for (const auto& config : fs::directory_iterator(realData() / "configs/paddleocr")) {
            Command train = run(
                {"train", "-c", text(config.path()), "-o",
                 "Global.pretrained_model=", "Global.epoch_num=1",
                 "Train.loader.batch_size_per_card=1", "Train.dataset.data_dir=" + data("receipts"),
                 "Train.dataset.label_file=" + labels, "Eval.dataset.data_dir=" + data("receipts"),
                 "Eval.dataset.label_file_list=[" + labels + "]",
                 "Train.dataset.transforms.EastRandomCropData.size=[128, 128]",
                 "Eval.dataset.transforms.DetResizeForTest.image_shape=[128, 128]"});
            QVERIFY2(train.status() == 0 && train.errors().find("unknown") == std::string::npos,
                     train.errors().c_str());
        }
    }

    void awkwardLabelFilesGiveTheirBoxes() {
        const std::map<std::string, size_t> fewer = {
            {"no-text-image", 2}, {"cut-off", 2}, {"missing-image", 2}};
        for (const auto& entry : fs::directory_iterator(realData() / "awkward")) {
            if (entry.path().extension() != ".txt") continue;
            const det::LabelFile labels = det::readLabelFile(entry.path(), {});
            const std::string name = toUtf8(entry.path().stem());
            size_t boxes = 0;
            for (const auto& image : labels.images)
                boxes += std::ranges::count(image.boxes, false, &det::Box::isIgnored);
            QVERIFY2(boxes == (fewer.contains(name) ? fewer.at(name) : 4), name.c_str());
            QVERIFY2(hasErrors(labels.problems) == (name == "cut-off" || name == "missing-image"),
                     name.c_str());
        }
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
