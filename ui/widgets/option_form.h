#pragma once

#include <functional>
#include <string>
#include <vector>

#include <QPushButton>

#include "core/config/options.h"
#include "ui/widgets/option_field.h"

namespace sharpbox::ui {

/// The fields of a schema, in a card for each group, with the advanced ones folded away.
class OptionForm : public QWidget {
    Q_OBJECT

public:
    OptionForm();

    void showOptions(const Options& options,
                     const std::function<bool(const std::string&)>& isChanged = {});
    /// Puts each problem beside its field, and returns those that have none.
    Problems showProblems(const Problems& problems);

signals:
    /// A null value removes the key, which may be a whole section.
    void edited(const std::string& key, const sharpbox::ConfigValue& value);

private:
    struct Entry {
        const OptionSpec* spec;
        std::string key;
        std::string section;  ///< The part of the key that a "*" stood for, or empty.

        bool operator==(const Entry&) const = default;
    };
    struct Row {
        OptionField* field;
        QWidget* sectionHeading;
        bool applies = true;
        bool hasProblem = false;
    };
    struct Group {
        QWidget* card;
        QPushButton* more;
        std::vector<Row> rows;
        bool isUnfolded = false;
    };

    static std::vector<Entry> entriesOf(const Options& options);
    void rebuild();
    void addGroup(const QString& title);
    QWidget* makeSectionHeading(const std::string& section);
    void updateVisibility();

    std::vector<Entry> entries_;
    std::vector<Group> groups_;
};

}  // namespace sharpbox::ui
