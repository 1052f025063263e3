#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <QTemporaryDir>
#include <QTest>

#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/base/paths.h"

namespace sharpbox::test {

/// A temporary folder whose path has a space and Chinese in it. Its paths have the system's
/// separators, so that their text equals what Sharpbox prints.
class Scratch {
public:
    Scratch();

    const fs::path& path() const { return path_; }
    fs::path operator/(std::string_view name) const {
        return path_ / fromUtf8(name).make_preferred();
    }
    fs::path write(std::string_view name, std::string_view bytes) const;

private:
    QTemporaryDir folder_;
    fs::path path_;
};

fs::path sourceFolder();
/// Real data, which is not part of the project: $SHARPBOX_DATA, or ../shared/data.
fs::path realData();

/// Sets SHARPBOX_CACHE for the rest of the process.
void useCache(const fs::path& folder);

/// A function, since MSVC would call the code after a skip on a constant unreachable.
bool isWindows();

cv::Mat noiseImage(cv::Size size, int type, int seed);
double largestDifference(const cv::Mat& a, const cv::Mat& b);

/// The text of the Error that `action` throws, or "no error".
std::string errorOf(const std::function<void()>& action);
std::string textOf(const Problems& problems);

}  // namespace sharpbox::test

// It copies the text, which may be a reference into a temporary.
#define CHECK_CONTAINS(text, part)                                      \
    do {                                                                \
        const std::string whole{std::string_view(text)};                \
        QVERIFY2(whole.find(part) != std::string::npos, whole.c_str()); \
    } while (false)

#define CHECK_THROWS(statement, part) \
    CHECK_CONTAINS(sharpbox::test::errorOf([&] { statement; }), part)

#define CHECK_NEAR(actual, expected, tolerance) \
    QCOMPARE_LE(std::abs((actual) - (expected)), tolerance)

#define SKIP_ON_WINDOWS(reason) \
    if (sharpbox::test::isWindows()) QSKIP(reason)

#define SKIP_WITHOUT_REAL_DATA()                         \
    if (!sharpbox::isFolder(sharpbox::test::realData())) \
    QSKIP("The real data is absent; see docs/architecture.md.")
