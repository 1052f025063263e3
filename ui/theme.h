#pragma once

#include <array>
#include <cstdint>

#include <QColor>
#include <QIcon>

#include "core/base/error.h"

namespace sharpbox::ui {

enum class ThemeChoice : std::uint8_t { System, Light, Dark };

struct Colors {
    QColor window, surface, field, hover, tint;
    QColor border, outline;
    QColor text, muted, disabled;
    QColor accent, pressed, link, warning, error, good;
    std::array<QColor, 5> series;
};

/// Styles the whole application. Widgets that paint for themselves get a QEvent::StyleChange.
void applyTheme(ThemeChoice choice);

/// Those of the theme that is applied now.
const Colors& colors();

/// One of resources/icons, drawn at the screen's resolution in a colour that follows the theme.
QIcon icon(const QString& name, QColor Colors::* color = &Colors::text);
QIcon whiteIcon(const QString& name);
QIcon icon(Severity severity);

}  // namespace sharpbox::ui
