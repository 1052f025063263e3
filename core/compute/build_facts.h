#pragma once

#include "core/device/facts.h"

namespace sharpbox {

/// What LibTorch was built with, and the cards that it sees. With `triesCards`, it runs a product
/// and a convolution on each: a card can be listed and still fail its first kernel.
BuildFacts probeBuild(bool triesCards);

}  // namespace sharpbox
