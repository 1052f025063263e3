#include "core/engine/resident_data.h"

#include <atomic>

#include "core/engine/tensors.h"

namespace sharpbox {

using torch::Tensor;

std::optional<ResidentData> ResidentData::load(const SampleSource& source, torch::Device device,
                                               std::uint64_t budgetBytes, const Pulse& pulse) {
    if (source.originalCount() == 0) return std::nullopt;
    ResidentData data(source);
    data.originals_.resize(source.originalCount());
    std::atomic<std::uint64_t> taken = 0;
    const auto loadOne = [&](size_t index) {
        for (const cv::Mat& image : source.original(index)) {
            taken += image.total() * image.elemSize();
            if (taken > budgetBytes) throw std::bad_alloc();
            data.originals_[index].push_back(stackImages({image})[0].permute({1, 2, 0}).to(device));
        }
    };
    try {
        parallelFor(data.originals_.size(), loadOne, pulse);
    } catch (const Error&) {
        return std::nullopt;  // The loader reports the file when it comes to it.
    } catch (const std::exception& cause) {
        if (!isOutOfMemory(cause)) throw;
        return std::nullopt;
    }
    return data;
}

Tensors ResidentData::batchAt(const BatchLoader::Settings& settings, std::uint64_t position) const {
    std::vector<Tensors> columns(originals_.front().size());
    for (int i = 0; i < settings.batchSize; ++i) {
        const auto [epoch, index] = settings.sampleAt(position + i, source_->size());
        const Tensors& original = originals_[index % originals_.size()];
        const Cutout cutout = source_->cutout(
            epoch, index,
            {static_cast<int>(original.back().size(1)), static_cast<int>(original.back().size(0))});
        for (size_t part = 0; part < columns.size(); ++part) {
            const cv::Rect& place = cutout.places[part];
            Tensor crop =
                original[part].narrow(0, place.y, place.height).narrow(1, place.x, place.width);
            if (cutout.mirrors) crop = crop.flip(1);
            if (cutout.flips) crop = crop.flip(0);
            columns[part].push_back(cutout.transposes ? crop.transpose(0, 1) : crop);
        }
    }
    Tensors batch;
    for (const Tensors& column : columns) {
        const Tensor images = torch::stack(column).contiguous().permute({0, 3, 1, 2});
        batch.push_back(images.is_floating_point() ? images : images * (1.0F / 255));
    }
    return batch;
}

}  // namespace sharpbox
