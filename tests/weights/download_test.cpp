#include "core/weights/download.h"

#include <format>
#include <future>

#include <QTcpServer>
#include <QTcpSocket>

#include "core/base/files.h"
#include "tests/support/fixtures.h"

using namespace sharpbox;
using namespace sharpbox::test;

/// Against a server of its own, on loopback.
class DownloadTest : public QObject {
    Q_OBJECT

    Scratch cache_;
    QTcpServer server_;
    QByteArray reply_;
    QList<QByteArray> requests_;

    std::string address(const std::string& path) const {
        return std::format("http://127.0.0.1:{}{}", server_.serverPort(), path);
    }

    static QByteArray ok(const QByteArray& body, qsizetype length) {
        return "HTTP/1.1 200 OK\r\nContent-Length: " + QByteArray::number(length) + "\r\n\r\n" +
               body;
    }

    /// The file's contents, or the error's text.
    static std::string fetch(const std::string& source, bool goesOn = true) {
        auto result = std::async(std::launch::async, [&]() -> std::string {
            const auto verify = [](std::string_view bytes) {
                if (!bytes.starts_with("weig")) throw Error(msg("Not weights."));
            };
            try {
                return readFile(fetchIntoCache(
                    source, {verify, [&](std::int64_t, std::int64_t) { return goesOn; }}));
            } catch (const Error& error) {
                return error.what();
            }
        });
        while (result.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            QTest::qWait(5);
        return result.get();
    }

private slots:
    void initTestCase() {
        useCache(cache_.path());
        qputenv("no_proxy", "127.0.0.1");
        QVERIFY(server_.listen(QHostAddress::LocalHost));
        qputenv("HF_ENDPOINT", address("/mirror/").c_str());
        connect(&server_, &QTcpServer::newConnection, this, [this] {
            QTcpSocket* socket = server_.nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, this, [this, socket] {
                requests_ << socket->readAll().split(' ').value(1);
                socket->write(
                    requests_.back() == "/moved"
                        ? "HTTP/1.1 302 Found\r\nLocation: /there\r\nConnection: close\r\n\r\n"
                        : reply_);
                socket->disconnectFromHost();
            });
        });
    }

    void init() {
        reply_ = ok("weights", 7);
        requests_.clear();
    }

    void aFileIsDownloadedOnce() {
        QCOMPARE(fetch(address("/moved")), "weights");
        QCOMPARE(fetch(address("/moved")), "weights");
        QCOMPARE(requests_, QList<QByteArray>({"/moved", "/there"}));
    }

    void hubFilesComeFromTheMirror() {
        QCOMPARE(fetch("hf://owner/name/sub/model.safetensors"), "weights");
        QCOMPARE(requests_.value(0), "/mirror/owner/name/resolve/main/sub/model.safetensors");
        QVERIFY(cachedPathOf("hf://owner/other/sub/model.safetensors") !=
                cachedPathOf("hf://owner/name/sub/model.safetensors"));
        CHECK_CONTAINS(fetch("hf://owner/name"), "OWNER/NAME/FILE");
    }

    void aBrokenDownloadIsNeverKept() {
        const std::string source = address("/model.pdparams");
        for (const QByteArray& reply :
             {ok("weig", 7), ok("<html>", 6), QByteArray("HTTP/1.1 404 Not Found\r\n\r\nweights"),
              QByteArray()}) {
            reply_ = reply;
            CHECK_CONTAINS(fetch(source), "save it as " + toUtf8(cachedPathOf(source)));
            QVERIFY(!pathExists(cachedPathOf(source)));
        }
        writeFileAtomically(cachedPathOf(source), "put there by hand");
        QCOMPARE(fetch(source), "put there by hand");
    }

    void aDownloadCanBeStopped() { CHECK_CONTAINS(fetch(address("/large"), false), "stopped"); }
};

QTEST_GUILESS_MAIN(DownloadTest)
#include "download_test.moc"
