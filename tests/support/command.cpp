#include "tests/support/command.h"

#include <csignal>
#include <stdexcept>

#include <QJsonDocument>

namespace sharpbox::test {

QString text(const fs::path& path) {
    return QString::fromStdString(toUtf8(path));
}

Command::Command(const QStringList& arguments, const fs::path& workingDirectory,
                 const QProcessEnvironment& variables) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(variables);
    process_.setProcessEnvironment(environment);
    process_.setWorkingDirectory(text(workingDirectory));
    process_.start(SHARPBOX_PROGRAM, arguments);
}

void Command::freeze() const {
#ifdef Q_OS_WIN
    throw std::logic_error("A process cannot be frozen on Windows");
#else
    if (process_.processId() > 0) kill(static_cast<pid_t>(process_.processId()), SIGSTOP);
#endif
}

int Command::status() {
    process_.waitForFinished(300'000);
    output_ += process_.readAllStandardOutput();
    errors_ += process_.readAllStandardError();
    return process_.exitStatus() == QProcess::NormalExit &&
                   process_.state() == QProcess::NotRunning &&
                   process_.error() != QProcess::FailedToStart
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
