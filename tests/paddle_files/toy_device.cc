// A custom device for Paddle whose memory is the host's. It has no kernels, so each falls back to the CPU's.
#include <cstdlib>

#include "paddle/phi/backends/device_ext.h"

template <typename... Arguments>
static C_Status Nothing(Arguments...) {
  return C_SUCCESS;
}

static C_Status Copy(const C_Device, void* to, const void* from, size_t bytes) {
  std::memcpy(to, from, bytes);
  return C_SUCCESS;
}

void InitPlugin(CustomRuntimeParams* params) {
  PADDLE_CUSTOM_RUNTIME_CHECK_VERSION(params);
  static char name[] = "toy";
  params->device_type = params->sub_device_type = name;
  C_DeviceInterface& device = *params->interface;
  device = {};
  device.set_device = device.synchronize_device = Nothing;
  device.get_device = [](const C_Device current) { return current->id = 0, C_SUCCESS; };
  device.create_stream = Nothing;
  device.destroy_stream = device.synchronize_stream = Nothing;
  device.create_event = Nothing;
  device.record_event = device.stream_wait_event = Nothing;
  device.destroy_event = device.synchronize_event = Nothing;
  device.memory_copy_h2d = device.memory_copy_d2h = device.memory_copy_d2d = Copy;
  device.device_memory_allocate = [](const C_Device, void** start, size_t bytes) {
    return posix_memalign(start, 64, bytes) ? C_FAILED : C_SUCCESS;
  };
  device.device_memory_deallocate = [](const C_Device, void* start, size_t) { return free(start), C_SUCCESS; };
  device.get_device_count = [](size_t* count) { return *count = 1, C_SUCCESS; };
  device.get_device_list = [](size_t* ids) { return *ids = 0, C_SUCCESS; };
  device.device_memory_stats = [](const C_Device, size_t* total, size_t* left) {
    return *total = *left = 1 << 28, C_SUCCESS;
  };
  device.device_min_chunk_size = [](const C_Device, size_t* bytes) { return *bytes = 64, C_SUCCESS; };
}
