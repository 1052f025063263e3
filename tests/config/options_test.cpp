#include "core/config/options.h"

#include "core/config/yaml_reader.h"
#include "tests/support/fixtures.h"

using namespace sharpbox;
using namespace sharpbox::test;

class OptionsTest : public QObject {
    Q_OBJECT

    Schema schema_;

    Options optionsOf(const std::string& yaml) const {
        return {schema_, parseYaml(yaml), "c.yml", "/root"};
    }
    std::string problemsIn(const std::string& yaml) const {
        return textOf(optionsOf(yaml).check());
    }

private slots:
    void initTestCase() {
        schema_.add("train.steps", OptionType::Integer, 10, {}, {}).range(1, 100).alias("iters");
        schema_.add("train.kind", OptionType::Choice, "a", {}, {}).oneOf({"a", "b"});
        schema_.add("train.gamma", OptionType::Real, 0.1, {}, {}).onlyWhen("train.kind", {"b"});
        schema_.add("sets.val*.root", OptionType::Folder, {}, {}, {}).required();
        schema_.addNoEffect("logger", false, msg("No logger."));
        schema_.addUnsupported("channels", 3, msg("Use 3."));
    }

    void defaultsAndAliasesAreRead() {
        QCOMPARE(optionsOf("channels: 3").integer("train.steps"), 10);
        QCOMPARE(optionsOf("train: {iters: 5}").integer("train.steps"), 5);
        QCOMPARE(problemsIn("channels: 3\nlogger: false"), "");
    }

    void anUnknownKeyGetsItsLineAndNeighbour() {
        CHECK_CONTAINS(problemsIn("train:\n  stpes: 5"), "warning: c.yml:2: train.stpes");
        CHECK_CONTAINS(problemsIn("train:\n  stpes: 5"), "Did you mean steps?");
        CHECK_CONTAINS(problemsIn("steps: 5"), "Did you mean train.steps?");
    }

    void badValuesAreErrors() {
        CHECK_CONTAINS(problemsIn("train: {steps: 1.5}"),
                       "error: c.yml:1: train.steps: 1.5 is not a whole number");
        CHECK_CONTAINS(problemsIn("train: {steps: 0}"), "from 1 to 100");
        CHECK_CONTAINS(problemsIn("train: {kind: c}"), "one of: a, b");
        CHECK_CONTAINS(problemsIn("train: 5"), "must be a section");
        CHECK_CONTAINS(problemsIn("sets: {val_2: {other: 1}}"),
                       "sets.val_2.root: This must be set");
    }

    void nothingIsSilentlyIgnored() {
        CHECK_CONTAINS(problemsIn("logger: true"), "warning: c.yml:1: logger: This has no effect");
        CHECK_CONTAINS(problemsIn("channels: 1"), "error: c.yml:1: channels");
        CHECK_CONTAINS(problemsIn("train: {gamma: 0.5}"), "no effect while train.kind is a");
    }
};

QTEST_GUILESS_MAIN(OptionsTest)
#include "options_test.moc"
