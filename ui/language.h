#pragma once

#include <QString>
#include <QTranslator>

namespace sharpbox::ui {

/// Translates the window while it lives. Make it before any widget.
class Language {
public:
    /// `choice` is "en", "zh_CN", or "system" for the first of the two that the system prefers.
    explicit Language(const QString& choice);

private:
    QTranslator ours_;
    QTranslator qts_;
};

}  // namespace sharpbox::ui
