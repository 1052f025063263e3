#include "tests/stand_in_gpu/kernels.h"

#include <array>
#include <mutex>
#include <set>

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/EmptyTensor.h>
#include <ATen/NativeFunctions.h>
#include <torch/library.h>
#include <torch/types.h>

#include "core/compute/gpu.h"
#include "tests/stand_in_gpu/memory.h"
#include "tests/stand_in_gpu/recording.h"
#include "tests/stand_in_gpu/stand_in_gpu.h"

namespace sharpbox::stand_in {
namespace {

using torch::Tensor;

struct Record {
    std::mutex mutex;
    Counts counts;
    std::array<std::int64_t, kCards> kernelsOn{};
    std::string failingName;
    std::string failure;
    std::int64_t failuresLeft = 0;
};

Record& record() {
    static auto* const instance = new Record;
    return *instance;
}

void failIfAsked(const std::string& name) {
    Record& all = record();
    const std::scoped_lock lock(all.mutex);
    if (all.failuresLeft == 0 || (!all.failingName.empty() && all.failingName != name)) return;
    --all.failuresLeft;
    TORCH_CHECK(false, all.failure);
}

class CardGenerator : public c10::GeneratorImpl {
public:
    explicit CardGenerator(c10::DeviceIndex card)
        : GeneratorImpl(gpu::device(card), c10::DispatchKeySet(c10::DispatchKey::PrivateUse1)) {}

    // Other numbers than the CPU's, as on a card.
    void set_current_seed(std::uint64_t seed) override { onHost.set_current_seed(~seed); }
    std::uint64_t current_seed() const override { return ~onHost.current_seed(); }
    std::uint64_t seed() override { return onHost.seed(); }
    void set_offset(std::uint64_t offset) override { onHost.set_offset(offset); }
    std::uint64_t get_offset() const override { return onHost.get_offset(); }
    void set_state(const c10::TensorImpl& state) override {
        onHost.unsafeGetGeneratorImpl()->set_state(state);
    }
    c10::intrusive_ptr<c10::TensorImpl> get_state() const override {
        return onHost.unsafeGetGeneratorImpl()->get_state();
    }

    at::Generator onHost = at::detail::createCPUGenerator();

private:
    GeneratorImpl* clone_impl() const override {
        auto* copy = new CardGenerator(device().index());
        copy->onHost = onHost.clone();
        return copy;
    }
};

/// The same memory, as a tensor that the CPU's kernels take. If one resizes it, it moves away.
Tensor hostViewOf(const Tensor& tensor) {
    if (tensor.is_cpu()) return tensor;
    const c10::Storage storage(c10::Storage::use_byte_size_t(), tensor.storage().nbytes(),
                               c10::DataPtr(hostAddressOf(tensor.storage().data()), torch::kCPU),
                               c10::GetAllocator(torch::kCPU), true);
    Tensor view = at::detail::make_tensor<c10::TensorImpl>(
        c10::Storage(storage), c10::DispatchKeySet(c10::DispatchKey::CPU), tensor.dtype());
    view.unsafeGetTensorImpl()->set_sizes_and_strides(tensor.sizes(), tensor.strides(),
                                                      tensor.storage_offset());
    return view;
}

Tensor emptyStrided(c10::IntArrayRef sizes, c10::IntArrayRef strides,
                    std::optional<c10::ScalarType> type, std::optional<c10::Layout> /*layout*/,
                    std::optional<c10::Device> device, std::optional<bool> /*isPinned*/) {
    const c10::OptionalDeviceGuard current(device);
    return at::detail::empty_strided_generic(sizes, strides, &cardAllocator(),
                                             c10::DispatchKeySet(c10::DispatchKey::PrivateUse1),
                                             c10::dtype_or_default(type));
}

Tensor empty(c10::IntArrayRef sizes, std::optional<c10::ScalarType> type,
             std::optional<c10::Layout> /*layout*/, std::optional<c10::Device> device,
             std::optional<bool> /*isPinned*/, std::optional<c10::MemoryFormat> format) {
    const c10::OptionalDeviceGuard current(device);
    return at::detail::empty_generic(sizes, &cardAllocator(),
                                     c10::DispatchKeySet(c10::DispatchKey::PrivateUse1),
                                     c10::dtype_or_default(type), format);
}

Tensor placed(const Tensor& onHost, c10::Device card) {
    if (!onHost.defined()) return onHost;
    Tensor tensor = torch::empty_like(onHost, onHost.options().device(card));
    hostViewOf(tensor).copy_(onHost);
    return tensor;
}

void takeOver(const Tensor& tensor, const Tensor& other) {
    tensor.unsafeGetTensorImpl()->set_storage_keep_dtype(other.storage());
    tensor.unsafeGetTensorImpl()->set_sizes_and_strides(other.sizes(), other.strides(), 0);
}

/// Only empty tensors are ever resized, to take a result.
const Tensor& resize(const Tensor& tensor, c10::IntArrayRef sizes,
                     std::optional<c10::MemoryFormat> format) {
    if (tensor.sizes() != sizes) takeOver(tensor, torch::empty(sizes, tensor.options(), format));
    return tensor;  // NOLINT(bugprone-return-const-ref-from-parameter): LibTorch fixes the
                    // signature
}

Tensor copyFrom(const Tensor& source, const Tensor& target, bool isNonBlocking) {
    failIfAsked("copy_");
    if (source.is_cpu() || target.is_cpu()) {
        refuseWhileRecording("A copy to or from the host");
        const bool isQueued =
            isNonBlocking && isPinned((source.is_cpu() ? source : target).const_data_ptr());
        const std::scoped_lock lock(record().mutex);
        ++(source.is_cpu() ? record().counts.uploads : record().counts.downloads);
        record().counts.waits += isQueued ? 0 : 1;
    }
    const torch::NoGradGuard noGradients;
    const auto copy = [to = hostViewOf(target), from = hostViewOf(source)] { to.copy_(from); };
    recordUse(source);
    recordUse(target);
    recordWrite(hostViewOf(target));
    recordKernel(copy);
    copy();
    return target;
}

/// One call of a kernel: it gives the CPU's own the arguments, and brings the results back.
class Call {
public:
    explicit Call(const c10::FunctionSchema& schema)
        : name_(schema.name().substr(schema.name().find("::") + 2)) {}

