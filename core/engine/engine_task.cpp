#include "core/engine/engine_task.h"

#include <atomic>
#include <mutex>
#include <shared_mutex>
#include <thread>

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/engine/device.h"
#include "core/engine/planner.h"
#include "core/engine/process_group.h"
#include "core/engine/trainer.h"

namespace sharpbox {
namespace {

/// Trials and runs would spoil each other's readings and memory caps.
std::shared_mutex devicesInUse;

/// How a card's kernels are chosen, for a run and for the trials that predict its memory.
class KernelChoice {
public:
    explicit KernelChoice(const Options& options) {
        // Timing the kernels could pick others in a resumed run.
        const bool isDeterministic = options.flag("sharpbox.deterministic");
        newest = this;
        set(options.flag("sharpbox.cudnn_benchmark") && !isDeterministic, isDeterministic);
    }
    ~KernelChoice() {
        // A job that is being stopped may outlast the start of the next.
        if (const KernelChoice* self = this; newest.compare_exchange_strong(self, nullptr))
            set(false, false);
    }
    KernelChoice(const KernelChoice&) = delete;
    KernelChoice& operator=(const KernelChoice&) = delete;

private:
    static void set(bool searches, bool isDeterministic) {
        at::Context& context = at::globalContext();
        context.setBenchmarkCuDNN(searches);
        context.setDeterministicCuDNN(isDeterministic);
        context.setDeterministicAlgorithms(isDeterministic, false);
        context.setDeterministicFillUninitializedMemory(false);
    }

    static inline std::atomic<const KernelChoice*> newest = nullptr;
};

/// The process-wide switches of a run, which are put back after it.
class RunSwitches {
public:
    /// `sharers` are the CPU replicas on this machine.
    RunSwitches(const Options& options, int sharers)
        : openCvThreads_(cv::getNumThreads()),
          torchThreads_(at::get_num_threads()),
          kernels_(options) {
        os::keepFreedMemory();
        // Samples are made side by side already, and OpenCV's own threads would fight those.
        cv::setNumThreads(1);
        if (sharers > 1) at::set_num_threads(std::max(1, torchThreads_ / sharers));
    }

    ~RunSwitches() {
        cv::setNumThreads(openCvThreads_);
        if (at::get_num_threads() != torchThreads_) at::set_num_threads(torchThreads_);
    }

