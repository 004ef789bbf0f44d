#pragma once

// What a host passes beside its scene. Everything here throws InputError, naming the field.

#include <deque>

#include "bridge.hpp"
#include "gpu/target_plan.hpp"

namespace welkin::web {

/// Holds what the traits that it gives point to.
class TargetReader {
 public:
  [[nodiscard]] gpu::TargetTraits target(const val& given);
  [[nodiscard]] gpu::ScreenTraits screen(const val& given);

 private:
  struct Texture {
    val object;
    std::string format;
  };

  [[nodiscard]] gpu::TextureTraits texture(const val& given, const char* field);

  std::deque<Texture> textures_;
};

[[nodiscard]] HostCamera camera_of(const val& given);
[[nodiscard]] ProbePlace probe_place_of(const val& given);
[[nodiscard]] ProbeOptions probe_options_of(const val& given);

}  // namespace welkin::web
