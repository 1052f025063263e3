#include "core/compute/stepper.h"

#include "core/base/random.h"
#include "core/compute/batch_norm.h"
#include "core/compute/memory.h"
#include "core/compute/modes.h"
#include "core/compute/placement.h"

namespace sharpbox {
namespace {

using torch::Tensor;

/// Moves the buffers into one row, so that one kernel can save or restore them all.
Tensor joined(Tensors buffers, torch::Device device) {
    std::erase_if(buffers,
                  [](const Tensor& each) { return each.scalar_type() != torch::kFloat32; });
    const auto padded = [](const Tensor& buffer) { return (buffer.numel() + 63) / 64 * 64; };
    std::int64_t length = 0;
    for (const Tensor& buffer : buffers) length += padded(buffer);
    Tensor row = torch::zeros(length, device);
    std::int64_t start = 0;
    for (const Tensor& buffer : buffers) {
        buffer.set_data(row.narrow(0, start, buffer.numel()).view(buffer.sizes()).copy_(buffer));
        start += padded(buffer);
    }
    return row;
}

std::int64_t sizeOf(const Tensors& batch) {
    return batch.front().size(0);
}

void cutInto(std::int64_t pieceSize, std::vector<Tensors>& batches) {
    if (pieceSize >= sizeOf(batches.front())) return;
    std::vector<Tensors> pieces;
    for (const Tensors& batch : batches) {
        for (std::int64_t start = 0; start < sizeOf(batch); start += pieceSize) {
            for (Tensor& tensor : pieces.emplace_back(batch)) {
                if (tensor.defined()) tensor = tensor.slice(0, start, start + pieceSize);
            }
        }
    }
    batches = std::move(pieces);
}

}  // namespace

Stepper::Stepper(std::vector<Phase> phases, const Tensors& buffers, Settings settings,
                 ReplicaGroup& group)
    : phases_(std::move(phases)),
      settings_(std::move(settings)),
      group_(&group),
      buffers_(joined(buffers, settings_.device)),
      buffersBefore_(buffers_.clone()),
      masks_(phases_.size()) {
    settings_.usesGraphs &= !settings_.device.is_cpu();
    while (settings_.precision == torch::kFloat16 && scalers_.size() < phases_.size())
        scalers_.emplace_back(settings_.device, settings_.firstScale);
}

void Stepper::step(std::int64_t number, std::vector<Tensors> batches) {
    for (const Phase& phase : phases_) phase.optimizer->setRate(phase.rate(number));
    if (settings_.usesGraphs && replay(number, batches)) return;

    // Often it was another program that took the memory, and only for a while.
    const std::int64_t wholeSize = sizeOf(batches.front());
    const bool triesMore = pieceSize_ < wholeSize && --stepsToWait_ < 0;
    if (triesMore) pieceSize_ = std::min(2 * pieceSize_, wholeSize);
    const std::int64_t triedSize = pieceSize_;

    for (size_t i = 0; i < phases_.size(); ++i) {
        if (isDue(i, number)) runPhase(i, number, batches);
    }
    isWhole_ = true;

    if (pieceSize_ < triedSize) {
        if (triesMore) patience_ *= 4;
        stepsToWait_ = patience_;
    } else if (triesMore && settings_.onMoreMemory) {
        settings_.onMoreMemory(pieceSize_);
    }
}

bool Stepper::isDue(size_t index, std::int64_t number) const {
    return !phases_[index].isDue || phases_[index].isDue(number);
}

std::uint64_t Stepper::seedOf(size_t index, std::int64_t number) const {
    return RandomStream({settings_.seed, static_cast<std::uint64_t>(number), index,
                         static_cast<std::uint64_t>(group_->rank())})
        .next();
}

bool Stepper::replay(std::int64_t number, const std::vector<Tensors>& batches) {
    if (pieceSize_ < sizeOf(batches.front())) graph_.forget();
    std::int64_t duePhases = 0;
    for (size_t i = 0; i < phases_.size(); ++i)
        duePhases = 2 * duePhases + (isDue(i, number) ? 1 : 0);
    if (!graph_.isSteady(duePhases, batches) || !record(number, batches)) return false;
    for (size_t i = 0; i < phases_.size(); ++i) StepChance(seedOf(i, number)).drawAgain(masks_[i]);
    graph_.replay(batches);
    isWhole_ = false;
    for (const Pending& report : recordedReports_)
        pending_.push_back({number, report.names, report.values.clone()});
    isWhole_ = true;
    return true;
}

bool Stepper::record(std::int64_t number, const std::vector<Tensors>& batches) {
    std::string failure;
    try {
        graph_.record(settings_.device, batches, [&](std::vector<Tensors>& own) {
            // A recording that fails half way may leave the card unusable, so these are not tried.
            TORCH_CHECK(group_->size() == 1,
                        "The gradients of several GPUs are exchanged within a step.");
            recordedReports_.clear();
            for (size_t i = 0; i < phases_.size(); ++i) {
                TORCH_CHECK(!phases_[i].optimizer->waitsForDevice(), "SOAP waits for the GPU.");
                if (!isDue(i, number)) continue;
                Pending& report = recordedReports_.emplace_back(Pending{number});
                buffersBefore_.copy_(buffers_);
                accumulate(i, own, report);
                update(i, report);
            }
        });
    } catch (const std::exception& cause) {
        failure = firstLineOf(cause);
        settings_.usesGraphs = false;
        for (const Phase& phase : phases_) phase.optimizer->clearGradients();
        recordedReports_.clear();
        graph_.forget();
        trimMemory(settings_.device);
    }
    if (settings_.onGraph) std::exchange(settings_.onGraph, {})(failure);
    return settings_.usesGraphs;
}

void Stepper::runPhase(size_t index, std::int64_t number, std::vector<Tensors>& batches) {
    Optimizer& optimizer = *phases_[index].optimizer;
    Pending report{number};
    buffersBefore_.copy_(buffers_);
    try {
        for (cutInto(pieceSize_, batches); !tryPass(index, batches, report);
             cutInto(pieceSize_, batches)) {
            exchanged_.reset();  // It is there if another replica was the one to run out.
            optimizer.clearGradients();
            buffers_.copy_(buffersBefore_);
            trimMemory(settings_.device);
            const std::int64_t next =
                settings_.onOutOfMemory ? settings_.onOutOfMemory(sizeOf(batches.front())) : 0;
            TORCH_CHECK_WITH(OutOfMemoryError, next > 0,
                             "A training step is out of memory: ", memoryFailure_);
            pieceSize_ = next;
        }
        if (group_->size() > 1) {
            group_->sum(exchanged_);
            exchanged_.div_(group_->size());
            const Tensors parts = sharedTensors(index, report);
            std::vector<std::int64_t> lengths(parts.size());
            std::ranges::transform(parts, lengths.begin(), &Tensor::numel);
            torch::_foreach_copy_(parts, std::exchange(exchanged_, {}).split_with_sizes(lengths));
        }
    } catch (const std::exception&) {
        optimizer.clearGradients();
        buffers_.copy_(buffersBefore_);
        throw;
    }

    isWhole_ = false;
    update(index, report);
    pending_.push_back(std::move(report));
}

void Stepper::update(size_t index, Pending& report) {
    Optimizer& optimizer = *phases_[index].optimizer;
    const Tensor lossIsBad = ~report.values[0].isfinite();
    Tensor skip = lossIsBad.to(torch::kFloat32);
    Tensor isHopeless;
    if (scalers_.empty()) {
        torch::_amp_foreach_non_finite_check_and_unscale_(optimizer.gradients(), skip,
                                                          torch::ones_like(skip));
        isHopeless = skip;
    } else {
        isHopeless = lossIsBad | (scalers_[index].scale() <= 1);
        scalers_[index].unscale(optimizer.gradients(), skip);
    }
    // Only a bad loss spoils the statistics: an overflow happens after the forward pass.
    buffers_.copy_(torch::where(lossIsBad, buffersBefore_, buffers_));
    report.values = torch::cat({report.values, (skip + skip * isHopeless).view(1)});
    optimizer.step(skip);
    optimizer.clearGradients();
}

bool Stepper::tryPass(size_t index, std::vector<Tensors>& batches, Pending& report) {
    SharedPass pass(*group_, settings_.device, settings_.sharesStatistics);
    bool hadMemory = true;
    masks_[index].clear();
    try {
        accumulate(index, batches, report);
        if (group_->size() > 1) exchanged_ = torch::cat(sharedTensors(index, report));
    } catch (const std::exception& cause) {
        if (!isOutOfMemory(cause)) throw;
        hadMemory = false;
        memoryFailure_ = firstLineOf(cause);
    }
    return pass.finish(hadMemory);
}

void Stepper::accumulate(size_t index, std::vector<Tensors>& batches, Pending& report) {
    double samples = 0;
    for (const Tensors& batch : batches) samples += static_cast<double>(sizeOf(batch));
    report.values = Tensor();
    const StepChance chance(seedOf(index, report.step), &masks_[index]);
    for (Tensors& batch : batches) {
        const Tensors uploaded = upload(batch, settings_.device);
        Tensors piece = uploaded;
        Loss loss;
        {
            const Autocast precision(settings_.device, settings_.precision);
            loss = phases_[index].loss(piece);
        }
        // Only what the phase has left for the next one stays on the device.
        for (size_t i = 0; i < piece.size(); ++i) {
            if (!piece[i].is_same(uploaded[i])) batch[i] = piece[i];
        }
        const double share = static_cast<double>(sizeOf(batch)) / samples;
        (scalers_.empty() ? loss.total * share : loss.total * share * scalers_[index].scale())
            .backward();
        Tensors values = {loss.total.detach()};
        report.names.clear();
        for (const auto& [name, part] : loss.parts) {
            report.names.push_back(name);
            values.push_back(part.detach());
        }
        const Tensor row = torch::stack(values).to(torch::kFloat32) * share;
        report.values = report.values.defined() ? report.values + row : row;
    }
}

Tensors Stepper::sharedTensors(size_t index, const Pending& report) const {
    Tensors tensors = phases_[index].optimizer->gradients();
    tensors.insert(tensors.end(), {report.values, buffers_});
    return tensors;
}

std::vector<PhaseReport> Stepper::takeReports() {
    if (pending_.empty()) return {};
    Tensors rows;
    for (const Pending& each : pending_) rows.push_back(each.values);
    const Tensor all = torch::cat(rows).cpu();
    const float* value = all.data_ptr<float>();
    std::vector<PhaseReport> reports;
    for (const Pending& each : std::exchange(pending_, {})) {
        PhaseReport& report = reports.emplace_back(PhaseReport{each.step});
        ++value;
        for (const std::string& name : each.names) report.losses.emplace_back(name, *value++);
        report.outcome = static_cast<PhaseReport::Outcome>(static_cast<int>(*value++));
    }
    return reports;
}

NamedTensors Stepper::state() const {
    NamedTensors tensors;
    for (size_t i = 0; i < scalers_.size(); ++i) {
        for (const auto& [name, tensor] : scalers_[i].state())
            tensors.emplace_back(c10::str(i, '.', name), tensor);
    }
    return tensors;
}

}  // namespace sharpbox
