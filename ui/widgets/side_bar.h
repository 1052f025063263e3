#pragma once

#include <QButtonGroup>
#include <QFrame>
#include <QVBoxLayout>

#include "ui/theme.h"

namespace sharpbox::ui {

/// The list of pages, with the help, the language and the theme below it.
class SideBar : public QFrame {
    Q_OBJECT

public:
    SideBar(ThemeChoice theme, const QString& language);

    /// Pages are numbered in the order of these calls.
    void addPage(const QString& name, const QString& title, const QIcon& icon);
    void setCurrent(int page);
    void setPageEnabled(int page, bool enabled);

signals:
    void pageChosen(int page);
    void languageChosen(const QString& language);
    void themeChosen(sharpbox::ui::ThemeChoice theme);

private:
    QButtonGroup pages_;
    QVBoxLayout* list_ = new QVBoxLayout;
};

}  // namespace sharpbox::ui
