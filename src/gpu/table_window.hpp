#pragma once

// The part of a view's tables that some rays read. The passes that follow the sun fill only that.

#include <optional>
#include <span>

#include "gpu/view_pass_uniforms.hpp"
#include "scene/realtime/view_setup.hpp"

namespace welkin::gpu {

[[nodiscard]] TableWindow whole_window(const realtime::ViewTable& table);

/// For unit directions in the air's frame. Nothing if their rows are not few, since whole tables also serve
/// later calls.
[[nodiscard]] std::optional<TableWindow> probes_window(const realtime::ViewSetup& setup,
                                                       std::span<const Float4> in_air);

/// Nothing unless the camera is a perspective one. A pictured ground mirrors sky that is out of sight.
[[nodiscard]] std::optional<TableWindow> camera_window(const realtime::ViewSetup& setup);

}  // namespace welkin::gpu
