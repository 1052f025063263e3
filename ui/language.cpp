#include "ui/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>

namespace sharpbox::ui {
namespace {

bool systemPrefersChinese() {
    for (const QString& name : QLocale::system().uiLanguages()) {
        if (name.startsWith("zh")) return true;
        if (name.startsWith("en")) return false;
    }
    return false;
}

}  // namespace

Language::Language(const QString& choice) {
    if (choice == "en" || (choice != "zh_CN" && !systemPrefersChinese())) return;
    // For Qt's own dialogs and their buttons.
    if (qts_.load("qtbase_zh_CN", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(&qts_);
    if (ours_.load(":/translations/sharpbox_zh_CN.qm")) QCoreApplication::installTranslator(&ours_);
}

}  // namespace sharpbox::ui
