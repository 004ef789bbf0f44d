#pragma once

// Valid scenes, drawn from the description of the keys, with many values at the ends of their ranges.

#include <functional>
#include <string>

#include "scene/keys.hpp"

namespace welkin::test {

/// The first draw of the seed with this number, which is for that entry of `scene_keys()`.
[[nodiscard]] Scene scene_that_gives(std::size_t key);

/// Tries a law, which returns what is wrong or nothing, on so many seeds, or on WELKIN_TEST_SCENES of them. A
/// failure shows the scene with no more keys than it needs.
void for_random_scenes(unsigned count, const std::function<std::string(const Scene&)>& law);

}  // namespace welkin::test
