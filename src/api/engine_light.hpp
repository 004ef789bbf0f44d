#pragma once

#include "api/engine.hpp"
#include "scene/realtime/key_beams.hpp"

namespace welkin {

/// An engine's light, with what is the same for every engine.
[[nodiscard]] inline Light light_by(Engine& engine, const Frame& frame) {
  Light light = engine.light(frame);
  if (!frame.moon) light.moon = {.bearing = {0, -90}, .direction = {0, -1, 0}, .color = {1, 1, 1}};
  light.key_light = realtime::key_light_of(frame, light.sun, light.moon);
  return light;
}

}  // namespace welkin
