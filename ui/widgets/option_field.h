#pragma once

#include <string>

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

#include "core/base/error.h"
#include "core/base/paths.h"
#include "core/config/schema.h"

namespace sharpbox::ui {

/// One row of a form, made from an option's declaration: its label, its editor, and beside that its
/// help or what is wrong with it. The editor's object name is the key.
class OptionField : public QWidget {
    Q_OBJECT

public:
    /// `spec` must outlive it. `key` is the spec's, with any "*" filled in.
    OptionField(const OptionSpec& spec, std::string key);

    const OptionSpec& spec() const { return *spec_; }
    const std::string& key() const { return key_; }

    /// Null shows the default. Text that already means `value` is left as it was typed.
    void showValue(const ConfigValue& value);
    /// Null shows the help again.
    void showProblem(const Problem* problem);
    void markChanged(bool changed);
    /// Where relative paths start.
    void setRoot(fs::path root) { root_ = std::move(root); }

signals:
    /// Null if the field was emptied.
    void edited(const sharpbox::ConfigValue& value);

private:
    QWidget* makeEditor();
    ConfigValue typedValue() const;
    void browse();

    const OptionSpec* spec_;
    std::string key_;
    fs::path root_;
    QLabel* title_;
    QLabel* remark_;
    QWidget* editor_ = nullptr;
    // Exactly one of these is the editor.
    QCheckBox* flag_ = nullptr;
    QComboBox* choice_ = nullptr;
    QLineEdit* line_ = nullptr;
};

}  // namespace sharpbox::ui
