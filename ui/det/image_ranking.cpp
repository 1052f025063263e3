#include "ui/det/image_ranking.h"

#include <algorithm>
#include <numeric>

#include <QHeaderView>

#include "ui/text.h"
#include "ui/theme.h"

namespace sharpbox::ui {
namespace {

std::optional<det::Tally> tallyOf(const std::optional<SetScore>& score, size_t image) {
    return score ? score->images.at(image) : std::nullopt;
}

}  // namespace

ImageRankingModel::ImageRankingModel(const TuningSession& session) : session_(&session) {
    connect(&session, &TuningSession::setChanged, this, [this] {
        beginResetModel();
        order_.resize(session_->set() ? session_->set()->size() : 0);
        std::iota(order_.begin(), order_.end(), 0);
        endResetModel();
    });
    connect(&session, &TuningSession::scoreChanged, this, &ImageRankingModel::reorder);
}

int ImageRankingModel::rowOf(size_t image) const {
    return static_cast<int>(std::ranges::find(order_, image) - order_.begin());
}

void ImageRankingModel::reorder() {
    emit layoutAboutToBeChanged();
    const std::vector<size_t> before = order_;
    std::ranges::sort(order_, {}, [this](size_t image) {
        const auto tally = tallyOf(session_->score(), image);
        return std::pair(tally ? -tally->mistakes() : 1, image);
    });
    for (const QModelIndex& held : persistentIndexList())
        changePersistentIndex(held, index(rowOf(before[held.row()]), held.column()));
    emit layoutChanged();
}

int ImageRankingModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(order_.size());
}

int ImageRankingModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : SincePinned + 1;
}

QVariant ImageRankingModel::data(const QModelIndex& index, int role) const {
    if (!session_->set()) return {};
    const size_t image = order_[index.row()];
    const fs::path& file = session_->set()->images()[image].file;
    const auto tally = tallyOf(session_->score(), image);
    const auto pinned = tallyOf(session_->pinned(), image);
    const int change = tally && pinned ? tally->mistakes() - pinned->mistakes() : 0;
    if (role == Qt::ToolTipRole) {
        return plainToolTip(shown(file) + (tally
                                               ? "\n" + tr("Hits %L1, misses %L2, false alarms %L3")
                                                            .arg(tally->hits)
                                                            .arg(tally->labels - tally->hits)
                                                            .arg(tally->detections - tally->hits)
                                               : QString()));
    }
    if (role == Qt::TextAlignmentRole && index.column() != Name)
        return QVariant(Qt::AlignRight | Qt::AlignVCenter);
    if (role == Qt::ForegroundRole && index.column() == SincePinned)
        return change > 0 ? colors().error : colors().good;
    if (role != Qt::DisplayRole) return {};
    if (index.column() == Name) return shown(file.filename());
    if (index.column() == Mistakes) return tally ? QVariant(tally->mistakes()) : QVariant();
    return change != 0 ? QString::asprintf("%+d", change) : QString();
}

QVariant ImageRankingModel::headerData(int section, Qt::Orientation /*orientation*/,
                                       int role) const {
    if (role == Qt::ToolTipRole) {
        return QStringList{{}, tr("Misses and false alarms"), tr("Change from the pinned setting")}
            .value(section);
    }
    return role == Qt::DisplayRole ? QStringList{tr("Image"), tr("Errors"), "±"}.value(section)
                                   : QVariant();
}

ImageRanking::ImageRanking(TuningSession& session) : session_(&session), model_(session) {
    setObjectName("ranking");
    setAccessibleName(tr("Images, worst first"));
    setModel(&model_);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setTextElideMode(Qt::ElideMiddle);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(20);
    header()->setSectionResizeMode(ImageRankingModel::Name, QHeaderView::Stretch);
    setColumnWidth(ImageRankingModel::Mistakes, header()->sectionSizeHint(1) + 4);
    setColumnWidth(ImageRankingModel::SincePinned, fontMetrics().horizontalAdvance("+000") + 8);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                if (index.isValid()) session_->setCurrent(model_.imageAt(index.row()));
            });
    for (const auto signal :
         {&TuningSession::setChanged, &TuningSession::currentChanged, &TuningSession::scoreChanged})
        connect(&session, signal, this, &ImageRanking::followSession);
}

void ImageRanking::followSession() {
    setColumnHidden(ImageRankingModel::Mistakes, !session_->isLabelled());
    setColumnHidden(ImageRankingModel::SincePinned, !session_->pinned());
    const int row = model_.rowOf(session_->current());
    if (row != currentIndex().row()) setCurrentIndex(model_.index(row, 0));
}

void ImageRanking::turn(int direction) {
    const int count = model_.rowCount();
    if (count > 0)
        setCurrentIndex(model_.index((currentIndex().row() + direction + count) % count, 0));
}

}  // namespace sharpbox::ui
