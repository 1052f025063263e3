#include <cstdint>

#include "core/config/document.h"
#include "core/config/yaml_reader.h"
#include "core/config/yaml_writer.h"

using namespace sharpbox;

/// Any bytes give an Error, or a config that can be edited and written.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) try {
    ConfigDocument document(decodeText({reinterpret_cast<const char*>(data), size}, {}).utf8, {});
    parseYaml(toYaml(document.root()));
    document.set("PostProcess.thresh", 0.5);
    document.set("Eval.dataset.transforms.DetResizeForTest.limit_side_len", 960);
    document.remove("train.total_iter");
    return 0;
} catch (const Error&) {
    return 0;
}
