#include "tests/support/command.h"

#include <QJsonDocument>

namespace sharpbox::test {

QString text(const fs::path& path) {
    return QString::fromStdString(toUtf8(path));
}

Command::Command(const QStringList& arguments, const fs::path& workingDirectory) {
    process_.setWorkingDirectory(text(workingDirectory));
    process_.start(SHARPBOX_PROGRAM, arguments);
}

int Command::status() {
    process_.waitForFinished(300'000);
    output_ += process_.readAllStandardOutput();
    errors_ += process_.readAllStandardError();
    return process_.exitStatus() == QProcess::NormalExit &&
                   process_.error() == QProcess::UnknownError
               ? process_.exitCode()
               : -1;
}

QJsonObject Command::json() {
    status();
    return QJsonDocument::fromJson(output_).object();
}

std::string Command::errors() {
    status();
    return errors_.toStdString();
}

}  // namespace sharpbox::test
