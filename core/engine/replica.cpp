#include "core/engine/replica.h"

#include <array>
#include <cmath>

#include "core/base/clock.h"
#include "core/base/os.h"
#include "core/compute/gpu.h"
#include "core/compute/placement.h"
#include "core/engine/device.h"

namespace sharpbox {
namespace {

using torch::Tensor;

std::string groupOfRank(const std::string& name, int rank) {
    return name + "@" + std::to_string(rank);
}

/// The same for equal bits, and exact as a double.
double checksumOf(const TensorGroups& groups) {
    Tensors sums;
    for (const auto& [name, group] : groups) {
        for (const auto& entry : group) {
            if (entry.second.scalar_type() == torch::kFloat32)
                sums.push_back(flatView(entry.second).view(torch::kInt32).sum());
        }
    }
    return static_cast<double>(torch::stack(sums).sum().item<std::int64_t>() %
                               (std::int64_t{1} << 50));
}

/// Every replica's row, in the order of their ranks.
Tensor allRows(ReplicaGroup& group, const std::vector<double>& own) {
    const Tensor rows = torch::zeros({group.size(), std::ssize(own)}, torch::kFloat64);
    rows[group.rank()].copy_(torch::tensor(own, torch::kFloat64));
    group.sum(rows);
    return rows;
}

bool allAgree(ReplicaGroup& group, const std::vector<double>& own) {
    const Tensor rows = allRows(group, own);
    return (rows == rows[0]).all().item<bool>();
}

}  // namespace

Replica::Replica(Setup& setup, const ReplicaSettings& settings, ReplicaGroup& group,
                 TrainControl& control, RunLog& log)
    : setup_(&setup),
      settings_(settings),
      group_(&group),
      control_(&control),
      log_(&log),
      currentDevice_(device()),
      memory_(device(), settings.memoryShare),
      gpu_(device(), GpuScope::Job::Training, {settings.memoryShare, settings.choice.allowsTf32}),
      stepper_(learner().phases(), learner().buffers(), completed(settings.step), group) {
    setup.plan.loader.replicas = group.size();
    setup.plan.loader.device = device();
    for (const auto& [name, tensors] : learner().ownState()) {
        for (int rank = 1; rank < group.size() && group.isLeader(); ++rank) {
            for (const auto& [key, tensor] : tensors)
                othersState_[groupOfRank(name, rank)].emplace_back(
                    key, tensor.to(torch::kCPU, tensor.scalar_type(), false, true));
        }
    }
    if (device().is_cpu()) return;
    nvml_.emplace();
    cardUuid_ = gpu::listCards().at(device().index()).uuid;
}

std::uint64_t Replica::samplesInAStep() const {
    return std::uint64_t{1} * plan().loader.batchSize * settings_.accumulation * group_->size();
}

TensorGroups Replica::state() {
    TensorGroups groups = learner().state();
    groups.merge(learner().ownState());
    groups.insert(othersState_.begin(), othersState_.end());
    if (NamedTensors scalers = stepper_.state(); !scalers.empty())
        groups["scalers"] = std::move(scalers);
    return groups;
}

void Replica::start(std::int64_t step, std::uint64_t samples) {
    meet({Order::Start, step, static_cast<std::int64_t>(samples)});
    begin(step, samples);
}

void Replica::step() {
    meet({Order::Step});
    takeStep();
}

bool Replica::gather() {
    meet({Order::Gather});
    return exchangeState();
}

NamedValues Replica::readings() {
    meet({Order::Read});
    return read();
}

void Replica::dismiss(RunStatus status) {
    meet({Order::Dismiss, static_cast<std::int64_t>(status)});
}

RunInfo Replica::follow() {
    for (;;) {
        switch (const Call call = meet({}); call.order) {
        case Order::Start: begin(call.first, call.second); break;
        case Order::Step: takeStep(); break;
        case Order::Gather: exchangeState(); break;
        case Order::Read:
            stepper_.takeReports();  // The leader's hold the same means.
            read();
            break;
        default: return {.status = static_cast<RunStatus>(call.first), .step = step_};
        }
        // A follower in the leader's process shares its log, which the leader alone delivers.
        if (log_->isOwnedByThisThread()) log_->deliver();
    }
}

Replica::Call Replica::meet(Call call) {
    if (group_->size() == 1) return call;
    std::array<std::int64_t, 4> message = {static_cast<std::int64_t>(call.order), call.first,
                                           call.second, control_->isStopping() ? 1 : 0};
    const Tensor sum = torch::tensor(at::IntArrayRef(message));
    group_->sum(sum);
    std::copy_n(sum.data_ptr<std::int64_t>(), message.size(), message.begin());
    if (message[3] > 0) control_->stop();
    return {static_cast<Order>(message[0]), message[1], message[2]};
}

void Replica::begin(std::int64_t step, std::uint64_t samples) {
    step_ = step;
    position_ = samples + std::uint64_t{1} * group_->rank() * plan().loader.batchSize;
    if (group_->size() > 1) {
        double numbers = 0;
        for (const auto& [name, group] : learner().state()) {
            for (const auto& entry : group) numbers += static_cast<double>(entry.second.numel());
        }
        if (!allAgree(*group_, {numbers, static_cast<double>(learner().samples().size()),
                                static_cast<double>(samplesInAStep()),
                                static_cast<double>(plan().loader.seed),
                                static_cast<double>(stepper_.state().size())})) {
            throw Error(msg("The ranks differ in their network, data, batch, seed or precision."),
                        {}, msg("Give every rank the same config and the same files."));
        }
        shareWeights();
        moveOwnState(false);
    }
    if (settings_.residentBytes == 0) return;
    try {
        resident_ = ResidentData::load(learner().samples(), device(), settings_.residentBytes,
                                       control_->pulse());
    } catch (const Cancelled&) {
        return;  // The replicas stop together, before the first step.
    }
    if (resident_) log_->post({Severity::Note, msg("The training images are kept on the device.")});
}

Tensors Replica::loadBatch() {
    if (!loader_) loader_.emplace(learner().samples(), plan().loader, position_);
    const Stopwatch waiting;
    Batch batch = loader_->next();
    secondsWaited_ += waiting.seconds();
    for (const Problem& skipped : batch.skipped) log_->post(skipped);
    return std::move(batch.tensors);
}

Tensors Replica::nextBatch() {
    Tensors loaded;
    for (bool hasTrimmed = false;;) {
        if (!resident_ && loaded.empty()) loaded = loadBatch();
        try {
            Tensors batch = resident_ ? resident_->batchAt(plan().loader, position_)
                                      : upload(loaded, preparesOnHost_ ? torch::kCPU : device());
            learner().prepare(batch, position_);
            position_ += plan().loader.stride();
            return batch;
        } catch (const std::exception& cause) {
            if (!isOutOfMemory(cause)) throw;
            trimMemory(device());
            if (!std::exchange(hasTrimmed, true) || dropResidentData()) continue;
            if (device().is_cpu() || std::exchange(preparesOnHost_, true)) throw;
            warnOfMemory(msg("Batches are now prepared on the CPU."));
        }
    }
}

void Replica::takeStep() {
    const Stopwatch stopwatch;
    std::vector<Tensors> batches(settings_.accumulation);
    for (Tensors& batch : batches) batch = nextBatch();
    stepper_.step(step_ + 1, std::move(batches));
    learner().afterStep(step_ + 1);
    ++step_;
    secondsStepping_ += stopwatch.seconds();
}

void Replica::warnOfMemory(const Message& remedy) {
    log_->post(
        {Severity::Warning,
         msg("Memory ran out, so the step is done again. %1", remedy),
         {},
         byInterface(msg("To start with a batch that fits, run sharpbox plan."),
                     msg("To start with a batch that fits, press Fit to my GPU in Settings."))});
}

bool Replica::dropResidentData() {
    if (!resident_) return false;
    warnOfMemory(msg("The training images now stay off the device."));
    resident_.reset();
    return true;
}

Message Replica::batchText(std::int64_t pieceSize) const {
    return msg("The batch is now %1, with %2 accumulation steps.", pieceSize,
               (plan().loader.batchSize + pieceSize - 1) / pieceSize * settings_.accumulation);
}

Stepper::Settings Replica::completed(Stepper::Settings settings) {
    settings.seed = plan().loader.seed;
    settings.onOutOfMemory = [this](std::int64_t size) { return findMemory(size); };
    settings.onGraph = [this](const std::string& failure) {
        log_->post(
            failure.empty()
                ? Problem{Severity::Note, msg("Steps now run as a CUDA graph.")}
                : Problem{Severity::Warning,
                          msg("Steps cannot run as a CUDA graph, so they run in the usual way. %1",
                              failure)});
    };
    settings.onMoreMemory = [this](std::int64_t size) {
        log_->post({Severity::Note, msg("There is memory again. %1", batchText(size))});
        if (size == plan().loader.batchSize) preparesOnHost_ = false;
    };
    return settings;
}

std::int64_t Replica::findMemory(std::int64_t pieceSize) {
    // By the setting and not by resident_, so that all replicas take the same remedy.
    if (std::exchange(settings_.residentBytes, 0) > 0) {
        dropResidentData();
        return pieceSize;
    }
    if (pieceSize > 1) {
        const std::int64_t half = (pieceSize + 1) / 2;
        warnOfMemory(batchText(half));
        return half;
    }
    if (!learner().recomputeActivations()) return 0;
    warnOfMemory(msg("Activations are now computed again instead of being kept."));
    return 1;
}

void Replica::shareWeights() {
    TensorGroups groups = learner().state();
    groups["scalers"] = stepper_.state();
    for (const auto& [name, group] : groups) {
        for (const auto& entry : group) group_->broadcast(flatView(entry.second), 0);
    }
}

void Replica::moveOwnState(bool toLeader) {
    for (const auto& [name, group] : learner().ownState()) {
        for (int rank = 1; rank < group_->size(); ++rank) {
            for (size_t i = 0; i < group.size(); ++i) {
                const Tensor& own = group[i].second;
                const Tensor parcel = group_->isLeader()
                                          ? othersState_[groupOfRank(name, rank)][i].second
                                          : own.to(torch::kCPU, own.scalar_type(), false, true);
                group_->broadcast(flatView(parcel), toLeader ? rank : 0);
                if (!toLeader && rank == group_->rank()) own.copy_(parcel);
            }
        }
    }
}

bool Replica::exchangeState() {
    if (group_->size() == 1) return true;
    moveOwnState(true);
    const bool areEqual = allAgree(*group_, {checksumOf(learner().state())});
    if (!areEqual) shareWeights();
    return areEqual;
}

NamedValues Replica::read() {
    constexpr std::array kNames = {kDataWaitName,  kRamName,  kVramAllocatedName, kVramReservedName,
                                   kVramTotalName, kBusyName, kTemperatureName};
    constexpr double kMissing = -1;
    std::vector<double> own(kNames.size(), kMissing);
    if (secondsStepping_ > 0) own[0] = std::round(1000 * secondsWaited_ / secondsStepping_) / 10;
    secondsWaited_ = secondsStepping_ = 0;
    if (nvml_) {
        const MemoryUse use = memoryUse(device());
        const CardLoad load = nvml_->loadOf(cardUuid_);
        // The peak, because between steps the activations are gone.
        own[2] = static_cast<double>(use.peak);
        own[3] = static_cast<double>(use.reserved);
        own[4] = static_cast<double>(use.total);
        own[5] = load.busyPercent.value_or(-1);
        own[6] = load.celsius.value_or(-1);
        resetPeakMemory(device());
        gpu_.raiseCapTo(memoryShareOn(device(), settings_.choice));
    } else if (group_->isLeader()) {
        own[1] = static_cast<double>(os::processMemoryBytes());
    }
    const Tensor rows = allRows(*group_, own);
    const double* value = rows.data_ptr<double>();
    NamedValues values;
    for (int rank = 0; rank < group_->size(); ++rank) {
        for (const std::string_view name : kNames) {
            if (*value != kMissing) values.emplace_back(readingName(name, rank), *value);
            ++value;
        }
    }
    return values;
}

}  // namespace sharpbox
