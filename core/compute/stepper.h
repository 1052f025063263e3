#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/compute/custom_gradient.h"
#include "core/compute/modes.h"
#include "core/compute/optimizer.h"
#include "core/compute/precision.h"
#include "core/compute/replica_group.h"
#include "core/compute/step_graph.h"

namespace sharpbox {

struct Loss {
    torch::Tensor total;
    NamedTensors parts;  ///< For the charts.
};

/// One optimiser's share of a step. A plain model has one; a GAN has two.
struct Phase {
    Optimizer* optimizer = nullptr;
    std::function<double(std::int64_t step)> rate;  ///< Steps count from 1.
    /// A mean over the batch, which may be cut along its first axis. It may leave something in the
    /// batch for the next phase.
    std::function<Loss(Tensors& batch)> loss;
    std::function<bool(std::int64_t step)> isDue;  ///< If empty, it always is.
};

/// What became of one phase of one step.
struct PhaseReport {
    enum class Outcome : std::uint8_t {
        Taken,
        Overflowed,  ///< Skipped, and the scaler has lowered its scale. That is normal in fp16.
        NotFinite,   ///< Skipped.
    };

    std::int64_t step = 0;
    Outcome outcome = Outcome::Taken;
    std::vector<std::pair<std::string, double>> losses;
};

/// Takes one replica's training steps: accumulation, mixed precision, the exchange of gradients,
/// the optimisers, and trying again when memory runs out. A step never waits for the device.
class Stepper {
public:
    struct Settings {
        torch::Device device = torch::kCPU;
        torch::ScalarType precision = torch::kFloat32;
        double firstScale = 65536;
        bool sharesStatistics = false;
        std::uint64_t seed = 0;  ///< For dropout.
        /// Is told the largest piece of a batch that did not fit, and answers with the size to try
        /// next, or 0 to give up. If it is empty, running out of memory throws.
        std::function<std::int64_t(std::int64_t pieceSize)> onOutOfMemory;
        /// Is told when a batch that was cut has fitted in larger pieces again.
        std::function<void(std::int64_t pieceSize)> onMoreMemory;
        bool usesGraphs = false;
        /// Is told once that steps are replayed, or with the library's words that they cannot be.
        std::function<void(const std::string& failure)> onGraph;
    };

    /// `buffers` are what a forward pass changes, such as running statistics. They are put back
    /// after a phase that is skipped or tried again.
    Stepper(std::vector<Phase> phases, const Tensors& buffers, Settings settings,
            ReplicaGroup& group);

    /// Batches that lie on the host are uploaded piece by piece.
    void step(std::int64_t number, std::vector<Tensors> batches);
    /// False after a step that threw between two of its phases.
    bool isWhole() const { return isWhole_; }
    double rate(std::int64_t step) const { return phases_.front().rate(step); }

    /// Of the phases since the last call. This waits for the device.
    std::vector<PhaseReport> takeReports();
    /// The scalers' tensors, if there are any.
    NamedTensors state() const;

private:
    static constexpr std::int64_t kFirstPatience = 50;

    struct Pending {
        std::int64_t step = 0;
        std::vector<std::string> names;
        torch::Tensor values;  ///< The total, the parts, and then the outcome.
    };

    bool isDue(size_t index, std::int64_t number) const;
    std::uint64_t seedOf(size_t index, std::int64_t number) const;
    /// Returns false if the step has to be taken in the plain way.
    bool replay(std::int64_t number, const std::vector<Tensors>& batches);
    bool record(std::int64_t number, const std::vector<Tensors>& batches);
    /// From the gradients to the optimiser's step.
    void update(size_t index, Pending& report);
    void runPhase(size_t index, std::int64_t number, std::vector<Tensors>& batches);
    bool tryPass(size_t index, std::vector<Tensors>& batches, Pending& report);
    void accumulate(size_t index, std::vector<Tensors>& batches, Pending& report);
    Tensors sharedTensors(size_t index, const Pending& report) const;

    std::vector<Phase> phases_;
    Settings settings_;
    ReplicaGroup* group_;
    std::vector<GradientScaler> scalers_;
    torch::Tensor buffers_;  ///< All of them, as one row that they are views of.
    torch::Tensor buffersBefore_;
    torch::Tensor exchanged_;
    std::int64_t pieceSize_ = INT64_MAX;
    /// The steps after which larger pieces are tried, and how many of them are left.
    std::int64_t patience_ = kFirstPatience;
    std::int64_t stepsToWait_ = 0;
    std::string memoryFailure_;  ///< The last one, in the library's words.
    std::vector<Pending> pending_;
    bool isWhole_ = true;
    StepGraph graph_;
    std::vector<std::vector<DropoutMask>> masks_;  ///< Of each phase's last pass.
    std::vector<Pending> recordedReports_;
};

}  // namespace sharpbox
