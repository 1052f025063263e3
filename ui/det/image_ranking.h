#pragma once

#include <vector>

#include <QAbstractTableModel>
#include <QTreeView>

#include "ui/det/tuning_session.h"

namespace sharpbox::ui {

/// The set's images, those with most misses and false alarms first.
class ImageRankingModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : char { Name, Mistakes, SincePinned };

    explicit ImageRankingModel(const TuningSession& session);

    size_t imageAt(int row) const { return order_.at(row); }
    int rowOf(size_t image) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void reorder();

    const TuningSession* session_;
    std::vector<size_t> order_;
};

/// The list of them, whose selection is the session's current image.
class ImageRanking : public QTreeView {
    Q_OBJECT

public:
    explicit ImageRanking(TuningSession& session);

    void turn(int direction);

private:
    void followSession();

    TuningSession* session_;
    ImageRankingModel model_;
};

}  // namespace sharpbox::ui
