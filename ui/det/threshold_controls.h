#pragma once

#include <functional>
#include <vector>

#include <QFrame>
#include <QVBoxLayout>

#include "ui/det/tuning_session.h"

namespace sharpbox::ui {

class NumberSlider;

/// An editor for each setting that turns a map into boxes, with `search` after the three main ones.
class ThresholdControls : public QFrame {
    Q_OBJECT

public:
    ThresholdControls(TuningSession& session, QWidget* search);

private:
    template <typename Field>
    NumberSlider* addSlider(const char* key, const QString& title, double lowest, double highest,
                            Field field);
    void addSwitch(const char* key, const QString& title, bool det::RegionRule::* field);
    void addResize();

    TuningSession* session_;
    QVBoxLayout* column_ = new QVBoxLayout(this);
};

}  // namespace sharpbox::ui
