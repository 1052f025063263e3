#include "core/compute/epilogue.h"

#include "core/compute/cpu/pointwise.h"

namespace sharpbox {

using torch::Tensor;

namespace {

Tensor plainlyActivated(Tensor fresh, const Epilogue& epilogue) {
    const auto& [function, operand, weight] = epilogue;
    // Autograd is slow to overwrite a view, or refuses to.
    const bool overwrites = !fresh.requires_grad() || !fresh.is_view();
    switch (function) {
    case Activation::None: return fresh;
    case Activation::Relu: return overwrites ? fresh.relu_() : fresh.relu();
    case Activation::ReluOfNumbers: return fresh.masked_fill(fresh.isnan(), 0).relu_();
    case Activation::LeakyRelu:
        return overwrites ? torch::leaky_relu_(fresh, weight) : torch::leaky_relu(fresh, weight);
    case Activation::Prelu: return torch::prelu(fresh, operand);
    case Activation::HardSwish: return torch::hardswish(fresh);
    case Activation::Gelu: return torch::gelu(fresh);
    case Activation::Silu: return torch::silu(fresh);
    case Activation::Mish: return torch::mish(fresh);
    case Activation::Sum: return operand.add(fresh, weight);
    case Activation::SigmoidGate: return operand * fresh.sigmoid();
    case Activation::SpanGate: return (fresh + operand) * (fresh.sigmoid() - 0.5);
    case Activation::LeakGate: return torch::where(operand > 0, fresh, fresh * weight);
    }
    return fresh;
}

}  // namespace

Tensor activated(const Tensor& fresh, const Epilogue& epilogue) {
    // By itself, a cheap function takes as long as its memory does on either path.
    const Activation function = epilogue.function;
    const bool isCostly = function == Activation::Gelu || function == Activation::Silu ||
                          function == Activation::Mish;
    if (!isCostly || !cpu::isQuick(fresh)) return plainlyActivated(fresh, epilogue);
    const Tensor source = cpu::channelsLast(fresh);
    const QuickEpilogue then(epilogue);
    return withGradient(
        {fresh},
        [&] {
            Tensor output = cpu::imagesLike(source, source.size(1));
            cpu::apply(then.rule(), source, output);
            return output;
        },
        [source, then](const Tensor& gradient) {
            return Tensors{then.gradientsOf(source, cpu::channelsLast(gradient), false).argument};
        });
}

QuickEpilogue::QuickEpilogue(const Epilogue& epilogue) : epilogue_(epilogue) {
    if (epilogue.function == Activation::Prelu) operand_ = epilogue.operand.detach().contiguous();
    if (epilogue.function >= Activation::Sum) operand_ = cpu::channelsLast(epilogue.operand);
}

Tensors QuickEpilogue::withOperand(Tensors inputs) const {
    if (epilogue_.operand.defined()) inputs.push_back(epilogue_.operand);
    return inputs;
}

cpu::Pointwise QuickEpilogue::rule() const {
    const bool hasSlopes = epilogue_.function == Activation::Prelu;
    return {epilogue_.function, static_cast<float>(epilogue_.weight),
            hasSlopes ? cpu::floatsOf(operand_) : nullptr,
            hasSlopes ? cpu::Pixels() : cpu::pixelsOf(operand_)};
}

bool QuickEpilogue::isToldByResult() const {
    const Activation function = epilogue_.function;
    return function == Activation::Relu || function == Activation::ReluOfNumbers ||
           (function == Activation::LeakyRelu && epilogue_.weight >= 0);
}

QuickEpilogue::Gradients QuickEpilogue::gradientsOf(const Tensor& argument, const Tensor& change,
                                                    bool needsSums) const {
    const Activation function = epilogue_.function;
    if (function == Activation::None || function == Activation::Sum) {
        const bool isScaled = function == Activation::Sum && epilogue_.weight != 1;
        const Tensor own = isScaled ? cpu::channelsLast(change * epilogue_.weight) : change;
        return {own, change, needsSums ? cpu::channelSumsOf(own) : Tensor()};
    }
    Gradients gradients{cpu::imagesLike(change, change.size(1))};
    if (function > Activation::Sum) gradients.operand = cpu::imagesLike(change, change.size(1));
    const Tensor sums =
        cpu::differentiate(rule(), argument,
                           {cpu::pixelsOf(change), cpu::pixelsOf(gradients.argument),
                            cpu::pixelsOf(gradients.operand)},
                           needsSums || function == Activation::Prelu);
    if (function == Activation::Prelu) gradients.operand = sums[1];
    if (needsSums) gradients.sums = sums[0];
    return gradients;
}

}  // namespace sharpbox
