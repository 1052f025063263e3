#include <cstdint>

#include "core/base/error.h"
#include "core/weights/weights_file.h"

using namespace sharpbox;

/// Any bytes give an Error, or arrays that are as long as their shapes say.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) try {
    const PthFile contents = parseWeightsFile({reinterpret_cast<const char*>(data), size}, {});
    for (const auto& [group, arrays] : contents.groups) {
        for (const NamedArray& array : arrays) {
            if (array.bytes.size() != elementCount(array.shape) * elementBytes(array.type))
                std::abort();
        }
    }
    return 0;
} catch (const Error&) {
    return 0;
}
