#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sharpbox {

enum class ElementType : std::uint8_t {
    Float32,
    Float64,
    Float16,
    BFloat16,
    Int32,
    Int64,
    UInt8,
    Bool
};

size_t elementBytes(ElementType type);

using Shape = std::vector<std::int64_t>;

/// A tensor as a file holds it: dense, row-major and little-endian.
struct NamedArray {
    std::string name;
    ElementType type = ElementType::Float32;
    Shape shape;
    std::string bytes;
};

using NamedArrays = std::vector<NamedArray>;

const NamedArray* findArray(const NamedArrays& arrays, std::string_view name);

/// The number of elements, or -1 if a side is negative or the product is absurdly large.
std::int64_t elementCount(const Shape& shape);

/// The strides, in elements, of a row-major array.
Shape denseStrides(const Shape& shape);

/// "64x3x3x3".
std::string shapeText(const Shape& shape);

}  // namespace sharpbox
