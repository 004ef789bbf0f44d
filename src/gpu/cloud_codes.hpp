#pragma once

#include "gpu/command.hpp"
#include "weather/cover_map.hpp"

namespace welkin::gpu {

/// Uploads the map of the cover and, if asked, the noise. Each takes tenths of a second to make, so a
/// platform that cannot wait replaces cloud_codes.cpp alone.
void upload_cloud_codes(Commands& commands, const CoverSource& cover, bool with_noise);

}  // namespace welkin::gpu
