#pragma once

#include <cstdint>

namespace welkin::gpu {

/// Everything that a shader binds, named as in WGSL. AirSetup, AirTableSizes and the passes have the layouts.
enum class Resource : std::uint8_t {
  // Of the air.
  kAir,
  kSchedule,
  kChords,
  kNodes,
  kCrossings,
  kHarmonics,
  kResponses,
  kPhases,
  kHazePhase,
  kRays,
  kField,
  kScattered,
  kDepths,
  kLevels,
  kShapes,
  kBilinear,
  // Of the air that is to come.
  kDraftAir,
  kDraftDepths,
  kGoalDepths,
  kGoalLevels,
  kGoalShapes,
  kAirStep,
  // Of the ground.
  kTexels,
  // Of the clouds.
  kCloudCodes,
  kCloudNoise,
  kCoverMap,
  kWrapping,
  // Of a view.
  kView,
  kMarch,
  kRows,
  kSteps,
  kSlices,
  kEnds,
  kDiffuse,
  kLobes,
  kAerial,
  kSky,
  kGround,
  kSurfaceView,
  kSpecks,
  kStars,
  kMoonTexture,
  kBackdropTexture,
  kBackdropKnots,
  kSkyTexture,
  kAerialTexture,
  kRootTexture,
  kMaterialsView,
  kLightTexture,
  kPhaseTexture,
  kProbes,
  kPoints,
  kPointValues,
  kCloudShape,
  kCloudShadows,
  kCloudShadowTexture,
  kCloudView,
  kCloudProbes,
  kCloudLight,
  kCloudHaze,
  kCloudGround,
  kCloudHistory,
  kProbeView,
  kProbeLevel,
  kProbeTaps,
  kProbePanorama,
  kProbePyramid,
  kProbeNext,
  kProbeGoal,
  kProbeShown,
  kProbeHarmonics,
  kDisplayView,
  kGrades,
  // Of the host.
  kOutput,
  kHostColor,
  kHostDepth,
};

/// A draft of the air leaves alone what views read.
[[nodiscard]] constexpr Resource bound_for(Resource resource, bool draft) {
  if (!draft) return resource;
  if (resource == Resource::kAir) return Resource::kDraftAir;
  if (resource == Resource::kDepths) return Resource::kDraftDepths;
  if (resource == Resource::kLevels) return Resource::kGoalLevels;
  return resource == Resource::kShapes ? Resource::kGoalShapes : resource;
}

enum class Owner : std::uint8_t { kShared, kView, kHost };

[[nodiscard]] constexpr Owner owner_of(Resource resource) {
  if (resource < Resource::kView) return Owner::kShared;
  return resource < Resource::kOutput ? Owner::kView : Owner::kHost;
}

}  // namespace welkin::gpu
