#pragma once

#include <optional>
#include <vector>

#include <QSettings>

#include "core/base/paths.h"
#include "ui/theme.h"

namespace sharpbox::ui {

struct RecentProject {
    fs::path config;
    fs::path chosenRoot;  ///< Empty unless the user changed it.
};

/// What the window remembers, in an INI file. See docs/window.md.
class Preferences {
public:
    explicit Preferences(const QString& file = defaultFile());
    static QString defaultFile();

    ThemeChoice theme() const;
    void setTheme(ThemeChoice theme);

    /// See Language.
    QString language() const { return settings_.value("language", "system").toString(); }
    void setLanguage(const QString& language) { settings_.setValue("language", language); }

    /// Where demos and new projects go.
    fs::path projectsFolder() const;
    void setProjectsFolder(const fs::path& folder);

    QByteArray geometry() const;
    void setGeometry(const QByteArray& geometry);
    /// Empty until the user has dragged that divider.
    QList<int> paneSizes(const QString& divider) const;
    void setPaneSizes(const QString& divider, const QList<int>& sizes);

    /// The newest first.
    std::vector<RecentProject> recentProjects() const;
    void remember(const RecentProject& project);

    /// Those that the Runs page looks in.
    std::vector<fs::path> runFolders() const;
    void rememberRunFolder(const fs::path& folder);

    fs::path queueFile() const;

private:
    mutable QSettings settings_;
};

}  // namespace sharpbox::ui
