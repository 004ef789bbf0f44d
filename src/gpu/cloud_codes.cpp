#include "gpu/cloud_codes.hpp"

#include "weather/cloud_noise.hpp"

namespace welkin::gpu {

void upload_cloud_codes(Commands& commands, const CoverSource& cover, bool with_noise) {
  if (with_noise) commands.upload(Resource::kCloudCodes, cloud_noise_codes());
  commands.upload(Resource::kCoverMap, make_cover_map(cover).codes);
}

}  // namespace welkin::gpu
