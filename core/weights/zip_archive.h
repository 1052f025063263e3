#pragma once

#include <memory>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/paths.h"

struct zip;

namespace sharpbox {

/// A zip file in memory, which avoids libzip's handling of file names. `bytes` must outlive it.
class ZipReader {
public:
    ZipReader(std::string_view bytes, fs::path file);

    std::vector<std::string> names() const;
    /// Throws if the entry is missing or fails its checksum.
    std::string read(const std::string& name) const;

private:
    fs::path file_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
};

struct ZipEntry {
    std::string name;
    std::string_view bytes;
};

/// An archive without compression. Equal entries give equal bytes.
/// A failure is left in the stream.
void writeZip(const std::vector<ZipEntry>& entries, std::ostream& stream);

}  // namespace sharpbox
