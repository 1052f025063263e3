#include "core/weights/pth_file.h"

#include <algorithm>
#include <array>
#include <format>
#include <set>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/weights/pickle_reader.h"
#include "core/weights/pickle_writer.h"
#include "core/weights/safetensors_file.h"
#include "core/weights/zip_archive.h"

namespace sharpbox {
namespace {

using Kind = PickleNode::Kind;

constexpr std::string_view kTensor = "torch._utils._rebuild_tensor_v2";
constexpr std::string_view kParameter = "torch._utils._rebuild_parameter";

/// In the order of ElementType.
constexpr std::array<std::string_view, 8> kStorages = {
    "torch.FloatStorage", "torch.DoubleStorage", "torch.HalfStorage", "torch.BFloat16Storage",
    "torch.IntStorage",   "torch.LongStorage",   "torch.ByteStorage", "torch.BoolStorage"};

// Views can repeat one storage without end.
constexpr std::int64_t kMaxTotalBytes = std::int64_t{8} << 30;

class TensorCollector {
public:
    TensorCollector(const ZipReader& zip, std::string folder, const fs::path& file)
        : zip_(zip), folder_(std::move(folder)), file_(file) {}

    void collect(const PickleNode& dictionary, const std::string& group, int depth, PthFile& into) {
        if (depth > 4 || !visited_.insert(&dictionary).second) return;
        for (size_t i = 0; i < dictionary.items.size(); i += 2) {
            const std::string& key = dictionary.items[i]->text;
            const PickleNode* value = dictionary.items[i + 1];
            if (value->kind == Kind::Call && value->text == kParameter && !value->items.empty()) {
                value = value->items[0];
            }
            if (value->kind == Kind::Call && value->text == kTensor) {
                into.groups[group].push_back(tensor(key, value->items));
            } else if (value->kind == Kind::Dictionary) {
                collect(*value, group.empty() ? key : std::format("{}/{}", group, key), depth + 1,
                        into);
            } else if (value->kind == Kind::Text && depth == 0) {
                into.texts[key] = value->text;
            }
        }
        // One dictionary may be saved under two keys, such as params and params_ema.
        if (depth == 1) visited_.erase(&dictionary);
    }

private:
    Shape integers(const PickleNode& tuple) const {
        if (tuple.kind != Kind::Sequence || tuple.items.size() > 8) failDamaged(file_);
        Shape values;
        for (const PickleNode* item : tuple.items) {
            if (item->kind != Kind::Integer || item->integer < 0) failDamaged(file_);
            values.push_back(item->integer);
        }
        return values;
    }

    /// The arguments are the storage, the offset, the shape and the strides.
    NamedArray tensor(const std::string& name, const std::vector<const PickleNode*>& arguments) {
        if (arguments.size() < 4 || arguments[0]->items.size() < 3) failDamaged(file_);
        const auto& storage = arguments[0]->items;
        const auto type = std::ranges::find(kStorages, storage[1]->text) - kStorages.begin();
        if (type == std::ssize(kStorages)) failDamaged(file_);
        NamedArray array{name, static_cast<ElementType>(type), integers(*arguments[2])};
        if (storage[2]->text != storageKey_ || storageKey_.empty()) {
            storageKey_ = storage[2]->text;
            storage_ = zip_.read(folder_ + "data/" + storageKey_);
        }
        gather(array, arguments[1]->integer, integers(*arguments[3]));
        return array;
    }

    void gather(NamedArray& array, std::int64_t offset, const Shape& strides) {
        const auto width = static_cast<std::int64_t>(elementBytes(array.type));
        const std::int64_t available = std::ssize(storage_) / width;
        const std::int64_t count = elementCount(array.shape);
        if (count == 0) return;
        totalBytes_ += count * width;
        if (count < 0 || count > available || totalBytes_ > kMaxTotalBytes || offset < 0 ||
            offset >= available || strides.size() != array.shape.size()) {
            failDamaged(file_);
        }
        std::int64_t last = offset;
        for (size_t axis = 0; axis < strides.size(); ++axis) {
            if (array.shape[axis] == 1) continue;
            if (strides[axis] > available) failDamaged(file_);
            last += (array.shape[axis] - 1) * strides[axis];
            if (last >= available) failDamaged(file_);
        }
        const Shape dense = denseStrides(array.shape);
        if (strides == dense) {
            array.bytes = storage_.substr(offset * width, count * width);
            return;
        }
        for (std::int64_t i = 0; i < count; ++i) {
            std::int64_t at = offset;
            for (size_t axis = 0; axis < strides.size(); ++axis) {
                at += i / dense[axis] % array.shape[axis] * strides[axis];
            }
            array.bytes.append(storage_, at * width, width);
        }
    }

