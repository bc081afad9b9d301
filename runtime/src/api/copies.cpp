// CUDA's calls that copy and fill linear memory, pitched memory and symbols.
#include "api/copies.h"

#include <cuda_runtime_api.h>

#include "state/capture.h"
#include "state/runtime.h"

namespace cutocl::runtime {
namespace {

void run_transfer(Stream &stream, const Copy &copy, bool is_synchronous = false) {
  Context &context = context_of(stream);
  if (!context.small_transfers.launch(stream, copy) &&
      enqueue(runtime().memory, context.heap, stream, copy, is_synchronous))
    is_synchronous ? context.settle() : context.collect();
}

void run_transfer(Stream &stream, const Fill &fill, bool is_synchronous = false) {
  if (context_of(stream).small_transfers.launch(stream, fill))
    return;
  if (Stream *finished =
          enqueue(runtime().memory, context_of(stream).heap, stream, fill, is_synchronous))
    context_of(*finished).collect();
}

/// `kind` is a copy's direction; a fill has none.
template <class Transfer, class... Kind>
void submit_transfer(const Transfer &transfer, AsyncStream handle, Kind... kind) {
  validate(runtime().memory, transfer, kind...);
  Stream &stream = handle ? find_stream(*handle) : find_uncaptured(nullptr);
  const auto [width, height, depth] = transfer.extent;
  if (!stream.capturing.capture)
    run_transfer(stream, transfer, !handle);
  else if (width > 0 && height > 0 && depth > 0)
    capture(stream, to_node(transfer, kind...));
}

bool is_linear(const cudaExtent &extent) { return extent.height <= 1 && extent.depth <= 1; }

void fill_bytes(const Strided &to, int value, cudaExtent extent, AsyncStream stream) {
  submit_fill({to, extent, static_cast<unsigned char>(value)}, stream);
}

Strided box_in(const cudaPitchedPtr &memory, cudaPos position = {}) {
  const size_t slice_pitch = memory.pitch * memory.ysize;
  return strided(static_cast<char *>(memory.ptr) + position.z * slice_pitch +
                     position.y * memory.pitch + position.x,
                 memory.pitch, slice_pitch);
}

Copy pitched_copy(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                  size_t height) {
  require(width <= to_pitch && width <= from_pitch, cudaErrorInvalidPitchValue);
  return {strided(to, to_pitch), strided(from, from_pitch), {width, height, 1}};
}

cudaPitchedPtr as_pitched(const Strided &box, const cudaExtent &extent) {
  const size_t pitch = std::max(box.row_pitch, extent.width);
  return {box.start, pitch, extent.width,
          box.slice_pitch != 0 ? box.slice_pitch / pitch : extent.height};
}

Variable &find_symbol(const void *symbol) {
  Variable *variable = runtime().modules.find_shadow(symbol);
  require(variable != nullptr, cudaErrorInvalidSymbol);
  return *variable;
}

Allocation &symbol_memory(const void *symbol) {
  Variable &variable = find_symbol(symbol);
  return current_context().variables.memory_of(variable);
}

void copy_to_symbol(const void *symbol, const void *from, size_t count, size_t offset,
                    cudaMemcpyKind kind, AsyncStream stream) {
  char *to = symbol_range(symbol, offset, count, kind, cudaMemcpyHostToDevice);
  submit_copy(linear_copy(to, from, count), kind, stream);
}

void copy_from_symbol(void *to, const void *symbol, size_t count, size_t offset,
                      cudaMemcpyKind kind, AsyncStream stream) {
  char *from = symbol_range(symbol, offset, count, kind, cudaMemcpyDeviceToHost);
  submit_copy(linear_copy(to, from, count), kind, stream);
}

void copy_peer(const Copy &copy, int to_device, int from_device, AsyncStream stream) {
  for (const int device : {to_device, from_device}) {
    Context &context = runtime().context(device);
    if (!stream)
      context.synchronize();
  }
  submit_copy(copy, cudaMemcpyDeviceToDevice, stream);
}

void copy_peer(const cudaMemcpy3DPeerParms &p, AsyncStream stream) {
  copy_peer(to_copy({p.srcArray, p.srcPos, p.srcPtr, p.dstArray, p.dstPos, p.dstPtr, p.extent}),
            p.dstDevice, p.srcDevice, stream);
}

/// `texel_bytes` is what the batch's widths count.
Strided batch_operand(const cudaMemcpy3DOperand &operand, cudaExtent extent, size_t texel_bytes) {
  if (operand.type == cudaMemcpyOperandTypeArray) {
    const auto [x, y, z] = operand.op.array.offset;
    return box_in(find_array(operand.op.array.array), {x * texel_bytes, y, z}, extent);
  }
  require(operand.type == cudaMemcpyOperandTypePointer);
  const auto &[start, row_length, rows, hint] = operand.op.ptr;
  const size_t pitch = row_length ? row_length * texel_bytes : extent.width;
  return strided(start, pitch, pitch * (rows ? rows : extent.height));
}

Copy batch_copy(const cudaMemcpy3DBatchOp &copy) {
  size_t texel_bytes = 1;
  for (const cudaMemcpy3DOperand *operand : {&copy.src, &copy.dst})
    if (operand->type == cudaMemcpyOperandTypeArray)
      texel_bytes = find_array(operand->op.array.array).texel_bytes();
  const cudaExtent extent = {copy.extent.width * texel_bytes, copy.extent.height,
                             copy.extent.depth};
  return {batch_operand(copy.dst, extent, texel_bytes),
          batch_operand(copy.src, extent, texel_bytes), extent};
}

/// Whether the source may be gone once the call returns.
bool is_fleeting(cudaMemcpySrcAccessOrder order) {
  require(order >= cudaMemcpySrcAccessOrderStream && order <= cudaMemcpySrcAccessOrderAny);
  return order == cudaMemcpySrcAccessOrderDuringApiCall;
}

}  // namespace

void submit_copy(const Copy &copy, cudaMemcpyKind kind, AsyncStream stream) {
  current_context();  // a failure to start comes before any complaint about the pointers
  submit_transfer(copy, stream, kind);
}

void submit_fill(const Fill &fill, AsyncStream stream) { submit_transfer(fill, stream); }

// As in CUDA, an update may change little of a copy or fill in more than one dimension.

char *symbol_range(const void *symbol, size_t offset, size_t count, cudaMemcpyKind kind,
                   cudaMemcpyKind natural) {
  const Allocation &memory = symbol_memory(symbol);
  require(offset <= memory.size && count <= memory.size - offset);
  require(kind == natural || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
          cudaErrorInvalidMemcpyDirection);
  return memory.address + offset;
}

void CopyWork::operator()(Stream &stream) const { run_transfer(stream, copy); }

void FillWork::operator()(Stream &stream) const { run_transfer(stream, fill); }

Node to_node(const Copy &copy, cudaMemcpyKind kind) {
  Node node = {cudaGraphNodeTypeMemcpy, CopyWork{copy, kind}, {kind}};
  const auto &[to, from, extent] = copy;
  if (!is_linear(extent))
    for (const Strided &box : {to, from})
      node.fixed.insert(node.fixed.end(),
                        {reinterpret_cast<size_t>(box.start), box.row_pitch, box.slice_pitch,
                         extent.width, extent.height, extent.depth});
  return node;
}

Node to_node(const Fill &fill) {
  Node node = {cudaGraphNodeTypeMemset, FillWork{fill}};
  if (!is_linear(fill.extent))
    node.fixed = {fill.extent.width, fill.extent.height, fill.to.row_pitch, fill.value_size};
  return node;
}

cudaMemcpy3DParms to_parameters(const Copy &copy, cudaMemcpyKind kind) {
  return {.srcPtr = as_pitched(copy.from, copy.extent),
          .dstPtr = as_pitched(copy.to, copy.extent),
          .extent = copy.extent,
          .kind = kind};
}

Copy to_copy(const cudaMemcpy3DParms &parameters) {
  // If an array takes part, the width and the array's x count its texels and not bytes.
  cudaExtent extent = parameters.extent;
  if (const cudaArray_const_t array =
          parameters.srcArray ? parameters.srcArray : parameters.dstArray)
    extent.width *= find_array(array).texel_bytes();
  const auto end = [&](cudaArray_t handle, const cudaPitchedPtr &memory, cudaPos position) {
    require(!handle != !memory.ptr);
    if (!handle)
      return box_in(memory, position);
    const Array &array = find_array(handle);
    return box_in(array, {position.x * array.texel_bytes(), position.y, position.z}, extent);
  };
  return {end(parameters.dstArray, parameters.dstPtr, parameters.dstPos),
          end(parameters.srcArray, parameters.srcPtr, parameters.srcPos), extent};
}

}  // namespace cutocl::runtime

