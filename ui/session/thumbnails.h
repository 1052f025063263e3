#pragma once

#include <deque>

#include <QCache>
#include <QPixmap>
#include <QSet>
#include <QThreadPool>

namespace sharpbox::ui {

/// Reads thumbnails in the background, those asked for last first, and keeps a bounded number.
class Thumbnails : public QObject {
    Q_OBJECT

public:
    Thumbnails();
    ~Thumbnails() override;

    /// At most `side` device pixels. Null until ready() has come, and empty if it cannot be read.
    const QPixmap* find(const QString& file, int side);
    void clear();

signals:
    void ready();

private:
    void startWaiting();

    QCache<QString, QPixmap> cache_;
    std::deque<std::pair<QString, int>> waiting_;
    QSet<QString> asked_;
    int running_ = 0;
    QThreadPool pool_;
};

}  // namespace sharpbox::ui