    RunSwitches(const RunSwitches&) = delete;
    RunSwitches& operator=(const RunSwitches&) = delete;

private:
    int openCvThreads_;
    int torchThreads_;
    KernelChoice kernels_;
    os::StayAwake awake_;
};

/// Roughly, once they are decoded.
std::uint64_t imageBytesOf(const DataSet& data) {
    std::uint64_t bytes = 0;
    for (const DataSample& sample : data.samples) {
        if (sample.isUsable && !data.isValidation(sample))
            bytes += std::uint64_t{3} * sample.size.width * sample.size.height;
    }
    return bytes;
}

RunInfo runReplica(Setup& setup, const ReplicaSettings& settings, ReplicaGroup& group,
                   const Options& options, const TrainRequest& request, const std::string& devices,
                   TrainControl& control, RunLog& log) {
    try {
        Replica replica(setup, settings, group, control, log);
        return group.isLeader() ? runTraining(replica, options, request, devices, control, log)
                                : replica.follow();
    } catch (const Cancelled&) {
        group.abandon(stopNotice().what.text());
        throw;
    } catch (const std::exception& cause) {
        group.abandon(problemsOf(cause).front().what.text());
        throw;
    }
}

}  // namespace

ReplicaSettings EngineTask::settingsOn(torch::Device device, const Options& options,
                                       std::uint64_t imageBytes, RunLog& log) const {
    const DeviceSettings asked = deviceSettingsOf(options);
    const bool isOurs = options.isSet("sharpbox.precision");
    const std::string key = isOurs ? "sharpbox.precision" : asked.precisionKey;
    const std::string wanted = isOurs ? options.text(key) : asked.precision;
    std::string precision = precisionOn(device, wanted, options, key, log);
    if (precision == "fp16" && !asked.isSafeInFp16) {
        precision = "fp32";
        if (wanted != "auto")
            log.report(options.warning(key, msg("This network overflows in fp16, so fp32 is used."),
                                       msg("From RTX 30 on, use bf16.")));
    }
    if (precision != "fp32") log.note(msg("Training is in mixed precision, with %1.", precision));
    const std::string place = options.text("sharpbox.keep_data");
    const std::uint64_t room = memoryUse(device).total / (place == "device" ? 2 : 8);
    const bool isResident =
        imageBytes <= room && (place == "device" || (place == "auto" && !device.is_cpu()));
    Stepper::Settings stepping{device, precisionNamed(precision), asked.firstScale,
                               asked.sharesStatistics};
    stepping.usesGraphs = options.flag("sharpbox.cuda_graphs");
    return {stepping, options.smallInteger("sharpbox.accumulation_steps"),
            DeviceChoice::of(options), memoryShareOn(device, DeviceChoice::of(options)),
            isResident ? room + room / 2 : 0};
}

RunInfo EngineTask::train(const Options& options, DataSet data, const TrainRequest& request,
                          TrainControl& control, RunLog& log) const {
    const std::shared_lock noTrials(devicesInUse);
    return request.launch ? trainAsRank(options, std::move(data), request, control, log)
                          : trainInThreads(options, std::move(data), request, control, log);
}

RunInfo EngineTask::trainInThreads(const Options& options, DataSet data,
                                   const TrainRequest& request, TrainControl& control,
                                   RunLog& log) const {
    const std::string cardKey = deviceSettingsOf(options).cardKey;
    const std::vector<torch::Device> devices = devicesFor(options, cardKey);
    if (devices[0].is_cpu()) explainCpu(options, cardKey, log);
    const int count = static_cast<int>(devices.size());
    const RunSwitches switches(options, devices[0].is_cpu() ? count : 1);
    // It outlives the learners, so that their memory leaves the cards' caches too.
    const MemoryScope memory(devices[0]);
    EventSink nobody;
    RunLog silent(nobody);
    std::vector<Setup> setups;
    std::vector<std::string> names;
    for (const torch::Device device : devices) {
        setups.push_back(setUp({options, data, request, device, count,
                                setups.empty() ? log : silent, control.pulse()}));
        names.push_back(device.str());
    }
    // Before any thread starts: a leader that threw outside runReplica() would leave them waiting.
    std::vector<ReplicaSettings> settings(devices.size(),
                                          settingsOn(devices[0], options, imageBytesOf(data), log));
    for (int rank = 1; rank < count; ++rank) {
        settings[rank].step.device = devices[rank];
        settings[rank].memoryShare = memoryShareOn(devices[rank], settings[rank].choice);
    }
    data = {};

    const auto groups = makeThreadGroup(count);
    const auto run = [&](int rank) {
        return runReplica(setups[rank], settings[rank], *groups[rank], options, request,
                          join(names, ","), control, log);
    };
    std::vector<std::jthread> followers;
    for (int rank = 1; rank < count; ++rank) {
        followers.emplace_back([&, rank] {
            try {
                run(rank);
            } catch (const std::exception& cause) {
                groups[rank]->abandon(cause.what());  // The leader reports it.
            }
        });
    }
    return run(0);
}

RunInfo EngineTask::trainAsRank(const Options& options, DataSet data, const TrainRequest& request,
                                TrainControl& control, RunLog& log) const {
    const Launch launch = request.launch.value_or(Launch());
    const std::string cardKey = deviceSettingsOf(options).cardKey;
    const torch::Device device = deviceOfRank(options, cardKey, launch.localRank);
    EventSink nobody;
    RunLog silent(nobody);
    RunLog& setUpLog = launch.rank == 0 ? log : silent;
    if (device.is_cpu()) explainCpu(options, cardKey, setUpLog);
    // torchrun has already shared out the cores, through this variable.
    const bool sharesCores = device.is_cpu() && !os::hasEnvironmentVariable("OMP_NUM_THREADS");
    const RunSwitches switches(options, sharesCores ? launch.localSize : 1);
    const MemoryScope memory(torch::kCPU);
    const c10::DeviceGuard current(device);
    const std::unique_ptr<ReplicaGroup> group = joinProcessGroup(launch, device, setUpLog);

    // The leader goes first, so that the others find its downloads.
    if (launch.rank > 0) group->sum(torch::zeros(1));
    Setup setup = setUp({options, data, request, device, launch.size, setUpLog, control.pulse()});
    if (launch.rank == 0) group->sum(torch::zeros(1));
    const ReplicaSettings settings = settingsOn(device, options, imageBytesOf(data), setUpLog);
    data = {};
    const std::string devices = c10::str(device.type(), ", ", launch.size, " ranks");
    return runReplica(setup, settings, *group, options, request, devices, control, log);
}

MemoryModel EngineTask::measureMemory(const Options& options, const DataSet& data,
                                      const MemoryRequest& request, const Pulse& pulse) const {
    const std::unique_lock noRuns(devicesInUse, std::try_to_lock);
    if (!noRuns) throw Error(msg("Memory cannot be measured while a run is under way."));
    const torch::Device device = deviceOfRank(options, deviceSettingsOf(options).cardKey, 0);
    EventSink nobody;
    RunLog silent(nobody);
    const TrainRequest run{config().runFolder(options)};
    const DeviceChoice choice = DeviceChoice::of(options);
    const double share = memoryShareOn(device, choice);
    const MemoryScope memory(device, share);
    const GpuScope card(device, GpuScope::Job::Training, {share, choice.allowsTf32});
    // The kernels that the search picks have workspaces of their own.
    const KernelChoice kernels(options);
    const c10::DeviceGuard current(device);
    const Setup setup = setUp({options, data, run, device, 1, silent, noPulse, true});
    return measureTrials(setup, settingsOn(device, options, imageBytesOf(data), silent),
                         imageBytesOf(data), request, pulse);
}

}  // namespace sharpbox
