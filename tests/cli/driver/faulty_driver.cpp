// A Vulkan driver that passes everything on to lavapipe, until a fault. With WELKIN_TEST_FAULT set to
// "vkQueueSubmit 3", that function's third call and all later ones fail.

#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#include <atomic>
#include <cstdlib>
#include <string_view>

// NOLINTBEGIN(readability-identifier-naming): the loader's interface.
namespace {

template <class Function>
Function of_lavapipe(const char* name) {
  static void* const library = dlopen(WELKIN_LAVAPIPE_LIBRARY, RTLD_NOW);
  return reinterpret_cast<Function>(dlsym(library, name));
}

template <class Function, VkResult kError>
struct Faulty;

template <class... Arguments, VkResult kError>
struct Faulty<VkResult (*)(Arguments...), kError> {
  static inline PFN_vkVoidFunction real = nullptr;
  static inline std::atomic<long> calls_left = 0;

  static VkResult call(Arguments... arguments) {
    return --calls_left > 0 ? reinterpret_cast<VkResult (*)(Arguments...)>(real)(arguments...) : kError;
  }

  static PFN_vkVoidFunction in_place_of(PFN_vkVoidFunction function, long first_fault) {
    real = function;
    calls_left = first_fault;
    return reinterpret_cast<PFN_vkVoidFunction>(call);
  }
};

PFN_vkGetDeviceProcAddr real_device_function = nullptr;

PFN_vkVoidFunction device_function(VkDevice device, const char* function_name) {
  const PFN_vkVoidFunction real = real_device_function(device, function_name);
  const std::string_view name = function_name;
  const char* asked = std::getenv("WELKIN_TEST_FAULT");
  const std::string_view fault = asked != nullptr ? asked : "";
  if (name != fault.substr(0, fault.find(' '))) return real;
  const long first = std::strtol(&fault[name.size()], nullptr, 10);
  if (name == "vkQueueSubmit")
    return Faulty<PFN_vkQueueSubmit, VK_ERROR_DEVICE_LOST>::in_place_of(real, first);
  if (name == "vkWaitSemaphores")
    return Faulty<PFN_vkWaitSemaphores, VK_ERROR_DEVICE_LOST>::in_place_of(real, first);
  if (name == "vkAllocateMemory")
    return Faulty<PFN_vkAllocateMemory, VK_ERROR_OUT_OF_DEVICE_MEMORY>::in_place_of(real, first);
  if (name == "vkCreateBuffer")
    return Faulty<PFN_vkCreateBuffer, VK_ERROR_OUT_OF_DEVICE_MEMORY>::in_place_of(real, first);
  if (name == "vkCreateImage")
    return Faulty<PFN_vkCreateImage, VK_ERROR_OUT_OF_DEVICE_MEMORY>::in_place_of(real, first);
  return real;
}

}  // namespace

extern "C" VkResult vk_icdNegotiateLoaderICDInterfaceVersion(std::uint32_t* version) {
  return of_lavapipe<VkResult (*)(std::uint32_t*)>("vk_icdNegotiateLoaderICDInterfaceVersion")(version);
}

extern "C" PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char* name) {
  const PFN_vkVoidFunction real =
      of_lavapipe<PFN_vkGetInstanceProcAddr>("vk_icdGetInstanceProcAddr")(instance, name);
  if (std::string_view(name) != "vkGetDeviceProcAddr") return real;
  real_device_function = reinterpret_cast<PFN_vkGetDeviceProcAddr>(real);
  return reinterpret_cast<PFN_vkVoidFunction>(device_function);
}
// NOLINTEND(readability-identifier-naming)
