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
    Command(const QStringList& arguments, const fs::path& workingDirectory);

    QProcess& process() { return process_; }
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
