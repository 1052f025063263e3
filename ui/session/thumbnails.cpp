#include "ui/session/thumbnails.h"

#include "core/imaging/image_file.h"
#include "ui/models/picture.h"
#include "ui/text.h"

namespace sharpbox::ui {
namespace {

constexpr qsizetype kCacheBytes = 48 << 20;
// More than a screen holds. What was scrolled past is forgotten.
constexpr size_t kMostWaiting = 256;

QImage thumbnailOf(const QString& file, int side) {
    try {
        return toQImage(readThumbnail(toPath(file), side));
    } catch (const std::exception&) {
        return {};
    }
}

}  // namespace

Thumbnails::Thumbnails() : cache_(kCacheBytes) {
    pool_.setMaxThreadCount(std::min(4, QThread::idealThreadCount()));
}

Thumbnails::~Thumbnails() {
    pool_.waitForDone();
}

const QPixmap* Thumbnails::find(const QString& file, int side) {
    if (const QPixmap* known = cache_.object(file)) return known;
    if (asked_.contains(file)) return nullptr;
    asked_.insert(file);
    waiting_.emplace_back(file, side);
    if (waiting_.size() > kMostWaiting) {
        asked_.remove(waiting_.front().first);
        waiting_.pop_front();
    }
    startWaiting();
    return nullptr;
}

void Thumbnails::clear() {
    cache_.clear();
    waiting_.clear();
    asked_.clear();
}

void Thumbnails::startWaiting() {
    for (; running_ < pool_.maxThreadCount() && !waiting_.empty(); waiting_.pop_back()) {
        ++running_;
        pool_.start([this, request = waiting_.back()] {
            const auto deliver = [this, file = request.first,
                                  image = thumbnailOf(request.first, request.second)] {
                --running_;
                asked_.remove(file);
                cache_.insert(file, new QPixmap(QPixmap::fromImage(image)),
                              image.sizeInBytes() + 1024);
                startWaiting();
                emit ready();
            };
            QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
        });
    }
}

}  // namespace sharpbox::ui
