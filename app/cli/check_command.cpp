#include <algorithm>
#include <format>

#include "app/cli/commands.h"
#include "app/tasks.h"
#include "core/run/data_source.h"

namespace sharpbox::cli {

int check(const CheckFlags& flags, Console& console) {
    const DataSource source = DataSource::open(fromUtf8(flags.path), allTasks(),
                                               parseOverrides(flags.overrides), fs::current_path());
    const Pulse pulse = console.pulse();
    DataSet set = source.list(pulse);
    source.inspect(set, pulse);
    const Problems problems = set.problems();
    for (const Problem& problem : problems) console.onMessage(problem);

    Json fields = {
        {"task", source.task().id()}, {"samples", set.usableCount()}, {"boxes", set.boxCount()}};
    std::string text = std::format(
        "Usable samples: {} of {}{}  Errors: {}  Warnings: {}", set.usableCount(),
        set.samples.size(), set.hasBoxes ? std::format("  Boxes: {}", set.boxCount()) : "",
        std::ranges::count(problems, Severity::Error, &Problem::severity),
        std::ranges::count(problems, Severity::Warning, &Problem::severity));
    if (flags.output.empty()) return console.finish(fields, text);

    const RepairRequest request{absolutePath(fromUtf8(flags.output)), flags.ignoresEmptyTexts};
    const size_t kept = source.repair(set, request, pulse);
    const Problems changes = changesOf(set, request);
    for (const Problem& change : changes)
        console.onLogLine(std::format("changed: {}: {}", change.where.text(), change.fix.text()));
    fields["fixed"] = {
        {"out", toUtf8(request.output)}, {"samples", kept}, {"changes", changes.size()}};
    return console.finish(fields, std::format("{}\nThe repaired copy, with {} samples, is {}", text,
                                              kept, toUtf8(request.output)));
}

}  // namespace sharpbox::cli
