#include "core/compute/channels.h"
#include "core/compute/resampling.h"
#include "core/det/nn/networks/parts.h"

namespace sharpbox::det {
namespace {

using std::make_shared;
using torch::Tensor;

ConvShape doubling(int inputs, int outputs) {
    return {.inputs = inputs, .outputs = outputs, .isTransposed = true};
}

/// From features at 1/4 of the input's size to one map at its whole size.
class HeadBranch : public Layer {
public:
    HeadBranch(int inputs, bool zeroesNan)
        : first_(merge({addBranch({inputs, inputs / 4, 3}, "conv1", "conv_bn1")})),
          second_(merge({addBranch(doubling(inputs / 4, inputs / 4), "conv2", "conv_bn2", true)})),
          last_(add<Conv>("conv3", doubling(inputs / 4, 1), true)),
          zeroesNan_(zeroesNan) {}

    Tensor forward(const Tensor& input) override { return logitsOf(halfSizeFeatures(input)); }
    Tensor halfSizeFeatures(const Tensor& input) const {
        const Epilogue relu{zeroesNan_ && is_training() ? Activation::ReluOfNumbers
                                                        : Activation::Relu};
        return second_->forward(first_->forward(input, relu), relu);
    }
    Tensor logitsOf(const Tensor& features) const { return last_->forward(features); }

private:
    std::shared_ptr<MergedConv> first_;
    std::shared_ptr<MergedConv> second_;
    std::shared_ptr<Conv> last_;
    bool zeroesNan_;
};

class DbHead : public Head {
public:
    DbHead(const Part& settings, int inputs)
        : text_(add<HeadBranch>("binarize", inputs, settings.flag("fix_nan"))),
          threshold_(add<HeadBranch>("thresh", inputs, settings.flag("fix_nan"))) {
        for (int level = 0; level < 3 && settings.integer("aux_in_channels") > 0; ++level) {
            for (const char* map : {"binarize", "thresh"}) {
                auxiliary_.push_back(add<HeadBranch>(c10::str("aux_", map, "_p", level + 2), inputs,
                                                     settings.flag("fix_nan")));
            }
        }
    }

    Tensor probabilities(const Tensor& fused) override { return text_->forward(fused).sigmoid(); }

    DbMaps maps(const Tensor& fused) override {
        return {text_->forward(fused), threshold_->forward(fused), {}};
    }

    DbMaps auxiliaryMaps(const Pyramid& sums, size_t level) override {
        if (auxiliary_.empty()) return {};
        const Tensor features =
            level == 0 ? sums[0] : upsampleBilinear(sums[level], sums[0].sizes().slice(2));
        return {auxiliary_[2 * level]->forward(features),
                auxiliary_[2 * level + 1]->forward(features),
                {}};
    }

protected:
    std::shared_ptr<HeadBranch> text_;
    std::shared_ptr<HeadBranch> threshold_;

private:
    std::vector<std::shared_ptr<HeadBranch>> auxiliary_;
};

/// The server models' head, which looks at its first map again at full size.
class PfHeadLocal : public DbHead {
public:
    PfHeadLocal(const Part& settings, int inputs) : DbHead(settings, inputs) {
        const int width = inputs / (settings.text("mode") == "large" ? 4 : 8);
        const auto local = add<Block>("cbn_layer");
        wide_ =
            local->add<ConvNorm>("last_3", ConvShape{inputs / 4 + 1, width, 3}, Activation::Relu);
        last_ = local->add<Conv>("last_1", ConvShape{width, 1}, true);
    }

    Tensor probabilities(const Tensor& fused) override {
        const DbMaps both = textMaps(fused);
        return (both.text.sigmoid() + both.refinedText.sigmoid()) * 0.5;
    }

    DbMaps maps(const Tensor& fused) override {
        DbMaps all = textMaps(fused);
        all.threshold = threshold_->forward(fused);
        return all;
    }

private:
    DbMaps textMaps(const Tensor& fused) const {
        const Tensor features = text_->halfSizeFeatures(fused);
        const Tensor logits = text_->logitsOf(features);
        const Tensor joined = concatenated({logits.sigmoid(), upsampleNearest(features, 2)});
        return {logits, {}, last_->forward(wide_->forward(joined))};
    }

    std::shared_ptr<Layer> wide_;
    std::shared_ptr<Conv> last_;
};

}  // namespace

std::shared_ptr<Head> makeDbHead(const Part& settings, int inputs) {
    return make_shared<DbHead>(settings, inputs);
}

std::shared_ptr<Head> makePfHeadLocal(const Part& settings, int inputs) {
    return make_shared<PfHeadLocal>(settings, inputs);
}

}  // namespace sharpbox::det
