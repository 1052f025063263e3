#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/config/options.h"
#include "core/weights/named_array.h"

namespace sharpbox::sr {

/// Which generator, and how large.
struct Architecture {
    enum class Type : std::uint8_t { Rrdb, Compact };

    Type type = Type::Compact;
    int scale = 4;
    int features = 64;
    int depth = 16;                    ///< RRDB blocks, or Compact's inner convolutions.
    int growth = 32;                   ///< RRDB only.
    std::string activation = "prelu";  ///< Compact only. Empty if a file does not tell.

    static Architecture fromOptions(const Options& options);
    /// As `network_g`.
    ConfigValue toConfig() const;
    /// "RRDBNet x4 (64 features, 23 blocks)".
    Message description() const;

    /// What the sides of an input must divide by. RRDB below x4 folds pixels into channels first.
    int inputMultiple() const { return type == Type::Rrdb ? 4 / scale : 1; }
    /// The context that a tile needs, in input pixels.
    int tilePadding() const;
    /// Multiplications for one input pixel, roughly.
    double costPerPixel() const;
};

struct GeneratorWeights {
    fs::path file;
    std::string key;  ///< The dictionary that they came from; empty at the top level.
    NamedArrays arrays;
    std::string activation;  ///< If the file names one.
};

/// The dictionary `key` if the file has it. Otherwise the one that tools prefer, EMA first.
GeneratorWeights readGeneratorWeights(const fs::path& file,
                                      const std::optional<std::string>& key = std::nullopt);

/// Works the network out from the tensors' names and shapes. Throws if it is none of ours.
Architecture detectArchitecture(const GeneratorWeights& weights);

/// The text in a .pth file that names an activation which has no weights to tell it by.
inline constexpr const char* kActivationKey = "act_type";

}  // namespace sharpbox::sr
