#pragma once

#include <QList>

namespace sharpbox::ui {

struct Points {
    QList<double> x;
    QList<double> y;
};

/// What of a curve can be told apart in `columns` pixels between `from` and `to`: the lowest and
/// the highest point of each column, and one more point at either end. `x` rises.
Points thinned(const QList<double>& x, const QList<double>& y, double from, double to, int columns);

}  // namespace sharpbox::ui
