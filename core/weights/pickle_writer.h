#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/weights/named_array.h"
#include "core/weights/pickle_opcodes.h"

namespace sharpbox {

/// Spells out a pickle, one opcode or value at a time.
class PickleWriter {
public:
    explicit PickleWriter(int protocol);

    PickleWriter& op(Opcode code);
    PickleWriter& integer(std::int64_t value);
    PickleWriter& text(std::string_view value);
    /// Needs protocol 3.
    PickleWriter& bytes(std::string_view value);
    PickleWriter& name(std::string_view module, std::string_view member);
    PickleWriter& tuple(const Shape& values);

    std::string finish() { return std::move(op(Opcode::Stop).bytes_); }

private:
    void number(std::uint64_t value, int width);

    std::string bytes_;
};

}  // namespace sharpbox
