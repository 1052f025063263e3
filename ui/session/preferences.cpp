#include "ui/session/preferences.h"

#include <QStandardPaths>

#include "ui/text.h"

namespace sharpbox::ui {
namespace {

constexpr int kFormatVersion = 1;
constexpr size_t kMaxRecent = 12;

QStringList themeNames() {
    return {"system", "light", "dark"};
}

}  // namespace

Preferences::Preferences(const QString& file) : settings_(file, QSettings::IniFormat) {
    if (!settings_.contains("format_version")) settings_.setValue("format_version", kFormatVersion);
}

QString Preferences::defaultFile() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) +
           "/Sharpbox/studio.ini";
}

ThemeChoice Preferences::theme() const {
    return static_cast<ThemeChoice>(
        std::max<qsizetype>(0, themeNames().indexOf(settings_.value("theme").toString())));
}

void Preferences::setTheme(ThemeChoice theme) {
    settings_.setValue("theme", themeNames().at(static_cast<int>(theme)));
}

fs::path Preferences::projectsFolder() const {
    const QString usual =
        QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + "/Sharpbox";
    return toPath(settings_.value("projects_folder", usual).toString());
}

void Preferences::setProjectsFolder(const fs::path& folder) {
    settings_.setValue("projects_folder", shown(folder));
}

QByteArray Preferences::geometry() const {
    return settings_.value("geometry").toByteArray();
}

void Preferences::setGeometry(const QByteArray& geometry) {
    settings_.setValue("geometry", geometry);
}

QList<int> Preferences::paneSizes(const QString& divider) const {
    QList<int> sizes;
    for (const QString& size : settings_.value("panes/" + divider).toStringList())
        sizes << std::clamp(size.toInt(), 1, 20'000);
    return sizes;
}

void Preferences::setPaneSizes(const QString& divider, const QList<int>& sizes) {
    QStringList texts;
    for (const int size : sizes) texts << QString::number(size);
    settings_.setValue("panes/" + divider, texts);
}

std::vector<RecentProject> Preferences::recentProjects() const {
    std::vector<RecentProject> projects;
    const int count = std::min(settings_.beginReadArray("recent"), int{kMaxRecent});
    for (int i = 0; i < count; ++i) {
        settings_.setArrayIndex(i);
        projects.push_back({toPath(settings_.value("config").toString()),
                            toPath(settings_.value("root").toString())});
    }
    settings_.endArray();
    return projects;
}

void Preferences::remember(const RecentProject& project) {
    std::vector<RecentProject> projects = recentProjects();
    std::erase_if(projects,
                  [&](const RecentProject& each) { return each.config == project.config; });
    projects.insert(projects.begin(), project);
    projects.resize(std::min(projects.size(), kMaxRecent));
    settings_.beginWriteArray("recent");
    for (int i = 0; i < std::ssize(projects); ++i) {
        settings_.setArrayIndex(i);
        settings_.setValue("config", shown(projects[i].config));
        settings_.setValue("root", shown(projects[i].chosenRoot));
    }
    settings_.endArray();
}

std::vector<fs::path> Preferences::runFolders() const {
    std::vector<fs::path> folders;
    for (const QString& folder : settings_.value("run_folders").toStringList())
        folders.push_back(toPath(folder));
    return folders;
}

void Preferences::rememberRunFolder(const fs::path& folder) {
    constexpr qsizetype kMostFolders = 100;
    QStringList folders =
        QStringList(shown(folder)) + settings_.value("run_folders").toStringList();
    folders.removeDuplicates();
    settings_.setValue("run_folders", folders.mid(0, kMostFolders));
    // At once, because this is how a run is found again after a crash.
    settings_.sync();
}

fs::path Preferences::queueFile() const {
    return toPath(settings_.fileName()).replace_filename("queue.json");
}

}  // namespace sharpbox::ui
