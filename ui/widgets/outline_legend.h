#pragma once

#include <string>
#include <utility>
#include <vector>

#include <QPen>
#include <QWidget>

namespace sharpbox::ui {

/// Outlines lie on a picture, not on the theme, and differ by line as well as by colour.
QPen outlinePen(const std::string& kind);

/// A row of line samples, each with its meaning.
class OutlineLegend : public QWidget {
public:
    /// Each is an outline's kind and its title.
    explicit OutlineLegend(std::vector<std::pair<std::string, QString>> entries);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<std::pair<std::string, QString>> entries_;
};

}  // namespace sharpbox::ui
