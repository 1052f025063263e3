#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/run/task.h"

// A task's recipes are structs of its own, each with a member `preset`.
namespace sharpbox {

template <typename Recipe>
std::vector<Preset> presetsOf(const std::vector<Recipe>& recipes) {
    std::vector<Preset> presets(recipes.size());
    std::ranges::transform(recipes, presets.begin(), &Recipe::preset);
    return presets;
}

template <typename Recipe>
Recipe recipeNamed(const std::vector<Recipe>& recipes, const std::string& presetId) {
    for (const Recipe& recipe : recipes) {
        if (recipe.preset.id == presetId) return recipe;
    }
    throw Error(msg("There is no preset \"%1\".", presetId));
}

}  // namespace sharpbox
