#pragma once

#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/device/facts.h"

namespace sharpbox {

/// What stands between this machine and quick training, the worst first. It is a pure function. An
/// error means that a card is there and cannot be used, or that results may be wrong.
Problems diagnose(const MachineFacts& facts);

/// The one finding that says why training has no card.
Problem whyNoCard(const MachineFacts& facts);

struct FactLine {
    Message title;
    Message value;
};

/// The facts, for people.
std::vector<FactLine> describe(const MachineFacts& facts);

/// "12.8", or empty for 0.
std::string cudaVersionText(int version);
/// "8.6", or empty for 0.
std::string capabilityText(int capability);

}  // namespace sharpbox
