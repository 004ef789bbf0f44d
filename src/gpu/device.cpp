#include "gpu/device.hpp"

#include <wgpu.h>

#include <algorithm>
#include <mutex>

#include "gpu/error_scope.hpp"
#include "gpu/fatal_call.hpp"
#include "welkin/error.hpp"

namespace welkin::gpu {
namespace {

std::string api_name(WGPUBackendType backend) {
  if (backend == WGPUBackendType_Metal) return "Metal";
  return backend == WGPUBackendType_D3D12 ? "Direct3D 12" : "Vulkan";
}

int rank_of(WGPUAdapterType type) {
  if (type == WGPUAdapterType_DiscreteGPU) return 0;
  if (type == WGPUAdapterType_IntegratedGPU) return 1;
  return type == WGPUAdapterType_CPU ? 3 : 2;
}

/// Left to itself, wgpu-native falls back to OpenGL without a word.
Owned<WGPUInstance> make_instance() {
  const WGPUInstanceExtras extras = {.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                     .backends = WGPUInstanceBackend_Primary,
                                     .flags = WGPUInstanceFlag_DiscardHalLabels};
  const WGPUInstanceDescriptor descriptor = {.nextInChain = &extras.chain};
  return own(wgpuCreateInstance(&descriptor));
}

/// All of a process's adapters and devices share one instance, which goes with the last of them. Once it has
/// shown a hardware GPU it stays, since NVIDIA's driver gives no adapter after some dozens of instances.
class InstanceSlot {
 public:
  static InstanceSlot& get() {
    // Never destroyed: drivers may have shut down before static destructors run.
    static auto* slot = new InstanceSlot;
    return *slot;
  }

  SharedInstance take() {
    const std::scoped_lock lock(mutex_);
    SharedInstance instance = in_use_.lock();
    if (!instance) in_use_ = instance = make_instance();
    return instance;
  }

  void keep(const SharedInstance& instance) {
    const std::scoped_lock lock(mutex_);
    kept_ = instance;
  }

 private:
  std::mutex mutex_;
  std::weak_ptr<WGPUInstanceImpl> in_use_;
  SharedInstance kept_;
};

template <class Reason>
void note_failure(const WGPUDevice* /*device*/, Reason /*reason*/, WGPUStringView message, void* failure,
                  void* /*unused*/) {
  auto& first = *static_cast<std::string*>(failure);
  if (first.empty()) first = one_line(message);
}

void take_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message, void* result,
                 void* failure) {
  if (status == WGPURequestDeviceStatus_Success) {
    static_cast<Owned<WGPUDevice>*>(result)->reset(device);
  } else {
    *static_cast<std::string*>(failure) = one_line(message);
  }
}

void note_mapping(WGPUMapAsyncStatus status, WGPUStringView /*message*/, void* mapped, void* /*unused*/) {
  *static_cast<bool*>(mapped) = status == WGPUMapAsyncStatus_Success;
}

WGPUExtent3D extent_of(WGPUTexture texture) {
  return {wgpuTextureGetWidth(texture), wgpuTextureGetHeight(texture), 1};
}

}  // namespace

std::vector<Adapter> find_adapters() {
  const SharedInstance instance = InstanceSlot::get().take();
  std::vector<WGPUAdapter> handles(wgpuInstanceEnumerateAdapters(instance.get(), nullptr, nullptr));
  wgpuInstanceEnumerateAdapters(instance.get(), nullptr, handles.data());

  std::vector<std::pair<int, Adapter>> ranked;
  for (WGPUAdapter handle : handles) {
    WGPUAdapterInfo info{.adapterType = WGPUAdapterType_Unknown};
    wgpuAdapterGetInfo(handle, &info);
    if (info.adapterType != WGPUAdapterType_CPU) InstanceSlot::get().keep(instance);
    ranked.emplace_back(rank_of(info.adapterType),
                        Adapter{instance,
                                own(handle),
                                {.name = to_string(info.device),
                                 .driver = to_string(info.description),
                                 .api = api_name(info.backendType),
                                 .software = info.adapterType == WGPUAdapterType_CPU}});
    wgpuAdapterInfoFreeMembers(info);
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<int, Adapter>::first);
  std::vector<Adapter> adapters;
  adapters.reserve(ranked.size());
  for (auto& [rank, adapter] : ranked) adapters.push_back(std::move(adapter));
  return adapters;
}

Adapter best_adapter() {
  std::vector<Adapter> adapters = find_adapters();
  if (adapters.empty()) {
    throw MachineError("no WebGPU adapter was found; install a Vulkan driver, or use the cpu back end");
  }
  return std::move(adapters.front());
}

Device::Device(const Adapter& adapter, bool timestamps)
    : instance_(adapter.instance), info_(adapter.info), failure_(std::make_unique<std::string>()) {
  const WGPUFeatureName feature = WGPUFeatureName_TimestampQuery;
  // wgpu-native takes a missing set of limits, or an undefined one, to mean WebGPU's default.
  const WGPUDeviceDescriptor descriptor = {
      .requiredFeatureCount = timestamps ? 1U : 0U,
      .requiredFeatures = &feature,
      .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                 .callback = note_failure<WGPUDeviceLostReason>,
                                 .userdata1 = failure_.get()},
      .uncapturedErrorCallbackInfo = {.callback = note_failure<WGPUErrorType>, .userdata1 = failure_.get()}};
  wgpuAdapterRequestDevice(adapter.handle.get(), &descriptor,
                           {.mode = WGPUCallbackMode_AllowSpontaneous,
                            .callback = take_device,
                            .userdata1 = &device_,
                            .userdata2 = failure_.get()});
  if (!device_) throw MachineError("could not open " + info_.name + ": " + *failure_);
  queue_ = own(wgpuDeviceGetQueue(handle()));
}

