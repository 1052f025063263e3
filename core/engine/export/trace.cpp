#include "core/engine/export/trace.h"

#include <map>

#include <ATen/record_function.h>

#include "core/compute/modes.h"

namespace sharpbox {
namespace {

using torch::Tensor;

/// Collects this thread's outermost calls that depend on the input, while it lives.
class Recorder {
public:
    explicit Recorder(const Tensor& input)
        : handle_(at::addThreadLocalCallback(
              at::RecordFunctionCallback(begin, end).needsInputs(true).needsOutputs(true))) {
        current = this;
        remember(input);
    }
    ~Recorder() { at::removeCallback(handle_); }
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    std::vector<Call> finish(const Tensor& output) {
        TORCH_CHECK(!calls_.empty() && operandOf(output).value == std::ssize(calls_),
                    "The network's last operator is not its output");
        return std::move(calls_);
    }

private:
    void remember(const Tensor& tensor) {
        values_[tensor.unsafeGetTensorImpl()] = static_cast<int>(calls_.size());
        // This keeps the address from being used again, but lets the pixels go.
        held_.emplace_back(tensor.getIntrusivePtr());
    }

    Operand operandOf(const c10::IValue& argument) const {
        Operand operand;
        if (argument.isTensorList()) {
            for (const Tensor& item : argument.toTensorVector())
                operand.items.push_back(operandOf(item));
            return operand;
        }
        if (argument.isTensor() && argument.toTensor().defined()) {
            operand.sizes = argument.toTensor().sizes().vec();
            const auto found = values_.find(argument.toTensor().unsafeGetTensorImpl());
            if (found != values_.end()) operand.value = found->second;
        }
        if (!operand.isComputed()) operand.constant = argument;
        return operand;
    }

    static std::unique_ptr<at::ObserverContext> begin(const at::RecordFunction& function) {
        if (current == nullptr || current->depth_++ > 0) return nullptr;
        Call& call = current->open_ = {function.name()};
        call.name.erase(0, call.name.rfind(':') + 1);
        if (call.name.ends_with('_')) call.name.pop_back();
        for (const c10::IValue& each : function.inputs())
            call.arguments.push_back(current->operandOf(each));
        return nullptr;
    }

    static void end(const at::RecordFunction& function, at::ObserverContext* /*context*/) {
        if (current == nullptr || --current->depth_ > 0) return;
        const auto follows = [](const Operand& each) {
            return each.isComputed() || std::ranges::any_of(each.items, &Operand::isComputed);
        };
        if (std::ranges::none_of(current->open_.arguments, follows)) return;
        current->calls_.push_back(std::move(current->open_));
        if (function.outputs().empty() || !function.outputs()[0].isTensor()) return;
        const Tensor& result = function.outputs()[0].toTensor();
        current->calls_.back().sizes = result.sizes().vec();
        current->remember(result);
    }

    static inline thread_local Recorder* current = nullptr;
    at::CallbackHandle handle_;
    std::map<const c10::TensorImpl*, int> values_;
    std::vector<c10::weak_intrusive_ptr<c10::TensorImpl, c10::UndefinedTensorImpl>> held_;
    std::vector<Call> calls_;
    Call open_;
    int depth_ = 0;
};

}  // namespace

Tensor Operand::tensor() const {
    TORCH_CHECK(!isComputed(), "An operator's weights depend on the input");
    return constant.isTensor() ? constant.toTensor() : torch::scalar_tensor(constant.toScalar());
}

bool Call::has(size_t index) const {
    const c10::IValue& constant = arguments.at(index).constant;
    return arguments[index].isComputed() ||
           (constant.isTensor() ? constant.toTensor().defined() : !constant.isNone());
}

Shape Call::pair(size_t index) const {
    const Shape given = integers(index);
    return given.empty() ? pair(index - 1) : Shape{given.front(), given.back()};
}

Trace traceOf(const ImageFunction& network, const Tensor& input, const Tensor& otherInput) {
    const torch::NoGradGuard noGradients;
    const PlainKernels traceable;
    const auto record = [&](const Tensor& images) {
        Recorder recorder(images);
        return recorder.finish(network(images));
    };
    Trace trace{input.sizes().vec(), otherInput.sizes().vec(), record(input)};
    const std::vector<Call> others = record(otherInput);
    TORCH_CHECK(std::ranges::equal(trace.calls, others, {}, &Call::name, &Call::name),
                "The network's operators depend on the image's size");
    for (size_t i = 0; i < others.size(); ++i) trace.calls[i].otherSizes = others[i].sizes;
    return trace;
}

}  // namespace sharpbox
