#include "core/compute/channel_gates.h"
#include "core/compute/channels.h"
#include "core/det/nn/networks/parts.h"

namespace sharpbox::det {
namespace {

using std::make_shared;
using torch::Tensor;

struct HgStage {
    int width, outputs, blocks;
};

std::shared_ptr<Layer> reluUnit(const ConvShape& shape) {
    return make_shared<ConvNorm>(shape, Activation::Relu);
}

/// Effective squeeze-and-excite, which has a single layer.
class EseGate : public Layer {
public:
    explicit EseGate(int channels)
        : conv_(add<Conv>("conv", ConvShape{channels, channels}, true)) {}
    Tensor forward(const Tensor& input) override {
        return gated(input, conv_->forward(globalAveragePool(input)).sigmoid());
    }

private:
    std::shared_ptr<Conv> conv_;
};

/// Six layers in a row, whose outputs are all joined with the input.
class HgBlock : public Chain {
public:
    HgBlock(int inputs, const HgStage& stage, bool isV2, bool isLight)
        : row_(add<Chain>("layers")), addsInput_(inputs == stage.outputs) {
        constexpr int kLayers = 6;
        for (int i = 0; i < kLayers; ++i) {
            const int entering = i == 0 ? inputs : stage.width;
            if (!isLight) {
                row_->append(reluUnit({entering, stage.width, 3}));
                continue;
            }
            const auto pair = make_shared<Chain>();
            pair->append("conv1",
                         make_shared<ConvNorm>(ConvShape{entering, stage.width}, Activation::None));
            pair->append("conv2", reluUnit(depthwise(stage.width, 5)));
            row_->append(pair);
        }
        const int joined = inputs + kLayers * stage.width;
        if (isV2) {
            append("aggregation_squeeze_conv", reluUnit({joined, stage.outputs / 2}));
            append("aggregation_excitation_conv", reluUnit({stage.outputs / 2, stage.outputs}));
        } else {
            append("aggregation_conv", reluUnit({joined, stage.outputs}));
            append("att", make_shared<EseGate>(stage.outputs));
        }
    }

    Tensor forward(const Tensor& input) override {
        std::vector<Tensor> all = {input};
        for (const auto& layer : row_->layers()) all.push_back(layer->forward(all.back()));
        const Tensor output = Chain::forward(concatenated(all));
        return addsInput_ ? output + input : output;
    }

private:
    std::shared_ptr<Chain> row_;
    bool addsInput_;
};

/// The backbones of PP-OCRv4's and v5's server models.
class PpHgNet : public Backbone {
public:
    PpHgNet(const std::shared_ptr<Layer>& stem, int inputs, const std::array<HgStage, 4>& stages,
            bool isV2) {
        addTo(0, "stem", stem);
        const auto all = add<Block>("stages");
        for (size_t level = 0; level < 4; ++level) {
            const auto stage = all->add<Chain>(std::to_string(level));
            if (level > 0) {
                stage->append("downsample",
                              make_shared<ConvNorm>(depthwise(inputs, 3, 2), Activation::None));
            }
            const auto blocks = make_shared<Chain>();
            for (int i = 0; i < stages[level].blocks; ++i) {
                blocks->append(
                    make_shared<HgBlock>(inputs, stages[level], isV2, isV2 && level > 1));
                inputs = channels_[level] = stages[level].outputs;
            }
            stage->append("blocks", blocks);
            runOn(level, stage);
        }
    }

    ParameterRule ruleFor(const std::string& name) const override {
        return {1, !name.starts_with("backbone.") || name.find(".bn.") == std::string::npos};
    }
};

}  // namespace

std::shared_ptr<Backbone> makePpHgNet(const Part& /*settings*/) {
    const auto stem = make_shared<Chain>();
    for (const ConvShape& shape : {ConvShape{3, 64, 3, 2}, {64, 64, 3}, {64, 128, 3}})
        stem->append(reluUnit(shape));
    stem->append(make_shared<MaxPool>());
    return make_shared<PpHgNet>(
        stem, 128,
        std::array<HgStage, 4>{{{128, 256, 1}, {160, 512, 1}, {192, 768, 2}, {224, 1024, 1}}},
        false);
}

std::shared_ptr<Backbone> makePpHgNetV2(const Part& /*settings*/) {
    return make_shared<PpHgNet>(
        make_shared<BranchedStem>(32, 48), 48,
        std::array<HgStage, 4>{{{48, 128, 1}, {96, 512, 1}, {192, 1024, 3}, {384, 2048, 1}}}, true);
}

}  // namespace sharpbox::det
