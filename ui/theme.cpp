#include "ui/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QStyleHints>
#include <QSvgRenderer>

namespace sharpbox::ui {
namespace {

const Colors& colorsFor(bool dark) {
    static const Colors light{0xf4f5f8,
                              0xffffff,
                              0xffffff,
                              0xeceff4,
                              0xe4edff,
                              0xe0e3ea,
                              0xc6ccd7,
                              0x1b2029,
                              0x5d6675,
                              0xa3aab7,
                              0x2f6fed,
                              0x255cc9,
                              0x1f5ad0,
                              0x96600a,
                              0xc62f3a,
                              0x15804a,
                              {0x2f6fed, 0xd9730d, 0x13917c, 0xa04bd0, 0xd03c73}};
    static const Colors night{0x15171c,
                              0x1e2128,
                              0x16181d,
                              0x2a2e38,
                              0x22314f,
                              0x2d313b,
                              0x424856,
                              0xe7eaf0,
                              0x9ca5b4,
                              0x5f6776,
                              0x3672ea,
                              0x2c62d0,
                              0x8db4ff,
                              0xe8b04d,
                              0xff8087,
                              0x58cf8e,
                              {0x6ea0ff, 0xf5a352, 0x45cdb4, 0xc78cf0, 0xf47fa8}};
    return dark ? night : light;
}

QByteArray resource(const QString& name) {
    QFile file(":/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QPalette paletteOf(const Colors& c) {
    QPalette palette(c.surface, c.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, c.text);
        palette.setColor(QPalette::Disabled, role, c.disabled);
    }
    palette.setColor(QPalette::Base, c.field);
    palette.setColor(QPalette::AlternateBase, c.hover);
    palette.setColor(QPalette::PlaceholderText, c.disabled);
    palette.setColor(QPalette::Highlight, c.accent);
    palette.setColor(QPalette::Accent, c.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    return palette;
}

QString styleSheetOf(const Colors& c) {
    QString sheet = QString::fromUtf8(resource("style.qss"));
    const std::initializer_list<std::pair<const char*, QColor>> named = {
        {"@window", c.window},   {"@surface", c.surface},   {"@field", c.field},
        {"@hover", c.hover},     {"@tint", c.tint},         {"@border", c.border},
        {"@outline", c.outline}, {"@text", c.text},         {"@muted", c.muted},
        {"@accent", c.accent},   {"@disabled", c.disabled}, {"@pressed", c.pressed},
        {"@link", c.link},       {"@warning", c.warning},   {"@error", c.error}};
    for (const auto& [name, color] : named) sheet.replace(name, color.name());
    return sheet;
}

class TintedIcon : public QIconEngine {
public:
    /// A null `color` means white.
    TintedIcon(QByteArray svg, QColor Colors::* color) : svg_(std::move(svg)), color_(color) {}

    QIconEngine* clone() const override { return new TintedIcon(svg_, color_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State /*state*/) override {
        QColor ink = color_ != nullptr ? colors().*color_ : QColor(Qt::white);
        if (mode == QIcon::Disabled) ink = colors().disabled;
        QSvgRenderer renderer(QByteArray(svg_).replace("currentColor", ink.name().toLatin1()));
        renderer.setAspectRatioMode(Qt::KeepAspectRatio);
        renderer.render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    QByteArray svg_;
    QColor Colors::* color_;
};

}  // namespace

void applyTheme(ThemeChoice choice) {
    // Windows colours the title bar by this.
    constexpr std::array kSchemes = {Qt::ColorScheme::Unknown, Qt::ColorScheme::Light,
                                     Qt::ColorScheme::Dark};
    QGuiApplication::styleHints()->setColorScheme(kSchemes[static_cast<size_t>(choice)]);
    const bool systemIsDark = QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
    const Colors& chosen =
        colorsFor(choice == ThemeChoice::System ? systemIsDark : choice == ThemeChoice::Dark);
    if (qApp->styleSheet().isEmpty()) QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(chosen));
    qApp->setStyleSheet(styleSheetOf(chosen));
}

const Colors& colors() {
    return colorsFor(QApplication::palette().color(QPalette::Window).lightness() < 128);
}

QIcon icon(const QString& name, QColor Colors::* color) {
    return QIcon(new TintedIcon(resource("icons/" + name + ".svg"), color));
}

QIcon whiteIcon(const QString& name) {
    return icon(name, nullptr);
}

QIcon icon(Severity severity) {
    constexpr std::array kColors = {&Colors::muted, &Colors::warning, &Colors::error};
    return icon(severityName(severity), kColors[static_cast<size_t>(severity)]);
}

}  // namespace sharpbox::ui
