// CUDA's hints for managed memory. That moves when a kernel needs it, so they are only kept to be
// read back, for a whole allocation.
#include <cuda_runtime_api.h>

#include <span>

#include "state/capture.h"
#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

Advice &advice_for(const void *pointer) {
  Allocation &allocation = deref(runtime().memory.find(pointer));
  require(allocation.kind == MemoryKind::Managed);
  return allocation.advice;
}

void check_hinted_stream(cudaStream_t stream) {
  if (Stream &found = find_uncaptured(stream); found.number == 0)
    found.forbid_blocking_captures();
}

int device_at(const cudaMemLocation &location) {
  if (location.type == cudaMemLocationTypeInvalid)
    return cudaInvalidDeviceId;
  return location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
}

int range_attribute(const Advice &advice, cudaMemRangeAttribute attribute) {
  switch (attribute) {
  case cudaMemRangeAttributeReadMostly:
    return advice.is_read_mostly;
  case cudaMemRangeAttributePreferredLocation:
    return device_at(advice.preferred);
  case cudaMemRangeAttributePreferredLocationType:
    return advice.preferred.type;
  case cudaMemRangeAttributePreferredLocationId:
    return advice.preferred.id;
  case cudaMemRangeAttributeLastPrefetchLocation:
    return device_at(advice.prefetched);
  case cudaMemRangeAttributeLastPrefetchLocationType:
    return advice.prefetched.type;
  case cudaMemRangeAttributeLastPrefetchLocationId:
    return advice.prefetched.id;
  default:
    fail(cudaErrorInvalidValue);
  }
}

void read_advice(const Advice &advice, cudaMemRangeAttribute attribute, void *data, size_t size) {
  require(data && size > 0 && size % sizeof(int) == 0);
  const std::span answers(static_cast<int *>(data), size / sizeof(int));
  if (attribute != cudaMemRangeAttributeAccessedBy) {
    require(answers.size() == 1);
    answers[0] = range_attribute(advice, attribute);
    return;
  }
  auto accessor = advice.accessors.begin();
  for (int &answer : answers)
    answer = accessor == advice.accessors.end() ? cudaInvalidDeviceId : *accessor++;
}

}  // namespace

cudaError_t cudaMemAdvise(const void *devPtr, size_t, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return api([&] {
    Advice &kept = advice_for(devPtr);
    if (advice == cudaMemAdviseSetReadMostly || advice == cudaMemAdviseUnsetReadMostly)
      kept.is_read_mostly = advice == cudaMemAdviseSetReadMostly;
    else if (advice == cudaMemAdviseSetPreferredLocation)
      kept.preferred = location;
    else if (advice == cudaMemAdviseUnsetPreferredLocation)
      kept.preferred = {};
    else if (advice == cudaMemAdviseSetAccessedBy)
      kept.accessors.insert(device_at(location));
    else if (advice == cudaMemAdviseUnsetAccessedBy)
      kept.accessors.erase(device_at(location));
    else
      fail(cudaErrorInvalidValue);
  });
}

cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t, cudaMemLocation location, unsigned,
                                 cudaStream_t stream) {
  return api([&] {
    check_hinted_stream(stream);
    advice_for(devPtr).prefetched = location;
  });
}

cudaError_t cudaMemPrefetchBatchAsync(void **devPtrs, size_t *sizes, size_t count,
                                      cudaMemLocation *locations, size_t *starts,
                                      size_t locationCount, unsigned long long flags,
                                      cudaStream_t stream) {
  return api([&] {
    check_hinted_stream(stream);
    require(devPtrs && sizes && locations && starts && locationCount > 0 &&
            locationCount <= count && starts[0] == 0 && flags == 0);
    for (size_t i = 0, which = 0; i < count; ++i) {
      which += which + 1 < locationCount && starts[which + 1] == i;
      advice_for(devPtrs[i]).prefetched = locations[which];
    }
  });
}

cudaError_t cudaMemDiscardAndPrefetchBatchAsync(void **devPtrs, size_t *sizes, size_t count,
                                                cudaMemLocation *locations, size_t *starts,
                                                size_t locationCount, unsigned long long flags,
                                                cudaStream_t stream) {
  return cudaMemPrefetchBatchAsync(devPtrs, sizes, count, locations, starts, locationCount, flags,
                                   stream);
}

cudaError_t cudaMemDiscardBatchAsync(void **devPtrs, size_t *sizes, size_t count,
                                     unsigned long long flags, cudaStream_t stream) {
  return api([&] {
    check_hinted_stream(stream);
    require(devPtrs && sizes && count > 0 && flags == 0);
    for (const void *pointer : std::span(devPtrs, count))
      advice_for(pointer);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *devPtr, size_t, unsigned) {
  return api([&] {
    check_hinted_stream(stream);
    advice_for(devPtr);
  });
}

cudaError_t cudaMemRangeGetAttributes(void **data, size_t *sizes, cudaMemRangeAttribute *attributes,
                                      size_t attributeCount, const void *devPtr, size_t) {
  return api([&] {
    require(data && sizes && attributes);
    for (size_t i = 0; i < attributeCount; ++i)
      read_advice(advice_for(devPtr), attributes[i], data[i], sizes[i]);
  });
}

cudaError_t cudaMemRangeGetAttribute(void *data, size_t size, cudaMemRangeAttribute attribute,
                                     const void *devPtr, size_t count) {
  return cudaMemRangeGetAttributes(&data, &size, &attribute, 1, devPtr, count);
}