    c10::IValue toHost(const c10::IValue& value, bool isWritten) {
        if (value.isTensor()) return toHost(value.toTensor(), isWritten);
        if (value.isDevice()) {
            meet(value.toDevice().has_index() ? value.toDevice() : gpu::device(currentCard()));
            return c10::Device(torch::kCPU);
        }
        if (value.isGenerator()) {
            refuseWhileRecording("A generator of one's own");
            meet(value.toGenerator().device());
            return value.toGenerator().get<CardGenerator>()->onHost;
        }
        if (!value.isList()) return value;
        c10::impl::GenericList list(value.toList().elementType());
        for (const c10::IValue& item : value.toListRef()) list.push_back(toHost(item, isWritten));
        return list;
    }

    void count() const {
        // As in PyTorch's manual, under torch.use_deterministic_algorithms.
        static const std::set<std::string> kRacing = {
            "_adaptive_avg_pool2d_backward", "upsample_bilinear2d_backward",
            "upsample_bicubic2d_backward",   "upsample_linear1d_backward",
            "reflection_pad2d_backward",     "grid_sampler_2d_backward"};
        // Their results, or the sizes of them, have to reach the host.
        static const std::set<std::string> kWaiting = {
            "_local_scalar_dense", "nonzero",           "equal",
            "masked_select",       "repeat_interleave", "_unique2"};
        if (kRacing.contains(name_)) at::Context::alertNotDeterministic(name_);
        failIfAsked(name_);
        if (kWaiting.contains(name_) || indexesByMask_) refuseWhileRecording(name_);
        const std::scoped_lock lock(record().mutex);
        Counts& counts = record().counts;
        ++counts.kernels;
        ++record().kernelsOn.at(card_.index());
        counts.waits += kWaiting.contains(name_) || indexesByMask_ ? 1 : 0;
        counts.kernelsWithoutTf32 += at::globalContext().allowTF32CuDNN() ? 0 : 1;
        counts.kernelsWhileSearching += at::globalContext().benchmarkCuDNN() ? 1 : 0;
    }

    void followResizes() const {
        for (const auto& [tensor, view] : written_) {
            if (view.sizes() == tensor.sizes()) continue;
            takeOver(tensor, placed(view, card_));
            recordUse(tensor);
            recordKernel([to = hostViewOf(tensor), from = view] { to.copy_(from); });
        }
    }

    c10::IValue toCard(const c10::IValue& value) const {
        if (value.isTensor()) {
            for (const auto& [tensor, view] : written_) {
                if (view.is_same(value.toTensor())) return tensor;
            }
            return placed(value.toTensor(), card_);
        }
        if (!value.isTensorList()) return value;
        c10::List<Tensor> list;
        for (const c10::IValue& item : value.toListRef()) list.push_back(toCard(item).toTensor());
        return list;
    }

private:
    void meet(c10::Device device) {
        if (card_.is_cpu()) card_ = device;
        TORCH_CHECK(!device.is_cpu() && device == card_,
                    "Expected all tensors to be on the same device, but ", name_, " found one on ",
                    device);
    }

    Tensor toHost(const Tensor& tensor, bool isWritten) {
        if (!tensor.defined()) return tensor;
        // CUDA's arithmetic takes a host tensor without axes as a number. Its fused kernels do not.
        const bool isNumber =
            tensor.is_cpu() && tensor.dim() == 0 && !isWritten && !name_.starts_with('_');
        if (isNumber) return tensor;
        meet(tensor.device());
        indexesByMask_ |= name_ == "index" && tensor.scalar_type() == torch::kBool;
        Tensor view = hostViewOf(tensor);
        if (isWritten) written_.emplace_back(tensor, view);
        recordUse(tensor);
        // Batch norm changes its running statistics without saying so.
        if (isWritten || (name_ == "native_batch_norm" && view.dim() == 1)) recordWrite(view);
        return view;
    }