double Device::timestamp_period_ns() const { return wgpuQueueGetTimestampPeriod(queue()); }

void Device::check_alive() const {
  if (!failure_->empty()) throw MachineError(info_.name + " failed: " + *failure_);
}

Owned<WGPUBuffer> Device::make_buffer(std::size_t bytes, WGPUBufferUsage usage) const {
  const WGPUBufferDescriptor descriptor = {.usage = usage, .size = bytes};
  Owned<WGPUBuffer> buffer;
  checked(handle(), "make a buffer", [&] { buffer = own(wgpuDeviceCreateBuffer(handle(), &descriptor)); });
  check_alive();
  return buffer;
}

Owned<WGPUTexture> Device::make_texture(const Size& size, WGPUTextureFormat format,
                                        WGPUTextureUsage usage) const {
  const WGPUTextureDescriptor descriptor = {
      .usage = usage,
      .dimension = WGPUTextureDimension_2D,
      .size = {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height), 1},
      .format = format,
      .mipLevelCount = 1,
      .sampleCount = 1};
  Owned<WGPUTexture> texture;
  checked(handle(), "make an image", [&] { texture = own(wgpuDeviceCreateTexture(handle(), &descriptor)); });
  check_alive();
  return texture;
}

void Device::write(WGPUTexture texture, std::span<const std::byte> texels) const {
  const WGPUExtent3D extent = extent_of(texture);
  const WGPUTexelCopyTextureInfo destination = {.texture = texture, .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferLayout layout = {
      .bytesPerRow = static_cast<std::uint32_t>(texels.size() / extent.height),
      .rowsPerImage = extent.height};
  checked(handle(), "fill an image", [&] {
    wgpuQueueWriteTexture(queue(), &destination, texels.data(), texels.size(), &layout, &extent);
  });
}

void Device::submit(const std::function<void(WGPUCommandEncoder)>& record) const {
  Owned<WGPUCommandBuffer> commands;
  checked(handle(), "record its commands", [&] {
    const auto encoder = own(wgpuDeviceCreateCommandEncoder(handle(), nullptr));
    record(encoder.get());
    commands = own(wgpuCommandEncoderFinish(encoder.get(), nullptr));
  });
  // Submitting invalid commands aborts, whatever callbacks are set.
  check_alive();
  WGPUCommandBuffer buffer = commands.get();
  fatal_call([&] { wgpuQueueSubmit(queue(), 1, &buffer); });
}

void Device::wait() const {
  check_alive();
  fatal_call([&] { wgpuDevicePoll(handle(), 1, nullptr); });
  check_alive();
}

void Device::map(WGPUBuffer buffer, std::size_t bytes,
                 const std::function<void(const std::byte*)>& use) const {
  // Else `wait` would throw while the callback is pending.
  check_alive();
  bool mapped = false;
  wgpuBufferMapAsync(
      buffer, WGPUMapMode_Read, 0, bytes,
      {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = note_mapping, .userdata1 = &mapped});
  wait();
  if (!mapped) throw MachineError("could not read a result back from " + info_.name);
  use(static_cast<const std::byte*>(wgpuBufferGetConstMappedRange(buffer, 0, bytes)));
  wgpuBufferUnmap(buffer);
}

std::vector<std::byte> Device::read(WGPUBuffer buffer, std::size_t bytes) const {
  const auto staging = make_buffer(bytes, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
  submit([&](WGPUCommandEncoder encoder) {
    wgpuCommandEncoderCopyBufferToBuffer(encoder, buffer, 0, staging.get(), 0, bytes);
  });
  std::vector<std::byte> result;
  map(staging.get(), bytes, [&](const std::byte* data) { result.assign(data, data + bytes); });
  return result;
}

std::vector<std::byte> Device::read(WGPUTexture texture, std::size_t texel_bytes, std::uint32_t first_row,
                                    std::uint32_t row_step) const {
  constexpr std::size_t kRowAlignment = 256;
  const WGPUExtent3D whole = extent_of(texture);
  const std::uint32_t rows = (whole.height - 1 - first_row) / row_step + 1;
  const std::size_t row_bytes = whole.width * texel_bytes;
  const std::size_t pitch = (row_bytes + kRowAlignment - 1) / kRowAlignment * kRowAlignment;
  const auto staging = make_buffer(pitch * rows, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
  const WGPUExtent3D run = {whole.width, row_step == 1 ? rows : 1, 1};  // Of adjacent rows.
  submit([&](WGPUCommandEncoder encoder) {
    for (std::uint32_t y = 0; y < rows; y += run.height) {
      const WGPUTexelCopyTextureInfo source = {
          .texture = texture, .origin = {0, first_row + y * row_step, 0}, .aspect = WGPUTextureAspect_All};
      const WGPUTexelCopyBufferInfo destination = {
          .layout = {.offset = pitch * y,
                     .bytesPerRow = static_cast<std::uint32_t>(pitch),
                     .rowsPerImage = run.height},
          .buffer = staging.get()};
      wgpuCommandEncoderCopyTextureToBuffer(encoder, &source, &destination, &run);
    }
  });
  std::vector<std::byte> result(row_bytes * rows);
  map(staging.get(), pitch * rows, [&](const std::byte* data) {
    for (std::size_t y = 0; y < rows; ++y) std::copy_n(data + y * pitch, row_bytes, &result[y * row_bytes]);
  });
  return result;
}

}  // namespace welkin::gpu
