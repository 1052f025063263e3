#pragma once

#include <cstdint>

namespace sharpbox {

/// The opcodes of Python's pickle format that weights files use.
enum class Opcode : std::uint8_t {
    Mark = '(',
    Stop = '.',
    Protocol = 0x80,
    Frame = 0x95,
    None = 'N',
    True = 0x88,
    False = 0x89,
    Int8 = 'K',
    Int16 = 'M',
    Int32 = 'J',
    Long = 0x8A,
    Real = 'G',
    ShortText = 0x8C,
    Text = 'X',
    LongText = 0x8D,
    ShortOldText = 'U',
    OldText = 'T',
    ShortBytes = 'C',
    Bytes = 'B',
    LongBytes = 0x8E,
    EmptyTuple = ')',
    Tuple1 = 0x85,
    Tuple2 = 0x86,
    Tuple3 = 0x87,
    Tuple = 't',
    EmptyList = ']',
    Append = 'a',
    Appends = 'e',
    EmptyDictionary = '}',
    SetItem = 's',
    SetItems = 'u',
    Put = 'q',
    LongPut = 'r',
    Memoize = 0x94,
    Get = 'h',
    LongGet = 'j',
    Global = 'c',
    StackGlobal = 0x93,
    Reduce = 'R',
    NewObject = 0x81,
    Build = 'b',
    PersistentId = 'Q',
};

}  // namespace sharpbox
