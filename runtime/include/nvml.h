// NVML's basic queries, answered from the runtime's properties. OpenCL has no sensors, so those
// queries return NVML_ERROR_NOT_SUPPORTED, as they do on some of NVIDIA's devices. Valid as C and
// C++.
#pragma once
#pragma GCC system_header

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "cuda_runtime_api.h"

#define NVML_API_VERSION 13
#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96
#define NVML_DEVICE_UUID_BUFFER_SIZE 80
#define NVML_DEVICE_UUID_V2_BUFFER_SIZE 96
#define NVML_DEVICE_SERIAL_BUFFER_SIZE 30
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE 32
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80
#define NVML_SYSTEM_NVML_VERSION_BUFFER_SIZE 80

#define nvmlClocksThrottleReasonNone 0x0LL
#define nvmlClocksThrottleReasonGpuIdle 0x1LL
#define nvmlClocksThrottleReasonApplicationsClocksSetting 0x2LL
#define nvmlClocksThrottleReasonSwPowerCap 0x4LL
#define nvmlClocksThrottleReasonHwSlowdown 0x8LL
#define nvmlClocksThrottleReasonSyncBoost 0x10LL
#define nvmlClocksThrottleReasonSwThermalSlowdown 0x20LL
#define nvmlClocksThrottleReasonHwThermalSlowdown 0x40LL
#define nvmlClocksThrottleReasonHwPowerBrakeSlowdown 0x80LL
#define nvmlClocksThrottleReasonDisplayClockSetting 0x100LL
#define nvmlClocksThrottleReasonAll 0x1ffLL

typedef struct nvmlDevice_st *nvmlDevice_t;

typedef enum nvmlReturn_enum {
  NVML_SUCCESS = 0,
  NVML_ERROR_UNINITIALIZED = 1,
  NVML_ERROR_INVALID_ARGUMENT = 2,
  NVML_ERROR_NOT_SUPPORTED = 3,
  NVML_ERROR_NO_PERMISSION = 4,
  NVML_ERROR_NOT_FOUND = 6,
  NVML_ERROR_INSUFFICIENT_SIZE = 7,
  NVML_ERROR_DRIVER_NOT_LOADED = 9,
  NVML_ERROR_LIBRARY_NOT_FOUND = 12,
  NVML_ERROR_FUNCTION_NOT_FOUND = 13,
  NVML_ERROR_GPU_IS_LOST = 15,
  NVML_ERROR_UNKNOWN = 999
} nvmlReturn_t;

typedef enum {
  NVML_CLOCK_GRAPHICS,
  NVML_CLOCK_SM,
  NVML_CLOCK_MEM,
  NVML_CLOCK_VIDEO
} nvmlClockType_t;
typedef enum { NVML_TEMPERATURE_GPU } nvmlTemperatureSensors_t;
typedef enum {
  NVML_TEMPERATURE_THRESHOLD_SHUTDOWN,
  NVML_TEMPERATURE_THRESHOLD_SLOWDOWN
} nvmlTemperatureThresholds_t;
typedef enum { NVML_FEATURE_DISABLED, NVML_FEATURE_ENABLED } nvmlEnableState_t;
typedef enum { NVML_PSTATE_0, NVML_PSTATE_UNKNOWN = 32 } nvmlPstates_t;
typedef enum {
  NVML_COMPUTEMODE_DEFAULT,
  NVML_COMPUTEMODE_EXCLUSIVE_THREAD,
  NVML_COMPUTEMODE_PROHIBITED,
  NVML_COMPUTEMODE_EXCLUSIVE_PROCESS
} nvmlComputeMode_t;
typedef enum {
  NVML_TOTAL_POWER_SAMPLES,
  NVML_GPU_UTILIZATION_SAMPLES,
  NVML_MEMORY_UTILIZATION_SAMPLES
} nvmlSamplingType_t;
typedef enum {
  NVML_VALUE_TYPE_DOUBLE,
  NVML_VALUE_TYPE_UNSIGNED_INT,
  NVML_VALUE_TYPE_UNSIGNED_LONG,
  NVML_VALUE_TYPE_UNSIGNED_LONG_LONG
} nvmlValueType_t;

typedef struct {
  unsigned long long total, free, used;
} nvmlMemory_t;

typedef struct {
  unsigned gpu, memory;
} nvmlUtilization_t;

typedef struct {
  char busIdLegacy[16];
  unsigned domain, bus, device, pciDeviceId, pciSubSystemId;
  char busId[NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE];
} nvmlPciInfo_t;

typedef union {
  double dVal;
  unsigned uiVal;
  unsigned long ulVal;
  unsigned long long ullVal;
} nvmlValue_t;

typedef struct {
  unsigned long long timeStamp;
  nvmlValue_t sampleValue;
} nvmlSample_t;

// A handle is one more than the device's number.
static inline int __cutocl_nvml_ordinal(nvmlDevice_t device) { return (int)(intptr_t)device - 1; }

