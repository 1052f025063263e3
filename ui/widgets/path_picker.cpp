#include "ui/widgets/path_picker.h"

#include <algorithm>

#include <QAbstractItemView>
#include <QFileDialog>
#include <QKeyEvent>

#include "ui/text.h"
#include "ui/theme.h"

namespace sharpbox::ui {

PathPicker::PathPicker(const QString& name, const QString& accessibleName) {
    setObjectName(name);
    setAccessibleName(accessibleName);
    setPlaceholderText(tr("Choose…"));
    setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(6);
    setMaxVisibleItems(20);
    connect(this, &QComboBox::activated, this, &PathPicker::activate);
}

void PathPicker::addBrowser(const QString& title, const QString& filter) {
    browsers_.push_back({title, filter});
    showPath(path_);
}

void PathPicker::showPath(const fs::path& path) {
    path_ = path;
    listed_ = choices_ ? choices_() : std::vector<Choice>();
    if (!path_.empty() && std::ranges::count(listed_, path_, &Choice::path) == 0)
        listed_.push_back({titleOf_ ? titleOf_(path_) : shown(path_.filename()), path_});
    clear();
    for (const Choice& choice : listed_) addItem(choice.title);
    for (const Browser& browser : browsers_) addItem(icon("folder", &Colors::muted), browser.title);
    const auto current = std::ranges::find(listed_, path_, &Choice::path) - listed_.begin();
    setCurrentIndex(current < std::ssize(listed_) ? static_cast<int>(current) : -1);
    setToolTip(plainToolTip(path_.is_absolute() ? shown(path_) : QString()));
}

void PathPicker::choose(const fs::path& path) {
    showPath(path);
    emit chosen(path_);
}

void PathPicker::showPopup() {
    showPath(path_);
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 32, 600));
    QComboBox::showPopup();
}

void PathPicker::keyPressEvent(QKeyEvent* event) {
    // Stepping through the closed list would load each model on the way, and open the dialogs.
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) return showPopup();
    QComboBox::keyPressEvent(event);
}

void PathPicker::activate(int index) {
    if (index < std::ssize(listed_)) {
        choose(fs::path(listed_[index].path));
        return;
    }
    const Browser browser = browsers_[index - listed_.size()];
    showPath(path_);
    const QString start = shown(path_.parent_path());
    const QString picked =
        browser.filter.isEmpty()
            ? QFileDialog::getExistingDirectory(this, accessibleName(), start)
            : QFileDialog::getOpenFileName(this, accessibleName(), start,
                                           browser.filter + ";;" + tr("All files (*)"));
    if (!picked.isEmpty()) choose(toPath(picked));
}

}  // namespace sharpbox::ui