using namespace cutocl::runtime;

cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, cudaMemcpyKind kind) {
  return api([&] { submit_copy(linear_copy(dst, src, count), kind, {}); });
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return api([&] { submit_copy(linear_copy(dst, src, count), kind, stream); });
}

cudaError_t cudaMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice, size_t count) {
  return api([&] { copy_peer(linear_copy(dst, src, count), dstDevice, srcDevice, {}); });
}

cudaError_t cudaMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice,
                                size_t count, cudaStream_t stream) {
  return api([&] { copy_peer(linear_copy(dst, src, count), dstDevice, srcDevice, stream); });
}

cudaError_t cudaMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  return api([&] { submit_copy(pitched_copy(dst, dpitch, src, spitch, width, height), kind, {}); });
}

cudaError_t cudaMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return api(
      [&] { submit_copy(pitched_copy(dst, dpitch, src, spitch, width, height), kind, stream); });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *p) {
  return api([&] {
    const Copy copy = to_copy(deref(p));
    submit_copy(copy, p->kind, {});
  });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *p, cudaStream_t stream) {
  return api([&] {
    const Copy copy = to_copy(deref(p));
    submit_copy(copy, p->kind, stream);
  });
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms *p) {
  return api([&] { copy_peer(deref(p), {}); });
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms *p, cudaStream_t stream) {
  return api([&] { copy_peer(deref(p), stream); });
}