static inline nvmlReturn_t nvmlDeviceGetCount(unsigned *count) {
  if (!count)
    return NVML_ERROR_INVALID_ARGUMENT;
  return cudaGetDeviceCount((int *)count) == cudaSuccess ? NVML_SUCCESS
                                                         : NVML_ERROR_DRIVER_NOT_LOADED;
}

static inline nvmlReturn_t nvmlInit(void) {
  unsigned count;
  return nvmlDeviceGetCount(&count);
}
static inline nvmlReturn_t nvmlInitWithFlags(unsigned flags) { return nvmlInit(); }
static inline nvmlReturn_t nvmlShutdown(void) { return NVML_SUCCESS; }

static inline const char *nvmlErrorString(nvmlReturn_t result) {
  switch (result) {
  case NVML_SUCCESS:
    return "Success";
  case NVML_ERROR_INVALID_ARGUMENT:
    return "Invalid Argument";
  case NVML_ERROR_NOT_SUPPORTED:
    return "Not Supported";
  case NVML_ERROR_NOT_FOUND:
    return "Not Found";
  case NVML_ERROR_INSUFFICIENT_SIZE:
    return "Insufficient Size";
  case NVML_ERROR_DRIVER_NOT_LOADED:
    return "Driver Not Loaded";
  default:
    return "Unknown Error";
  }
}

// Checked here, so that a wrong one does not become the runtime's last error.
static inline int __cutocl_nvml_accepts(nvmlDevice_t device, const void *result) {
  unsigned count = 0;
  return result && nvmlDeviceGetCount(&count) == NVML_SUCCESS && (uintptr_t)device - 1 < count;
}

static inline nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device) {
  const nvmlDevice_t handle = (nvmlDevice_t)((uintptr_t)index + 1);
  return __cutocl_nvml_accepts(handle, device) ? (*device = handle, NVML_SUCCESS)
                                               : NVML_ERROR_INVALID_ARGUMENT;
}

static inline nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned *index) {
  return __cutocl_nvml_accepts(device, index)
             ? (*index = __cutocl_nvml_ordinal(device), NVML_SUCCESS)
             : NVML_ERROR_INVALID_ARGUMENT;
}

static inline nvmlReturn_t __cutocl_nvml_attribute(nvmlDevice_t device, enum cudaDeviceAttr which,
                                                   int *value) {
  if (!__cutocl_nvml_accepts(device, value))
    return NVML_ERROR_INVALID_ARGUMENT;
  return cudaDeviceGetAttribute(value, which, __cutocl_nvml_ordinal(device)) == cudaSuccess
             ? NVML_SUCCESS
             : NVML_ERROR_UNKNOWN;
}

static inline nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int *major,
                                                              int *minor) {
  const nvmlReturn_t result =
      __cutocl_nvml_attribute(device, cudaDevAttrComputeCapabilityMajor, major);
  return result != NVML_SUCCESS
             ? result
             : __cutocl_nvml_attribute(device, cudaDevAttrComputeCapabilityMinor, minor);
}

static inline nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type,
                                                     unsigned *megahertz) {
  const enum cudaDeviceAttr which =
      type == NVML_CLOCK_MEM ? cudaDevAttrMemoryClockRate : cudaDevAttrClockRate;
  nvmlReturn_t result = NVML_ERROR_NOT_SUPPORTED;
  if (type <= NVML_CLOCK_MEM &&
      (result = __cutocl_nvml_attribute(device, which, (int *)megahertz)) == NVML_SUCCESS)
    *megahertz /= 1000;
  return result;
}

// OpenCL tells one rate for each device.
#define nvmlDeviceGetClockInfo nvmlDeviceGetMaxClockInfo
#define nvmlDeviceGetApplicationsClock nvmlDeviceGetMaxClockInfo

static inline nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t *info) {
  if (!__cutocl_nvml_accepts(device, info))
    return NVML_ERROR_INVALID_ARGUMENT;
  memset(info, 0, sizeof *info);
  __cutocl_nvml_attribute(device, cudaDevAttrPciDomainId, (int *)&info->domain);
  __cutocl_nvml_attribute(device, cudaDevAttrPciBusId, (int *)&info->bus);
  __cutocl_nvml_attribute(device, cudaDevAttrPciDeviceId, (int *)&info->device);
  snprintf(info->busId, sizeof info->busId, "%08X:%02X:%02X.0", info->domain, info->bus,
           info->device);
  snprintf(info->busIdLegacy, sizeof info->busIdLegacy, "%04X:%02X:%02X.0", info->domain & 0xffff,
           info->bus & 0xff, info->device & 0xff);
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *id, nvmlDevice_t *device) {
  unsigned domain, bus, slot, index;
  nvmlDevice_t candidate;
  nvmlPciInfo_t info;
  if (!id || !device || sscanf(id, "%x:%x:%x", &domain, &bus, &slot) != 3)
    return NVML_ERROR_INVALID_ARGUMENT;
  for (index = 0; nvmlDeviceGetHandleByIndex(index, &candidate) == NVML_SUCCESS; ++index)
    if (nvmlDeviceGetPciInfo(candidate, &info) == NVML_SUCCESS && info.domain == domain &&
        info.bus == bus && info.device == slot)
      return *device = candidate, NVML_SUCCESS;
  return NVML_ERROR_NOT_FOUND;
}

