#include "core/engine/batch_loader.h"

#include "core/base/random.h"
#include "core/engine/tensors.h"

namespace sharpbox {

std::pair<std::uint64_t, std::uint64_t> BatchLoader::Settings::sampleAt(std::uint64_t position,
                                                                        std::uint64_t size) const {
    const std::uint64_t epoch = position / size;
    const std::uint64_t key = RandomStream({seed, RandomStream::key("order"), epoch}).next();
    return {epoch, shuffle ? shuffledIndex(position % size, size, key) : position % size};
}

BatchLoader::BatchLoader(const SampleSource& source, const Settings& settings,
                         std::uint64_t position)
    : source_(&source), settings_(settings), nextToHandOut_(position), nextToPrepare_(position) {
    const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    settings_.threads = std::min(settings.threads, cores);
    for (int i = 0; i < settings_.threads; ++i) threads_.emplace_back([this] { work(); });
}

BatchLoader::~BatchLoader() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

Batch BatchLoader::next() {
    std::unique_lock lock(mutex_);
    const std::uint64_t position = nextToHandOut_;
    nextToHandOut_ += settings_.stride();
    if (threads_.empty()) return prepare(position);
    changed_.wait(lock, [&] { return underWay_.contains(position); });
    std::future<Batch> batch = std::move(underWay_.extract(position).mapped());
    lock.unlock();
    changed_.notify_all();
    return batch.get();
}

void BatchLoader::work() {
    for (;;) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return closing_ || std::ssize(underWay_) <= settings_.threads; });
        if (closing_) return;
        const std::uint64_t position = nextToPrepare_;
        nextToPrepare_ += settings_.stride();
        std::packaged_task<Batch()> job([this, position] { return prepare(position); });
        underWay_[position] = job.get_future();
        lock.unlock();
        changed_.notify_all();
        job();
    }
}

Batch BatchLoader::prepare(std::uint64_t position) const {
    Batch batch;
    std::vector<std::vector<cv::Mat>> columns;
    for (int i = 0; i < settings_.batchSize; ++i) {
        const Sample sample = sampleOrSubstitute(position + i, batch.skipped);
        columns.resize(sample.size());
        for (size_t part = 0; part < sample.size(); ++part) columns[part].push_back(sample[part]);
    }
    for (const auto& column : columns) batch.tensors.push_back(stackImages(column));
    if (settings_.device.is_cpu()) return batch;
    const c10::DeviceGuard current(settings_.device);
    for (torch::Tensor& tensor : batch.tensors) tensor = tensor.pin_memory();
    return batch;
}

Sample BatchLoader::sampleOrSubstitute(std::uint64_t position, Problems& skipped) const {
    constexpr int kMaxFailures = 50;
    const std::uint64_t size = source_->size();
    auto [epoch, index] = settings_.sampleAt(position, size);
    RandomStream substitutes({settings_.seed, RandomStream::key("substitute"), position});
    for (int failures = 1;; ++failures, index = substitutes.below(size)) {
        try {
            return source_->sample(epoch, index);
        } catch (const Error& error) {
            const Problem& cause = error.problem();
            if (failures == kMaxFailures) {
                throw Error(msg("%1 samples in a row could not be used. The last: %2", failures,
                                cause.what),
                            cause.where, msg("Check that the data is still there, then resume."));
            }
            skipped.push_back(
                {Severity::Warning, msg("Skipped. %1", cause.what), cause.where, cause.fix});
        }
    }
}

}  // namespace sharpbox
