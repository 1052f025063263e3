#include "core/weights/zip_archive.h"

#include <algorithm>
#include <array>
#include <new>
#include <tuple>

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

/// What libzip calls to write a new archive into a stream.
zip_int64_t serveStream(void* state, void* data, zip_uint64_t length, zip_source_cmd_t command) {
    std::ostream& stream = *static_cast<std::ostream*>(state);
    switch (command) {
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_WRITABLE;
    case ZIP_SOURCE_STAT: zip_stat_init(static_cast<zip_stat_t*>(data)); return sizeof(zip_stat_t);
    case ZIP_SOURCE_WRITE:
        return stream.write(static_cast<const char*>(data), static_cast<std::streamsize>(length))
                   ? static_cast<zip_int64_t>(length)
                   : -1;
    case ZIP_SOURCE_TELL_WRITE: return stream.tellp();
    case ZIP_SOURCE_SEEK_WRITE: {
        const auto& seek = *static_cast<const zip_source_args_seek_t*>(data);
        const auto relative = seek.whence == SEEK_CUR ? std::ios::cur : std::ios::end;
        return stream.seekp(seek.offset, seek.whence == SEEK_SET ? std::ios::beg : relative) ? 0
                                                                                             : -1;
    }
    case ZIP_SOURCE_ERROR: {
        const std::array<int, 2> codes = {ZIP_ER_WRITE, 0};
        std::ranges::copy(codes, static_cast<int*>(data));
        return sizeof codes;
    }
    default: return 0;
    }
}

/// Putting an archive together can only fail for want of memory.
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

void writeZip(const std::vector<ZipEntry>& entries, std::ostream& stream) {
    const Source target(zip_source_function_create(serveStream, &stream, nullptr), zip_source_free);
    expect(target != nullptr);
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
    if (zip_close(archive.get()) == 0) {
        std::ignore = archive.release();
    } else {
        stream.setstate(std::ios::badbit);
    }
}

}  // namespace sharpbox