cudaError_t cudaMemcpyBatchAsync(void *const *dsts, const void *const *srcs, const size_t *sizes,
                                 size_t count, cudaMemcpyAttributes *attrs, size_t *starts,
                                 size_t attrCount, cudaStream_t stream) {
  return api([&] {
    require(dsts && srcs && sizes && attrs && starts && attrCount > 0 && attrCount <= count);
    bool must_wait = false;
    for (size_t i = 0; i < attrCount; ++i)
      must_wait |= is_fleeting(attrs[i].srcAccessOrder);
    for (size_t i = 0; i < count; ++i)
      submit_copy(linear_copy(dsts[i], srcs[i], sizes[i]), cudaMemcpyDefault, stream);
    if (must_wait)
      find_uncaptured(stream).finish();
  });
}

cudaError_t cudaMemcpy3DBatchAsync(size_t count, cudaMemcpy3DBatchOp *copies,
                                   unsigned long long flags, cudaStream_t stream) {
  return api([&] {
    require(copies && count > 0 && flags == 0);
    bool must_wait = false;
    for (size_t i = 0; i < count; ++i) {
      must_wait |= is_fleeting(copies[i].srcAccessOrder);
      submit_copy(batch_copy(copies[i]), cudaMemcpyDefault, stream);
    }
    if (must_wait)
      find_uncaptured(stream).finish();
  });
}

cudaError_t cudaMemset(void *devPtr, int value, size_t count) {
  return api([&] { fill_bytes(strided(devPtr), value, {count, 1, 1}, {}); });
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream) {
  return api([&] { fill_bytes(strided(devPtr), value, {count, 1, 1}, stream); });
}

cudaError_t cudaMemset2D(void *devPtr, size_t pitch, int value, size_t width, size_t height) {
  return api([&] { fill_bytes(strided(devPtr, pitch), value, {width, height, 1}, {}); });
}

cudaError_t cudaMemset2DAsync(void *devPtr, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return api([&] { fill_bytes(strided(devPtr, pitch), value, {width, height, 1}, stream); });
}

cudaError_t cudaMemset3D(cudaPitchedPtr devPtr, int value, cudaExtent extent) {
  return api([&] { fill_bytes(box_in(devPtr), value, extent, {}); });
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr devPtr, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return api([&] { fill_bytes(box_in(devPtr), value, extent, stream); });
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *src, size_t count, size_t offset,
                               cudaMemcpyKind kind) {
  return api([&] { copy_to_symbol(symbol, src, count, offset, kind, {}); });
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t count,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return api([&] { copy_to_symbol(symbol, src, count, offset, kind, stream); });
}

cudaError_t cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t count, size_t offset,
                                 cudaMemcpyKind kind) {
  return api([&] { copy_from_symbol(dst, symbol, count, offset, kind, {}); });
}

cudaError_t cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t count, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return api([&] { copy_from_symbol(dst, symbol, count, offset, kind, stream); });
}

cudaError_t cudaGetSymbolAddress(void **devPtr, const void *symbol) {
  return api([&] {
    Variable &variable = find_symbol(symbol);
    deref(devPtr) = current_context().variables.memory_of(variable).address;
  });
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
  return api([&] { deref(size) = symbol_memory(symbol).size; });
}
