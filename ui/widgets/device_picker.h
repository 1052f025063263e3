#pragma once

#include <vector>

#include <QPushButton>

#include "core/device/facts.h"

namespace sharpbox::ui {

/// Chooses the value of sharpbox.device: automatic, the CPU, or any set of cards.
class DevicePicker : public QPushButton {
    Q_OBJECT

public:
    DevicePicker();

    void setCards(std::vector<Card> cards);
    void setValue(const QString& value);

signals:
    void chosen(const QString& value);

private:
    void rebuild();
    QStringList chosenCards() const;

    std::vector<Card> cards_;
    QString value_ = "auto";
};

}  // namespace sharpbox::ui
