#pragma once

// A plan's commands in WebGPU's own terms, as web/src/commands.ts declares them.

#include "bridge.hpp"
#include "gpu/command.hpp"

namespace welkin::web {

/// Shared resources are negative.
[[nodiscard]] int id_of(gpu::Resource resource);

[[nodiscard]] val commands_to_js(const gpu::Commands& commands);

}  // namespace welkin::web
