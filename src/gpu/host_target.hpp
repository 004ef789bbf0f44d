#pragma once

// gpu/target_plan.hpp, for the textures of webgpu.h.

#include "gpu/handle.hpp"
#include "gpu/target_plan.hpp"
#include "welkin/gpu.hpp"

namespace welkin::gpu {

[[nodiscard]] Plan plan_target(const Scene& scene, const GpuTarget& target, PlanState state,
                               Scratch& scratch);

[[nodiscard]] inline Plan plan_target(const Scene& scene, const GpuTarget& target, PlanState state) {
  Scratch scratch;
  return plan_target(scene, target, std::move(state), scratch);
}

[[nodiscard]] DisplayJob display_job_of(const GpuScreen& target);

}  // namespace welkin::gpu
