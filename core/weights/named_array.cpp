#include "core/weights/named_array.h"

#include <algorithm>

namespace sharpbox {

size_t elementBytes(ElementType type) {
    switch (type) {
    case ElementType::Float64:
    case ElementType::Int64: return 8;
    case ElementType::Float32:
    case ElementType::Int32: return 4;
    case ElementType::Float16:
    case ElementType::BFloat16: return 2;
    default: return 1;
    }
}

const NamedArray* findArray(const NamedArrays& arrays, std::string_view name) {
    const auto found = std::ranges::find(arrays, name, &NamedArray::name);
    return found == arrays.end() ? nullptr : &*found;
}

std::int64_t elementCount(const Shape& shape) {
    constexpr std::int64_t kLimit = std::int64_t{1} << 40;
    // Empty sides count as 1 here, so that the strides of an empty array cannot overflow either.
    std::int64_t bound = 1;
    for (const std::int64_t side : shape) {
        if (side < 0 || side > kLimit / bound) return -1;
        bound *= std::max<std::int64_t>(side, 1);
    }
    return std::ranges::find(shape, 0) == shape.end() ? bound : 0;
}

Shape denseStrides(const Shape& shape) {
    Shape strides(shape.size(), 1);
    for (size_t i = shape.size(); i > 1; --i) strides[i - 2] = strides[i - 1] * shape[i - 1];
    return strides;
}

std::string shapeText(const Shape& shape) {
    std::string text;
    for (const std::int64_t side : shape) text += (text.empty() ? "" : "x") + std::to_string(side);
    return text.empty() ? "1" : text;
}

}  // namespace sharpbox
