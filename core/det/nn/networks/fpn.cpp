#include "core/compute/channels.h"
#include "core/compute/resampling.h"
#include "core/det/nn/networks/neck_layers.h"

namespace sharpbox::det {
namespace {

using std::make_shared;
using torch::Tensor;

using Step = std::function<Tensor(const Tensor&)>;
using Steps = std::array<Step, 4>;

template <typename Module>
Step stepOf(const std::shared_ptr<Module>& module) {
    return [module](const Tensor& input) { return module->forward(input); };
}

/// A feature pyramid: coarse levels are added into finer ones, and all are joined at 1/4 size.
/// The layers run in PaddleOCR's order, which is how those of an ONNX file are told apart.
class Fpn : public Neck {
public:
    NeckOutput forward(const Pyramid& pyramid) override {
        Pyramid sums = coarsestFirst(in_, pyramid);
        for (int level = 2; level >= 0; --level)
            sums[level] = sums[level] + upsampleNearest(sums[level + 1], 2);
        const Pyramid levels = coarsestFirst(intraCl_, goneUp(coarsestFirst(out_, sums)));
        std::vector<Tensor> enlarged;
        for (int level = 3; level >= 0; --level)
            enlarged.push_back(upsampleNearest(levels[level], 1 << level));
        const Tensor fused = concatenated(enlarged);
        return {fusion_ ? fusion_->forward(fused) : fused, sums};
    }

    void addExtras(const Part& settings) {
        const int width = settings.integer("out_channels");
        for (size_t level = 0; level < 4 && settings.flag("intracl"); ++level)
            intraCl_[level] = stepOf(add<IntraCl>(c10::str("incl", level + 1), width / 4));
        if (settings.flag("use_asf")) fusion_ = add<ScaleFusion>("asf", width);
    }

protected:
    virtual Pyramid goneUp(Pyramid levels) const { return levels; }

    Steps in_;
    Steps out_;

private:
    static Pyramid coarsestFirst(const Steps& steps, Pyramid levels) {
        for (int level = 3; level >= 0 && steps[level]; --level)
            levels[level] = steps[level](levels[level]);
        return levels;
    }

