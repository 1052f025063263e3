#include "ui/widgets/side_bar.h"

#include <QComboBox>
#include <QSvgWidget>

#include "ui/commands.h"
#include "ui/widgets/parts.h"

namespace sharpbox::ui {

SideBar::SideBar(ThemeChoice theme, const QString& language) {
    setObjectName("sideBar");
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    auto* logo = new QSvgWidget(":/icons/sharpbox.svg");
    logo->setFixedSize(26, 26);
    auto* brand = new QHBoxLayout;
    brand->setContentsMargins(8, 4, 12, 14);
    brand->setSpacing(9);
    brand->addWidget(logo);
    brand->addWidget(label("Sharpbox", "figure"), 1);

    auto* themes = new QComboBox;
    themes->setObjectName("theme");
    themes->setFocusPolicy(Qt::TabFocus);
    themes->addItems({tr("System theme"), tr("Light"), tr("Dark")});
    themes->setCurrentIndex(static_cast<int>(theme));
    connect(themes, &QComboBox::currentIndexChanged, this,
            [this](int index) { emit themeChosen(static_cast<ThemeChoice>(index)); });
    themes->setAccessibleName(tr("Theme"));
    auto* languages = new QComboBox;
    languages->setObjectName("language");
    languages->setAccessibleName(tr("Language"));
    languages->setFocusPolicy(Qt::TabFocus);
    languages->addItem(tr("System language"), "system");
    // Each in its own words, for whoever cannot read the present one.
    languages->addItem("English", "en");
    languages->addItem("简体中文", "zh_CN");
    languages->setCurrentIndex(std::max(0, languages->findData(language)));
    connect(languages, &QComboBox::currentIndexChanged, this,
            [this, languages] { emit languageChosen(languages->currentData().toString()); });
    QPushButton* keys = button("keys", " " + tr("Keys"), icon("keyboard"));
    connect(keys, &QPushButton::clicked, this, [this] { showHelpSheet(window()); });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 14, 10, 14);
    column->addLayout(brand);
    list_->setSpacing(3);
    column->addLayout(list_);
    column->addStretch();
    column->addWidget(keys);
    column->addWidget(languages);
    column->addWidget(themes);
    connect(&pages_, &QButtonGroup::idClicked, this, &SideBar::pageChosen);
}

void SideBar::addPage(const QString& name, const QString& title, const QIcon& icon) {
    QPushButton* entry = button(name, " " + title, icon);
    entry->setCheckable(true);
    entry->setIconSize({18, 18});
    const QKeySequence keys(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + list_->count()));
    entry->addAction(title, keys, entry, &QPushButton::click);
    entry->setToolTip(keys.toString(QKeySequence::NativeText));
    pages_.addButton(entry, list_->count());
    list_->addWidget(entry);
}

void SideBar::setCurrent(int page) {
    pages_.button(page)->setChecked(true);
}

void SideBar::setPageEnabled(int page, bool enabled) {
    pages_.button(page)->setEnabled(enabled);
}

}  // namespace sharpbox::ui
