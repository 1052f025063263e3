#include "core/engine/tensors.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <format>
#include <map>

#include <opencv2/imgproc.hpp>

#include "core/base/error.h"

namespace sharpbox {
namespace {

/// In the order of ElementType.
constexpr std::array kScalarTypes = {torch::kFloat32,  torch::kFloat64, torch::kFloat16,
                                     torch::kBFloat16, torch::kInt32,   torch::kInt64,
                                     torch::kUInt8,    torch::kBool};

}  // namespace

NamedTensors tensorsOf(const torch::nn::Module& module) {
    NamedTensors tensors = module.named_parameters().pairs();
    for (auto& buffer : module.named_buffers().pairs()) tensors.push_back(std::move(buffer));
    return tensors;
}

NamedArrays toArrays(const NamedTensors& tensors) {
    NamedArrays arrays;
    for (const auto& [name, tensor] : tensors) {
        const torch::Tensor dense = tensor.detach().cpu().contiguous();
        const auto type =
            std::ranges::find(kScalarTypes, dense.scalar_type()) - kScalarTypes.begin();
        TORCH_CHECK(type < std::ssize(kScalarTypes), name, " has a type that cannot be saved");
        arrays.push_back({name, static_cast<ElementType>(type), dense.sizes().vec(),
                          std::string(static_cast<const char*>(dense.data_ptr()), dense.nbytes())});
    }
    return arrays;
}

torch::Tensor toTensor(const NamedArray& array) {
    torch::Tensor tensor = torch::empty(array.shape, kScalarTypes[static_cast<size_t>(array.type)]);
    TORCH_CHECK(tensor.nbytes() == array.bytes.size(), array.name, " has the wrong length");
    std::ranges::copy(array.bytes, static_cast<char*>(tensor.data_ptr()));
    return tensor;
}

std::string LoadReport::firstMismatch() const {
    for (const auto* names : {&misshapen, &missing, &unexpected}) {
        if (!names->empty()) return names->front();
    }
    return {};
}

LoadReport loadArrays(const NamedArrays& arrays, const NamedTensors& into) {
    const torch::NoGradGuard noGradients;
    std::map<std::string, const NamedArray*> unused;
    for (const NamedArray& array : arrays) unused[array.name] = &array;
    LoadReport report;
    for (const auto& [name, tensor] : into) {
        const auto entry = unused.extract(name);
        if (entry.empty()) {
            report.missing.push_back(name);
        } else if (entry.mapped()->shape != tensor.sizes().vec()) {
            report.misshapen.push_back(std::format("{} ({} ≠ {})", name,
                                                   shapeText(entry.mapped()->shape),
                                                   shapeText(tensor.sizes().vec())));
        } else {
            tensor.copy_(toTensor(*entry.mapped()));
            ++report.matched;
        }
    }
    for (const auto& [name, array] : unused) report.unexpected.push_back(name);
    return report;
}

void requireFinite(const NamedTensors& tensors, const fs::path& file) {
    for (const auto& [name, tensor] : tensors) {
        if (tensor.isfinite().all().item<bool>()) continue;
        throw Error(msg("%1 holds values that are not finite numbers.", name), {file},
                    msg("Use an earlier checkpoint."));
    }
}

torch::Tensor stackImages(const std::vector<cv::Mat>& images) {
    const cv::Mat& first = images.front();
    TORCH_CHECK(first.depth() == CV_8U || first.depth() == CV_32F,
                "Images must be bytes or floats");
    const torch::Tensor stack =
        torch::empty({std::ssize(images), first.rows, first.cols, first.channels()},
                     first.depth() == CV_8U ? torch::kUInt8 : torch::kFloat32);
    for (std::int64_t i = 0; i < std::ssize(images); ++i) {
        TORCH_CHECK(images[i].size() == first.size() && images[i].type() == first.type(),
                    "The images of a batch differ in size or type");
        images[i].copyTo(cv::Mat(first.size(), first.type(), stack[i].data_ptr()));
    }
    return stack.permute({0, 3, 1, 2});
}

cv::Mat toFloatImage(const torch::Tensor& tensor, bool isRgb) {
    const torch::Tensor pixels =
        tensor.detach().permute({1, 2, 0}).to(torch::kCPU, torch::kFloat32).contiguous();
    const auto side = [&](int axis) { return static_cast<int>(pixels.size(axis)); };
    const cv::Mat borrowed(side(0), side(1), CV_32FC(side(2)), pixels.data_ptr());
    if (!isRgb || side(2) != 3) return borrowed.clone();
    cv::Mat bgr;
    cv::cvtColor(borrowed, bgr, cv::COLOR_RGB2BGR);
    return bgr;
}

}  // namespace sharpbox
