#include "core/weights/pickle_writer.h"

#include <utility>

namespace sharpbox {

PickleWriter::PickleWriter(int protocol) {
    op(Opcode::Protocol).number(protocol, 1);
}

PickleWriter& PickleWriter::op(Opcode code) {
    bytes_ += static_cast<char>(code);
    return *this;
}

PickleWriter& PickleWriter::integer(std::int64_t value) {
    if (std::in_range<std::int32_t>(value)) {
        op(Opcode::Int32).number(value, 4);
    } else {
        op(Opcode::Long).number(8, 1);
        number(value, 8);
    }
    return *this;
}

PickleWriter& PickleWriter::text(std::string_view value) {
    op(Opcode::Text).number(value.size(), 4);
    bytes_ += value;
    return *this;
}

PickleWriter& PickleWriter::bytes(std::string_view value) {
    op(Opcode::Bytes).number(value.size(), 4);
    bytes_ += value;
    return *this;
}

PickleWriter& PickleWriter::name(std::string_view module, std::string_view member) {
    op(Opcode::Global).bytes_.append(module).append("\n").append(member).append("\n");
    return *this;
}

PickleWriter& PickleWriter::tuple(const Shape& values) {
    op(Opcode::Mark);
    for (const std::int64_t value : values) integer(value);
    return op(Opcode::Tuple);
}

void PickleWriter::number(std::uint64_t value, int width) {
    for (int i = 0; i < width; ++i, value >>= 8U) bytes_ += static_cast<char>(value & 0xFFU);
}

}  // namespace sharpbox
