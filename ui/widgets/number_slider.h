#pragma once

#include <QDoubleSpinBox>
#include <QPushButton>
#include <QSlider>

namespace sharpbox::ui {

/// A title, a number box and a reset button over a slider. Their object names are `name` with
/// ":box", ":reset" and ":slider".
class NumberSlider : public QWidget {
    Q_OBJECT

public:
    NumberSlider(const QString& name, const QString& title, double lowest, double highest,
                 int decimals);

    /// Emits nothing. `usual` is what the reset button goes back to.
    void showValue(double value, double usual);
    /// Stands in the box for the lowest value.
    void setLowestText(const QString& text) { box_->setSpecialValueText(text); }

signals:
    void edited(double value);

private:
    QSlider* slider_;
    QDoubleSpinBox* box_;
    QPushButton* reset_;
    int decimals_;
    double ticksPerUnit_;
    double usual_ = 0;
};

}  // namespace sharpbox::ui
