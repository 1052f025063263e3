#include "core/weights/zip_archive.h"

#include <array>
#include <new>

#include <zip.h>

#include "core/weights/pickle_reader.h"

namespace sharpbox {
namespace {

using Source = std::unique_ptr<zip_source_t, void (*)(zip_source_t*)>;

constexpr zip_uint64_t kMaxEntryBytes = zip_uint64_t{1} << 31U;

Source sourceOf(std::string_view bytes) {
    Source source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr),
                  zip_source_free);
    if (!source) throw std::bad_alloc();
    return source;
}

/// Opens an archive that shares `source` with the caller.
zip_t* openShared(const Source& source, int flags) {
    zip_t* archive = zip_open_from_source(source.get(), flags, nullptr);
    if (archive != nullptr) zip_source_keep(source.get());
    return archive;
}

/// Writing into memory can only fail for want of it.
void expect(bool succeeded) {
    if (!succeeded) throw std::bad_alloc();
}

}  // namespace

ZipReader::ZipReader(std::string_view bytes, fs::path file)
    : file_(std::move(file)), archive_(openShared(sourceOf(bytes), ZIP_RDONLY), zip_discard) {
    if (!archive_) failDamaged(file_);
}

std::vector<std::string> ZipReader::names() const {
    std::vector<std::string> names;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive_.get(), 0); ++i) {
        if (const char* name = zip_get_name(archive_.get(), i, 0)) names.emplace_back(name);
    }
    return names;
}

std::string ZipReader::read(const std::string& name) const {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(
        zip_fopen(archive_.get(), name.c_str(), 0), zip_fclose);
    if (!entry) failDamaged(file_);
    // The stated size is not trusted, and the checksum is compared only on reading to the end.
    std::string bytes;
    std::array<char, 1U << 16U> block{};
    while (const zip_int64_t count = zip_fread(entry.get(), block.data(), block.size())) {
        if (count < 0 || bytes.size() > kMaxEntryBytes) failDamaged(file_);
        bytes.append(block.data(), count);
    }
    return bytes;
}

std::string zipBytes(const std::vector<ZipEntry>& entries) {
    const Source target = sourceOf({});
    std::unique_ptr<zip_t, void (*)(zip_t*)> archive(openShared(target, ZIP_TRUNCATE), zip_discard);
    expect(archive != nullptr);
    for (const ZipEntry& entry : entries) {
        const Source source = sourceOf(entry.bytes);
        const zip_int64_t index = zip_file_add(archive.get(), entry.name.c_str(), source.get(), 0);
        expect(index >= 0);
        zip_source_keep(source.get());
        constexpr zip_uint16_t kFirstOfJanuary1980 = 0x21;
        expect(zip_set_file_compression(archive.get(), index, ZIP_CM_STORE, 0) == 0 &&
               zip_file_set_dostime(archive.get(), index, 0, kFirstOfJanuary1980, 0) == 0);
    }
    expect(zip_close(archive.release()) == 0);

    zip_stat_t status;
    expect(zip_source_stat(target.get(), &status) == 0 && zip_source_open(target.get()) == 0);
    std::string bytes(status.size, '\0');
    expect(zip_source_read(target.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
    zip_source_close(target.get());
    return bytes;
}

}  // namespace sharpbox
