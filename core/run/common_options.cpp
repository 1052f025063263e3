#include "core/run/common_options.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/encoding.h"
#include "core/base/random.h"
#include "core/data/exclusions.h"
#include "core/run/device_choice.h"

namespace sharpbox {

DeviceChoice DeviceChoice::of(const Options& options) {
    const std::string devices = options.text("sharpbox.device");
    DeviceChoice choice{devices.substr(0, devices.find(',')), {}, options.flag("sharpbox.tf32")};
    if (options.isSet("sharpbox.memory_fraction"))
        choice.memoryShare = options.real("sharpbox.memory_fraction");
    return choice;
}

void addDeviceOptions(Schema& schema) {
    using enum OptionType;
    schema.add(
        "sharpbox.device", Text, "auto", msg("Device"),
        msg("auto, cpu, cuda or cuda:N. A list such as cuda:0,cuda:1 trains a replica on each."));
    schema
        .add("sharpbox.precision", Choice, "fp32", msg("Precision"),
             msg("bf16 and fp16 are quicker on an RTX GPU, and take less memory. auto picks the "
                 "best that the GPU has."))
        .oneOf({"fp32", "auto", "bf16", "fp16"})
        .basic();
    schema
        .add("sharpbox.accumulation_steps", Integer, 1, msg("Accumulation steps"),
             msg("Batches whose gradients are averaged in one step. It gives a larger batch "
                 "without more memory."))
        .range(1, 4096);
    schema
        .add("sharpbox.memory_fraction", Real, {}, msg("Memory cap"),
             msg("The share of the device's memory that tensors may take. On Windows a GPU is "
                 "capped just under what is free, since its driver would spill into RAM. 1 lifts "
                 "the cap."))
        .range(1e-6, 1);
    schema
        .add("sharpbox.keep_data", Choice, "auto", msg("Keep images"),
             msg("On the device, super-resolution crops need no loader. auto does that if the "
                 "images take under an eighth of a GPU."))
        .oneOf({"auto", "device", "host"});
    schema.add("sharpbox.cudnn_benchmark", Flag, true, msg("Search kernels"),
               msg("Let cuDNN time its kernels in the first step, and keep the quickest."));
    schema.add("sharpbox.tf32", Flag, true, msg("TF32"),
               msg("On RTX 30 and later, run fp32 convolutions on the tensor cores, with 10-bit "
                   "precision."));
    schema.add("sharpbox.cuda_graphs", Flag, false, msg("CUDA graphs"),
               msg("On one NVIDIA GPU, record a step once and replay it, which should be quicker "
                   "for small networks. It is experimental."));
    schema.add("sharpbox.deterministic", Flag, false, msg("Deterministic"),
               msg("On a GPU, use only kernels that give the same bits each time, so that a run "
                   "repeats and resumes exactly. It is slower. The CPU always does."));
    schema
        .add("dist_params.backend", Choice, "nccl", {},
             msg("With --launcher. Gloo is used where there is no NCCL, and on the CPU."))
        .oneOf({"nccl", "gloo"})
        .hidden();
    schema
        .add("dist_params.port", Integer, 29500, {},
             msg("Where the ranks meet under SLURM, or if MASTER_PORT is not set."))
        .range(1, 65535)
        .hidden();
    schema.add("dist_params.init_method", Text, "env://", {}, msg("env:// or tcp://HOST:PORT."))
        .hidden();
    schema
        .add("sharpbox.rank_timeout", Real, 20, {},
             msg("With --launcher: the seconds of silence after which a rank counts as dead."))
        .range(2, 86400)
        .hidden();
}

void addSavingOptions(Schema& schema) {
    using enum OptionType;
    schema
        .add("sharpbox.save_minutes", Real, 10, msg("Safeguard every"),
             msg("In minutes. A crash loses no more than this."))
        .range(0, 1e6)
        .orNever();
    schema
        .add("sharpbox.keep_states", Integer, 3, msg("States to keep"),
             msg("How many of the newest training states stay on disk, beside the best and the "
                 "pinned ones."))
        .range(1, 1e6);
    schema
        .add("sharpbox.keep_weights", Integer, 0, msg("Weights to keep"),
             msg("The same for numbered weights files. 0 keeps them all."))
        .range(0, 1e6);
    schema.add("sharpbox.latest_state", Flag, true, msg("latest.state"),
               msg("Also give the newest state this name, for job scripts. BasicSR's own "
                   "--auto_resume trips on it."));
}

void addEncodingOption(Schema& schema) {
    schema.add(kEncodingKey, OptionType::Text, {}, msg("Encoding"),
               msg("Of labels, lists and this config, where they are not Unicode: GB18030, BIG5 or "
                   "another of iconv's names. If empty, it is detected."));
}

void addSampleOptions(Schema& schema) {
    schema.add(kExcludeKey, OptionType::FileList, {}, msg("Excluded images"),
               msg("Images that are neither trained on nor scored. Their files stay. On the Data "
                   "page, right-click a thumbnail to add it."));
    schema
        .add("sharpbox.val_holdout", OptionType::Real, 0, msg("Held-out share"),
             msg("With no validation set, this share of the training images is kept out of "
                 "training and scored instead. The seed chooses them."))
        .range(0, 0.5);
}

std::vector<bool> chooseHeldOut(const std::vector<std::string>& names, double fraction,
                                std::uint64_t seed) {
    std::vector<bool> heldOut(names.size());
    std::map<std::pair<std::uint64_t, std::string_view>, std::vector<size_t>> ranked;
    for (size_t i = 0; i < names.size(); ++i) {
        RandomStream random({seed, RandomStream::key("holdout"), RandomStream::key(names[i])});
        ranked[{random.next(), names[i]}].push_back(i);
    }
    if (fraction <= 0 || ranked.size() < 2) return heldOut;
    const auto wanted =
        static_cast<size_t>(std::lround(fraction * static_cast<double>(ranked.size())));
    auto group = ranked.begin();
    for (size_t left = std::clamp<size_t>(wanted, 1, ranked.size() - 1); left > 0;
         --left, ++group) {
        for (const size_t index : group->second) heldOut[index] = true;
    }
    return heldOut;
}

}  // namespace sharpbox
