#include "gpu/materials.hpp"

#include <utility>

#include "core/format.hpp"
#include "gpu/error_scope.hpp"
#include "gpu/target_plan.hpp"
#include "welkin/error.hpp"

namespace welkin::gpu {
namespace {

bool same_object(const WGPUBindGroupEntry& a, const WGPUBindGroupEntry& b) {
  return a.buffer == b.buffer && a.textureView == b.textureView;
}

}  // namespace

Materials::Materials(const std::shared_ptr<SharedSky>& sky) : sky_(sky), haze_(sky) {
  WGPUDevice device = sky->executor.device();
  checked(device, "lay out the materials' bind group", [&] {
    layout_ = make_layout(device, materials_source(),
                          WGPUShaderStage_Vertex | WGPUShaderStage_Fragment | WGPUShaderStage_Compute);
  });
}

WGPUBindGroup Materials::record(WGPUCommandEncoder encoder, const Scene& scene, const HostCamera& camera,
                                double pre_exposure) {
  MaterialsPlan plan =
      plan_host_materials(scene, camera, pre_exposure, sky_.state(), haze_.state().view, sky_.scratch());

  // After a failure, new objects may have the addresses of the old.
  std::vector<WGPUBindGroupEntry> entries = std::exchange(entries_, {});
  sky_.record(encoder, std::move(plan.sky));
  if (plan.haze) haze_.record(encoder, *plan.haze);

  const std::span<const Binding> bindings = materials_source().bindings;
  bool changed = entries.empty();
  entries.resize(bindings.size());
  for (std::uint32_t i = 0; i < bindings.size(); ++i) {
    const WGPUBindGroupEntry entry =
        (plan.haze && is_of_haze(bindings[i].resource) ? haze_ : sky_).group_entry(bindings[i]);
    changed = changed || !same_object(entry, entries[i]);
    entries[i] = entry;
    entries[i].binding = i;
  }
  if (changed) {
    const WGPUBindGroupDescriptor descriptor = {.label = to_wgpu("welkin materials"),
                                                .layout = layout_.get(),
                                                .entryCount = entries.size(),
                                                .entries = entries.data()};
    WGPUDevice device = sky_.sky().executor.device();
    checked(device, "make the materials' bind group",
            [&] { group_ = own(wgpuDeviceCreateBindGroup(device, &descriptor)); });
  }
  entries_ = std::move(entries);
  return group_.get();
}

std::string materials_wgsl(int group) {
  constexpr int kMostGroups = 8;
  if (group < 0 || group >= kMostGroups)
    throw InputError(formatted("group is {}; it must be from 0 to {}", group, kMostGroups - 1));
  constexpr std::string_view kMark = "@group(0)";
  const std::string chosen = formatted("@group({})", group);
  std::string code(materials_source().code);
  for (std::size_t at = code.find(kMark); at != std::string::npos; at = code.find(kMark, at + 1))
    code.replace(at, kMark.size(), chosen);
  return code;
}

}  // namespace welkin::gpu
