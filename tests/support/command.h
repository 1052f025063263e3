#pragma once

#include <string>

#include <QJsonObject>
#include <QProcess>

#include "core/base/paths.h"

namespace sharpbox::test {

QString text(const fs::path& path);

/// Runs the real `sharpbox` program.
class Command {
public:
    /// `variables` are added to this process's own.
    Command(const QStringList& arguments, const fs::path& workingDirectory,
            const QProcessEnvironment& variables = {});

    QProcess& process() { return process_; }
    /// Leaves it alive but silent. Windows has no signal for this, and throws.
    void freeze() const;
    // These wait for it to end.
    int status();
    QJsonObject json();
    double number(const char* field) { return json().value(field).toDouble(qQNaN()); }
    std::string errors();

private:
    QProcess process_;
    QByteArray output_;
    QByteArray errors_;
};

}  // namespace sharpbox::test
