#pragma once

class QCustomPlot;

namespace sharpbox::ui {

/// Gives a plot's background, grid and axes the theme's colours, and the screen's resolution.
void stylePlot(QCustomPlot& plot);

}  // namespace sharpbox::ui