    Steps intraCl_;
    std::shared_ptr<Layer> fusion_;
};

class DbFpn : public Fpn {
public:
    DbFpn(const Part& settings, const PyramidChannels& inputs) {
        const int width = settings.integer("out_channels");
        for (size_t level = 0; level < 4; ++level) {
            in_[level] = stepOf(
                add<Conv>(c10::str("in", level + 2, "_conv"), ConvShape{inputs[level], width}));
            out_[level] = stepOf(
                add<Conv>(c10::str("p", level + 2, "_conv"), ConvShape{width, width / 4, 3}));
        }
    }
};

class RseFpn : public Fpn {
public:
    RseFpn(const Part& settings, const PyramidChannels& inputs) {
        const int width = settings.integer("out_channels");
        const bool hasShortcut = settings.flag("shortcut");
        const auto entries = add<Block>("ins_conv");
        const auto exits = add<Block>("inp_conv");
        for (size_t level = 0; level < 4; ++level) {
            const std::string name = std::to_string(level);
            in_[level] =
                stepOf(entries->add<RseLayer>(name, ConvShape{inputs[level], width}, hasShortcut));
            out_[level] =
                stepOf(exits->add<RseLayer>(name, ConvShape{width, width / 4, 3}, hasShortcut));
        }
    }
};

/// RSEFPN with a large depthwise kernel and a 1x1 for each 3x3.
class RepLkFpn : public Fpn {
public:
    RepLkFpn(const Part& settings, const PyramidChannels& inputs) {
        const int width = settings.integer("out_channels");
        const bool hasShortcut = settings.flag("shortcut");
        const auto entries = add<Block>("ins_conv");
        const auto large = add<Block>("inp_conv_dw");
        const auto narrowing = add<Block>("inp_conv_pw");
        const auto gates = add<Block>("inp_conv_se");
        for (size_t level = 0; level < 4; ++level) {
            const std::string name = std::to_string(level);
            in_[level] =
                stepOf(entries->add<RseLayer>(name, ConvShape{inputs[level], width}, hasShortcut));
            out_[level] = [dw = large->add<DilatedReparamBlock>(
                               name, width, settings.integer("dilated_kernel_size")),
                           pw = narrowing->add<Conv>(name, ConvShape{width, width / 4}),
                           se = gates->add<SqueezeExcite>(name, width / 4, 0.2, hasShortcut)](
                              const Tensor& input) {
                return se->forward(pw->forward(dw->forward(input)));
            };
        }
    }
};

/// What RepLKPAN has for a 9x9 convolution.
class SeparableLargeConv : public Layer {
public:
    SeparableLargeConv(int inputs, int outputs)
        : large_(add<DilatedReparamBlock>("dw", inputs, 9)),
          narrowing_(merge({addBranch({inputs, outputs}, "pw")})) {}
    Tensor forward(const Tensor& input) override {
        return narrowing_->forward(large_->forward(input));
    }

private:
    std::shared_ptr<Layer> large_;
    std::shared_ptr<MergedConv> narrowing_;
};

/// Path aggregation with large kernels: after the way down, fine levels are added into coarser
/// ones.
class LkPan : public Fpn {
public:
    LkPan(const Part& settings, const PyramidChannels& inputs) {
        const int width = settings.integer("out_channels");
        const auto entries = add<Block>("ins_conv");
        const auto exits = add<Block>("inp_conv");
        const auto halving = add<Block>("pan_head_conv");
        const auto laterals = add<Block>("pan_lat_conv");
        for (size_t level = 0; level < 4; ++level) {
            const std::string name = std::to_string(level);
            const auto largeConv = [&](Block& list, int entering) {
                return settings.name() == "RepLKPAN"
                           ? stepOf(list.add<SeparableLargeConv>(name, entering, width / 4))
                           : stepOf(list.add<Conv>(name, ConvShape{entering, width / 4, 9}));
            };
            in_[level] = stepOf(entries->add<Conv>(name, ConvShape{inputs[level], width}));
            out_[level] = largeConv(*exits, width);
            laterals_[level] = largeConv(*laterals, width / 4);
            if (level < 3)
                halving_[level] =
                    stepOf(halving->add<Conv>(name, ConvShape{width / 4, width / 4, 3, 2}));
        }
    }

protected:
    Pyramid goneUp(Pyramid levels) const override {
        for (size_t level = 0; level < 3; ++level)
            levels[level + 1] = levels[level + 1] + halving_[level](levels[level]);
        for (size_t level = 0; level < 4; ++level) levels[level] = laterals_[level](levels[level]);
        return levels;
    }

private:
    Steps halving_;
    Steps laterals_;
};

template <typename Kind>
std::shared_ptr<Neck> makeNeck(const Part& settings, const PyramidChannels& inputs) {
    const auto neck = make_shared<Kind>(settings, inputs);
    neck->addExtras(settings);
    return neck;
}

}  // namespace

std::shared_ptr<Neck> makeDbFpn(const Part& settings, const PyramidChannels& inputs) {
    return makeNeck<DbFpn>(settings, inputs);
}

std::shared_ptr<Neck> makeRseFpn(const Part& settings, const PyramidChannels& inputs) {
    return makeNeck<RseFpn>(settings, inputs);
}

std::shared_ptr<Neck> makeRepLkFpn(const Part& settings, const PyramidChannels& inputs) {
    return makeNeck<RepLkFpn>(settings, inputs);
}

std::shared_ptr<Neck> makeLkPan(const Part& settings, const PyramidChannels& inputs) {
    return makeNeck<LkPan>(settings, inputs);
}

}  // namespace sharpbox::det