    const ZipReader& zip_;
    std::string folder_;
    const fs::path& file_;
    std::set<const PickleNode*> visited_;
    std::string storageKey_;
    std::string storage_;
    std::int64_t totalBytes_ = 0;
};

void rejectOtherFormats(std::string_view bytes, const fs::path& file) {
    if (bytes.starts_with("version https://git-lfs")) {
        throw Error(msg("This is a Git LFS pointer, not the weights themselves."), {file},
                    msg("Run \"git lfs pull\", or download the file from its page."));
    }
    if (bytes.starts_with("\x80\x02\x8A\x0A")) {
        throw Error(
            msg("This file is in the format of PyTorch before 1.6, which is not supported."),
            {file}, msg("Load it with a newer PyTorch and save it again."));
    }
    if (lowerExtension(file) == ".pdparams") {
        throw Error(msg("This is a Paddle file, and a .pth file is needed here."), {file},
                    msg("For a text detector, use sharpbox detect or eval."));
    }
    if (looksLikeSafetensors(bytes)) {
        throw Error(msg("This is a safetensors file, and a .pth file is needed here."), {file},
                    msg("Use the model's .pth file."));
    }
}

void writeName(PickleWriter& pickle, std::string_view dotted) {
    const size_t dot = dotted.rfind('.');
    pickle.name(dotted.substr(0, dot), dotted.substr(dot + 1));
}

void writeTensor(PickleWriter& pickle, const NamedArray& array, const std::string& storageKey) {
    writeName(pickle, kTensor);
    pickle.op(Opcode::Mark).op(Opcode::Mark).text("storage");
    writeName(pickle, kStorages[static_cast<size_t>(array.type)]);
    pickle.text(storageKey).text("cpu").integer(elementCount(array.shape));
    pickle.op(Opcode::Tuple).op(Opcode::PersistentId);
    pickle.integer(0).tuple(array.shape).tuple(denseStrides(array.shape)).op(Opcode::False);
    pickle.name("collections", "OrderedDict").op(Opcode::EmptyTuple).op(Opcode::Reduce);
    pickle.op(Opcode::Tuple).op(Opcode::Reduce);
}

}  // namespace

PthFile readPth(const fs::path& file) {
    const std::string bytes = readFile(file, kMaxTotalBytes);
    rejectOtherFormats(bytes, file);
    const ZipReader zip(bytes, file);
    const std::vector<std::string> names = zip.names();
    const auto index = std::ranges::find_if(names, [](const std::string& name) {
        return name == "data.pkl" || name.ends_with("/data.pkl");
    });
    if (index == names.end()) failDamaged(file);

    std::vector<std::string_view> allowed = {"collections.OrderedDict", "collections.Counter",
                                             kTensor, kParameter};
    allowed.insert(allowed.end(), kStorages.begin(), kStorages.end());
    const Pickle pickle(zip.read(*index), allowed, file);
    if (pickle.root().kind != Kind::Dictionary) failDamaged(file);
    PthFile contents;
    TensorCollector(zip, index->substr(0, index->rfind('/') + 1), file)
        .collect(pickle.root(), "", 0, contents);
    return contents;
}

void writePth(const fs::path& file, const PthFile& contents) {
    std::vector<ZipEntry> entries;
    PickleWriter pickle(2);
    pickle.op(Opcode::EmptyDictionary);
    for (const auto& [group, arrays] : contents.groups) {
        if (!group.empty()) pickle.text(group).op(Opcode::EmptyDictionary);
        for (const NamedArray& array : arrays) {
            const std::string storageKey = std::to_string(entries.size());
            entries.push_back({"archive/data/" + storageKey, array.bytes});
            writeTensor(pickle.text(array.name), array, storageKey);
            pickle.op(Opcode::SetItem);
        }
        if (!group.empty()) pickle.op(Opcode::SetItem);
    }
    for (const auto& [key, text] : contents.texts) pickle.text(key).text(text).op(Opcode::SetItem);
    const std::string index = pickle.finish();
    entries.insert(entries.begin(), {{"archive/data.pkl", index}, {"archive/byteorder", "little"}});
    entries.push_back({"archive/version", "3\n"});
    writeFileAtomically(file, zipBytes(entries));
}

}  // namespace sharpbox