    std::string name_;
    c10::Device card_ = torch::kCPU;
    std::vector<std::pair<Tensor, Tensor>> written_;
    bool indexesByMask_ = false;
};

/// Of the results, with those in lists.
std::vector<Tensor> tensorsIn(at::ArrayRef<c10::IValue> values) {
    std::vector<Tensor> tensors;
    for (const c10::IValue& value : values) {
        if (value.isTensor() && value.toTensor().defined()) tensors.push_back(value.toTensor());
        if (value.isTensorList())
            std::ranges::copy(value.toTensorVector(), std::back_inserter(tensors));
    }
    return tensors;
}

void runPlainly(const c10::OperatorHandle& kernel, torch::jit::Stack* stack) {
    const at::AutoDispatchBelowADInplaceOrView plain;
    kernel.redispatchBoxed(c10::DispatchKeySet(c10::DispatchKey::CPU), stack);
}

void runOnHost(const c10::OperatorHandle& kernel, torch::jit::Stack* stack) {
    const c10::FunctionSchema& schema = kernel.schema();
    // They keep the cards' memory alive, which the views do not.
    const std::vector<c10::IValue> arguments =
        torch::jit::last(*stack, schema.arguments().size()).vec();
    const size_t first = stack->size() - arguments.size();
    Call call(schema);
    for (size_t i = 0; i < arguments.size(); ++i) {
        const c10::AliasInfo* alias = schema.arguments()[i].alias_info();
        (*stack)[first + i] = call.toHost(arguments[i], alias != nullptr && alias->isWrite());
    }
    call.count();
    const auto results = std::make_shared<std::vector<Tensor>>();
    recordKernel([kernel, results, given = torch::jit::last(*stack, arguments.size()).vec()] {
        torch::jit::Stack again = given;
        runPlainly(kernel, &again);
        const std::vector<Tensor> made = tensorsIn(again);
        for (size_t i = 0; i < made.size(); ++i) (*results)[i].copy_(made[i]);
    });
    runPlainly(kernel, stack);
    const at::AutoDispatchBelowADInplaceOrView plain;
    call.followResizes();
    for (size_t i = first; i < stack->size(); ++i) (*stack)[i] = call.toCard((*stack)[i]);
    if (!isRecording()) return;
    for (const Tensor& result : tensorsIn(torch::jit::last(*stack, stack->size() - first))) {
        recordUse(result);
        results->push_back(hostViewOf(result));
    }
}

}  // namespace

torch::Library& libraryOf(const char* space, c10::DispatchKey key) {
    return *new torch::Library(torch::Library::IMPL, space, key, __FILE__, __LINE__);
}

void registerKernels() {
    libraryOf("_", c10::DispatchKey::PrivateUse1)
        .fallback(torch::CppFunction::makeFromBoxedFunction<&runOnHost>());
    // A parameter may move between the host and a card, which LibTorch allows for CUDA by name.
    libraryOf("aten", c10::DispatchKey::AutogradPrivateUse1)
        .impl("_has_compatible_shallow_copy_type",
              [](const Tensor& /*one*/, const Tensor& /*other*/) { return true; });
    torch::Library& aten = libraryOf("aten", c10::DispatchKey::PrivateUse1);
    aten.impl("empty.memory_format", &empty);
    aten.impl("empty_strided", &emptyStrided);
    aten.impl("resize_", &resize);
    aten.impl("_copy_from", &copyFrom);
    aten.impl("as_strided", &at::native::as_strided_tensorimpl);
    aten.impl("view", &at::native::view);
    aten.impl("unfold", &at::native::unfold);
    aten.impl("_reshape_alias", &at::native::_reshape_alias);
    // LibTorch has kernels of its own for these on any device, which throw on ours.
    for (const char* name : {"convolution", "convolution_backward", "native_group_norm"})
        aten.impl(name, torch::CppFunction::makeFromBoxedFunction<&runOnHost>());
}

void countWait() {
    refuseWhileRecording("Waiting");
    const std::scoped_lock lock(record().mutex);
    ++record().counts.waits;
}

at::Generator makeGenerator(c10::DeviceIndex card) {
    return at::make_generator<CardGenerator>(card);
}

Counts counts() {
    const std::scoped_lock lock(record().mutex);
    return record().counts;
}

std::int64_t kernelsOn(int card) {
    const std::scoped_lock lock(record().mutex);
    return record().kernelsOn.at(card);
}

void failKernels(const std::string& name, const std::string& words, std::int64_t times) {
    const std::scoped_lock lock(record().mutex);
    record().failingName = name;
    record().failure = words;
    record().failuresLeft = times;
}

void repair() {
    failKernels("", "", 0);
    setRoom(kCardBytes);
}

}  // namespace sharpbox::stand_in
