#include "core/det/nn/networks/parts.h"

namespace sharpbox::det {
namespace {

using std::make_shared;
using torch::Tensor;

/// One learnt scale and one learnt bias for a whole tensor.
class Affine : public Rescaling {
public:
    Affine()
        : scale_(register_parameter("scale", torch::ones(1))),
          bias_(register_parameter("bias", torch::zeros(1))) {}
    Tensor forward(const Tensor& input, const Epilogue& epilogue) override {
        return activated(torch::addcmul(bias_, input, scale_), epilogue);
    }
    Line line() const override { return {scale_, bias_}; }
    void setLine(const Line& line) override {
        const torch::NoGradGuard noGradients;
        scale_.copy_(line.scale);
        bias_.copy_(line.shift);
    }

private:
    Tensor scale_;
    Tensor bias_;
};

/// PPLCNetV3's layer: parallel branches, which inference fuses into one convolution.
class BranchedConv : public Layer {
public:
    BranchedConv(const ConvShape& shape, int count) {
        std::vector<MergedConv::Branch> branches;
        if (shape.inputs == shape.outputs && shape.stride == 1)
            branches.push_back({nullptr, add<BatchNorm>("identity", shape.inputs)});
        const auto wide = add<Block>("conv_kxk");
        for (int i = 0; i < count; ++i)
            branches.push_back(wide->add<Block>(std::to_string(i))->addBranch(shape));
        if (shape.kernel > 1) {
            branches.insert(branches.end() - count, add<Block>("conv_1x1")
                                                        ->addBranch({shape.inputs, shape.outputs, 1,
                                                                     shape.stride, shape.groups}));
        }
        conv_ = merge(branches, add<Affine>("lab"));
        // Files have this even where it is not used.
        const auto after = add<Block>("act")->add<Affine>("lab");
        if (shape.stride == 1) conv_->afterActivation = after;
    }

    Tensor forward(const Tensor& input) override {
        const auto& after = conv_->afterActivation;
        return after ? after->forward(conv_->forward(input, {Activation::HardSwish}), {})
                     : conv_->forward(input);
    }

private:
    std::shared_ptr<MergedConv> conv_;
};

/// The backbone of PP-OCRv4 and v5.
class PpLcNetV3 : public Backbone {
public:
    explicit PpLcNetV3(const Part& settings) : affineRate_(settings.real("lab_lr")) {
        // Each group doubles the channels in its first block, and all but the first halve the size
        // there.
        const std::array<std::vector<int>, 5> kernels = {
            {{3}, {3, 3}, {3, 3}, {3, 5, 5, 5, 5}, {5, 5, 5, 5}}};
        constexpr std::array kProjected = {16, 24, 56, 480};
        int inputs = roundChannels(16 * settings.real("scale"), 16);
        addTo(0, "conv1", make_shared<ConvNorm>(ConvShape{3, inputs, 3, 2}, Activation::None));
        const auto projections = make_shared<Block>();
        for (int group = 0; group < 5; ++group) {
            const int outputs = roundChannels((32 << group) * settings.real("scale"), 16);
            const auto blocks = make_shared<Chain>();
            for (const int kernel : kernels[group]) {
                const size_t index = blocks->layers().size();
                const auto block = make_shared<Chain>();
                block->append("dw_conv", make_shared<BranchedConv>(
                                             ConvShape{inputs, inputs, kernel,
                                                       group > 0 && index == 0 ? 2 : 1, inputs},
                                             settings.integer("conv_kxk_num")));
                if (group == 4 && index < 2)
                    block->append("se", make_shared<SqueezeExcite>(inputs, 1.0 / 6));
                block->append("pw_conv",
                              make_shared<BranchedConv>(ConvShape{inputs, outputs},
                                                        settings.integer("conv_kxk_num")));
                blocks->append(block);
                inputs = outputs;
            }
            addTo(std::max(0, group - 1), c10::str("blocks", group + 2), blocks);
            if (group == 0) continue;
            channels_[group - 1] = static_cast<int>(kProjected[group - 1] * settings.real("scale"));
            projections_.push_back(projections->add<Conv>(
                std::to_string(group - 1), ConvShape{outputs, channels_[group - 1]}, true));
        }
        register_module("layer_list", projections);
    }

    ParameterRule ruleFor(const std::string& name) const override {
        return {name.find(".lab.") != std::string::npos ? affineRate_ : 1,
                name.find(".bn.") == std::string::npos};
    }

private:
    double affineRate_;
};

}  // namespace

std::shared_ptr<Backbone> makePpLcNetV3(const Part& settings) {
    return make_shared<PpLcNetV3>(settings);
}

}  // namespace sharpbox::det