static inline nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned length) {
  struct cudaDeviceProp properties;
  if (!__cutocl_nvml_accepts(device, name) ||
      cudaGetDeviceProperties(&properties, __cutocl_nvml_ordinal(device)) != cudaSuccess)
    return NVML_ERROR_INVALID_ARGUMENT;
  properties.name[NVML_DEVICE_NAME_BUFFER_SIZE - 1] = 0;
  return strlen(properties.name) < length ? (strcpy(name, properties.name), NVML_SUCCESS)
                                          : NVML_ERROR_INSUFFICIENT_SIZE;
}

// Only this process's own allocations count as used.
static inline nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory) {
  int current = 0;
  size_t available = 0, total = 0;
  cudaError_t error;
  if (!__cutocl_nvml_accepts(device, memory))
    return NVML_ERROR_INVALID_ARGUMENT;
  cudaGetDevice(&current);
  cudaSetDevice(__cutocl_nvml_ordinal(device));
  error = cudaMemGetInfo(&available, &total);
  cudaSetDevice(current);
  memory->total = total, memory->free = available, memory->used = total - available;
  return error == cudaSuccess ? NVML_SUCCESS : NVML_ERROR_UNKNOWN;
}

static inline nvmlReturn_t nvmlSystemGetCudaDriverVersion(int *version) {
  return version ? (*version = CUDART_VERSION, NVML_SUCCESS) : NVML_ERROR_INVALID_ARGUMENT;
}

#define __CUTOCL_NVML_LACKS(name, ...)                                                             \
  static inline nvmlReturn_t name(__VA_ARGS__) { return NVML_ERROR_NOT_SUPPORTED; }

__CUTOCL_NVML_LACKS(nvmlSystemGetDriverVersion, char *version, unsigned length)
__CUTOCL_NVML_LACKS(nvmlSystemGetNVMLVersion, char *version, unsigned length)
__CUTOCL_NVML_LACKS(nvmlDeviceGetHandleByUUID, const char *id, nvmlDevice_t *device)
__CUTOCL_NVML_LACKS(nvmlDeviceGetUUID, nvmlDevice_t device, char *id, unsigned length)
__CUTOCL_NVML_LACKS(nvmlDeviceGetSerial, nvmlDevice_t device, char *serial, unsigned length)
__CUTOCL_NVML_LACKS(nvmlDeviceGetComputeMode, nvmlDevice_t device, nvmlComputeMode_t *mode)
__CUTOCL_NVML_LACKS(nvmlDeviceGetPersistenceMode, nvmlDevice_t device, nvmlEnableState_t *mode)
__CUTOCL_NVML_LACKS(nvmlDeviceGetPerformanceState, nvmlDevice_t device, nvmlPstates_t *state)
__CUTOCL_NVML_LACKS(nvmlDeviceGetCurrentClocksThrottleReasons, nvmlDevice_t device,
                    unsigned long long *reasons)
__CUTOCL_NVML_LACKS(nvmlDeviceGetTemperature, nvmlDevice_t device, nvmlTemperatureSensors_t sensor,
                    unsigned *degrees)
__CUTOCL_NVML_LACKS(nvmlDeviceGetTemperatureThreshold, nvmlDevice_t device,
                    nvmlTemperatureThresholds_t which, unsigned *degrees)
__CUTOCL_NVML_LACKS(nvmlDeviceGetFanSpeed, nvmlDevice_t device, unsigned *percent)
__CUTOCL_NVML_LACKS(nvmlDeviceGetPowerUsage, nvmlDevice_t device, unsigned *milliwatts)
__CUTOCL_NVML_LACKS(nvmlDeviceGetPowerManagementLimit, nvmlDevice_t device, unsigned *milliwatts)
__CUTOCL_NVML_LACKS(nvmlDeviceGetEnforcedPowerLimit, nvmlDevice_t device, unsigned *milliwatts)
__CUTOCL_NVML_LACKS(nvmlDeviceGetTotalEnergyConsumption, nvmlDevice_t device,
                    unsigned long long *millijoules)
__CUTOCL_NVML_LACKS(nvmlDeviceGetUtilizationRates, nvmlDevice_t device, nvmlUtilization_t *rates)
__CUTOCL_NVML_LACKS(nvmlDeviceGetSamples, nvmlDevice_t device, nvmlSamplingType_t type,
                    unsigned long long since, nvmlValueType_t *value_type, unsigned *count,
                    nvmlSample_t *samples)

#define nvmlInit_v2 nvmlInit
#define nvmlDeviceGetCount_v2 nvmlDeviceGetCount
#define nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex
#define nvmlDeviceGetHandleByPciBusId_v2 nvmlDeviceGetHandleByPciBusId
#define nvmlDeviceGetPciInfo_v3 nvmlDeviceGetPciInfo
#define nvmlSystemGetCudaDriverVersion_v2 nvmlSystemGetCudaDriverVersion
