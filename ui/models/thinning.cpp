#include "ui/models/thinning.h"

#include <algorithm>
#include <array>
#include <span>

namespace sharpbox::ui {

namespace {

/// In four lanes, since one would wait for each comparison before the next.
std::pair<double, double> extremesOf(std::span<const double> values) {
    std::array<double, 4> low{};
    low.fill(values.front());
    std::array<double, 4> high = low;
    for (; values.size() >= 4; values = values.subspan(4)) {
        for (size_t lane = 0; lane < 4; ++lane) {
            low[lane] = std::min(low[lane], values[lane]);
            high[lane] = std::max(high[lane], values[lane]);
        }
    }
    for (const double value : values) {
        low[0] = std::min(low[0], value);
        high[0] = std::max(high[0], value);
    }
    return {std::ranges::min(low), std::ranges::max(high)};
}

}  // namespace

Points thinned(const QList<double>& x, const QList<double>& y, double from, double to,
               int columns) {
    const auto indexOf = [&](double place) {
        return std::ranges::lower_bound(x, place) - x.begin();
    };
    const qsizetype first = std::max<qsizetype>(0, indexOf(from) - 1);
    const qsizetype end = std::min<qsizetype>(x.size(), indexOf(to) + 1);
    if (end - first <= 2 * columns)
        return {x.sliced(first, end - first), y.sliced(first, end - first)};
    Points points{{x[first]}, {y[first]}};
    qsizetype start = first + 1;
    for (int column = 1; column <= columns; ++column) {
        const qsizetype stop =
            column == columns
                ? end - 1
                : std::min<qsizetype>(end - 1, indexOf(from + (to - from) * column / columns));
        if (stop <= start) continue;
        const auto [lowest, highest] = extremesOf(std::span(y.constData() + start, stop - start));
        const bool rises = y[start] <= y[stop - 1];
        points.x << x[start] << x[stop - 1];
        points.y << (rises ? lowest : highest) << (rises ? highest : lowest);
        start = stop;
    }
    points.x << x[end - 1];
    points.y << y[end - 1];
    return points;
}

}  // namespace sharpbox::ui
