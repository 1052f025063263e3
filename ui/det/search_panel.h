#pragma once

#include <vector>

#include <QComboBox>
#include <QDoubleSpinBox>

#include "ui/det/tuning_session.h"
#include "ui/widgets/parts.h"

namespace sharpbox::ui {

/// The ways to a setting without sliding: the search, and the presets with their scores.
class SearchPanel : public QWidget {
    Q_OBJECT

public:
    explicit SearchPanel(TuningSession& session);

private:
    QWidget* makeSearch();
    QLayout* makePresets();
    void showProgress();
    void showResult(const det::SearchResult& result);

    TuningSession* session_;
    QComboBox* goal_ = new Steady<QComboBox>;
    QDoubleSpinBox* precision_ = new Steady<QDoubleSpinBox>;
    QPushButton* start_ = button("findBest", {});
    QLabel* result_ = paragraph();
};

}  // namespace sharpbox::ui
