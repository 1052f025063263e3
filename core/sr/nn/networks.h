#pragma once

#include <memory>

#include <torch/torch.h>

// These need LibTorch alone. Tensor names are BasicSR's.
namespace sharpbox::sr {

/// Takes NCHW RGB in 0..1, and gives the same, larger and not clamped.
class Generator : public torch::nn::Module {
public:
    virtual torch::Tensor forward(const torch::Tensor& input) = 0;
    /// Draws new weights from `random` alone. The network must be on the CPU.
    virtual void randomise(const torch::Generator& random) = 0;
};

/// ESRGAN's network. `scale` is 1, 2 or 4, and an input's sides must divide by 4 / scale.
std::shared_ptr<Generator> makeRrdbNet(int scale, int features, int blocks, int growth);

/// Real-ESRGAN's SRVGGNetCompact. `activation` is prelu, relu or leakyrelu.
std::shared_ptr<Generator> makeCompactNet(int scale, int features, int convolutions,
                                          const std::string& activation);

}  // namespace sharpbox::sr
