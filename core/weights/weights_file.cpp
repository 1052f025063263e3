#include "core/weights/weights_file.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/weights/pdparams_file.h"
#include "core/weights/safetensors_file.h"

namespace sharpbox {

PthFile parseWeightsFile(std::string_view bytes, const fs::path& file) {
    if (looksLikeSafetensors(bytes)) return parseSafetensors(bytes, file);
    if (looksLikePth(bytes)) return parsePth(bytes, file);
    if (bytes.starts_with("version https://git-lfs")) {
        throw Error(msg("This is a Git LFS pointer, not the weights themselves."), {file},
                    msg("Run \"git lfs pull\", or download the file from its page."));
    }
    if (bytes.substr(0, 262).ends_with("ustar")) {
        throw Error(msg("This is an archive."), {file},
                    msg("Unpack it, and use the weights file inside."));
    }
    return {{{"", parsePdparams(bytes, file)}}};
}

PthFile readWeightsFile(const fs::path& file) {
    return parseWeightsFile(readFile(file, std::uintmax_t{4} << 30U), file);
}

void writeWeightsFile(const fs::path& file, const PthFile& contents) {
    const NamedArrays& arrays = contents.groups.begin()->second;
    const std::string ending = lowerExtension(file);
    if (ending == ".pth") {
        writePth(file, contents);
    } else if (ending == ".safetensors") {
        writeSafetensors(file, arrays, contents.texts);
    } else if (ending == ".pdparams") {
        writePdparams(file, arrays);
    } else {
        throw Error(msg("The name's ending is not a format of weights."), {file},
                    msg("End it in .pth, .safetensors or .pdparams."));
    }
    const PthFile written = readWeightsFile(file);
    const auto isThere = [&](const NamedArray& array) {
        const NamedArray* found = findArray(written.groups.begin()->second, array.name);
        return found != nullptr && found->shape == array.shape && found->bytes == array.bytes;
    };
    if (written.groups.size() != 1 || !std::ranges::all_of(arrays, isThere)) {
        throw Error(msg("The file does not read back as it was written."), {file},
                    msg("Check the disk, and try again."));
    }
}

}  // namespace sharpbox
