#pragma once

// The passes that keep a view's tables up to date, once the plan has its air.

#include "gpu/plan.hpp"
#include "gpu/view_pass_uniforms.hpp"

namespace welkin::gpu {

/// What does not depend on the light.
void update_rays(Plan& plan, const realtime::ViewSetup& setup);

/// Follows `update_rays`, and returns what it fills: what is to be `read`, or under a light that has come to
/// rest all, so that a camera then turns for nothing.
TableWindow update_light(Plan& plan, const realtime::ViewSetup& setup,
                         const std::optional<TableWindow>& read = {});

/// All of it that the tables decide, but for the window.
[[nodiscard]] ViewPass pass_of(const realtime::ViewSetup& setup, const realtime::Air& air);

}  // namespace welkin::gpu
