// Remembers each argument's last value, and forgets them when they may be stale.
#include "launch/arguments.h"

#include "program/dispatch.h"
#include "program/pack.h"

#include <algorithm>

namespace cutocl::runtime {
namespace {

using module::Argument;
using module::ArgumentKind;

/// Sets a kernel's argument unless it already has that value.
void set_value(BuiltKernel &built, cl_uint index, const void *bytes, size_t size) {
  BuiltKernel::Argument &last = built.arguments[index];
  const std::uint64_t bits = bits_of(bytes, size);
  const std::string_view all(static_cast<const char *>(bytes), size);
  if (last.bits == bits && (size <= sizeof bits || last.large_value == all))
    return;
  CUTOCL_CALL(clSetKernelArg, built.handle, index, size, bytes);
  last.bits = bits;
  if (size > sizeof bits)
    last.large_value = all;
}

void set_local(BuiltKernel &built, cl_uint index, size_t size) {
  if (built.arguments[index].bits == size)
    return;
  CUTOCL_CALL(clSetKernelArg, built.handle, index, size, nullptr);
  built.arguments[index].bits = size;
}

void set_memory(BuiltKernel &built, cl_uint index, const Binding &binding) {
  const auto identity =
      reinterpret_cast<std::uintptr_t>(binding.address ? binding.address : binding.buffer);
  if (built.arguments[index].bits == identity && !binding.is_transient)
    return;
  if (binding.address)
    CUTOCL_CALL(clSetKernelArgSVMPointer, built.handle, index, binding.address);
  else
    CUTOCL_CALL(clSetKernelArg, built.handle, index, sizeof(cl_mem),
                static_cast<const void *>(&binding.buffer));
  built.arguments[index].bits = identity;
}

/// A freed buffer's handle may come back as another's, and new SVM must be made known.
void refresh(BuiltKernel &built, const Kernel &kernel, const DeviceContext &context,
             const Allocator &allocator) {
  // With room for offsets.
  built.arguments.assign(2 * kernel.description.arguments.size() +
                             kernel.description.textures.size() + kDerivedArguments + 1,
                         {});
  if (kernel.reaches_any_memory())
    allocator.expose_blocks(context, built.handle);
  built.block_epoch = allocator.block_epoch();
}

/// Once an argument has been an SVM address, NVIDIA takes no buffer or null for it. A new kernel
/// object from the same program does.
void renew_if_an_address_ends(BuiltKernel &built, const Kernel &kernel,
                              const std::vector<Binding> &bindings) {
  bool is_needed = false;
  built.is_address.resize(bindings.size());
  for (size_t i = 0; i < bindings.size(); ++i)
    is_needed |= built.is_address[i] && !bindings[i].address;
  if (is_needed) {
    built.handle = ClKernel(
        CUTOCL_MAKE(clCreateKernel, program_of(built.handle), kernel.description.name.c_str()));
    built.block_epoch = 0;
  }
  for (size_t i = 0; i < bindings.size(); ++i)
    built.is_address[i] = bindings[i].address != nullptr;
}

void set_binding(BuiltKernel &built, cl_uint index, const Argument &argument, const Device &device,
                 const Preparation &prepared, const Binding &binding) {
  const Geometry &geometry = prepared.form->geometry;
  if ((argument.kind == ArgumentKind::DynamicShared ||
       argument.kind == ArgumentKind::WarpScratch) &&
      !geometry.is_spilled)
    set_local(built, index, argument_bytes(argument, geometry, device, prepared.shape));
  else
    set_memory(built, index, binding);
}

void set_images(BuiltKernel &built, cl_uint index, const Preparation &prepared) {
  for (cl_mem image : std::span(prepared.images).first(prepared.form->geometry.images))
    CUTOCL_CALL(clSetKernelArg, built.handle, index++, image ? sizeof(cl_mem) : sizeof(cl_int),
                static_cast<const void *>(&image));
}

void set_constants(BuiltKernel &built, cl_uint index, const Preparation &prepared) {
  for (const Binding &binding : prepared.bindings)
    if (binding.contents && built.has_constant_values)
      set_value(built, index++, binding.contents->data(), binding.contents->size());
}

void set_each(BuiltKernel &built, const module::Kernel &kernel, const Device &device,
              const Preparation &prepared, void *const *values) {
  for (cl_uint i = 0; i < kernel.arguments.size(); ++i)
    if (const Argument &argument = kernel.arguments[i]; argument.kind == ArgumentKind::Value)
      set_value(built, i, values[argument.parameter], kernel.parameters[argument.parameter].size);
  cl_uint next = first_offset(kernel, prepared.form->geometry);
  for (const Binding &binding : prepared.bindings) {
    const Argument &argument = kernel.arguments[binding.position];
    set_binding(built, static_cast<cl_uint>(binding.position), argument, device, prepared, binding);
    if (prepared.has_offsets && argument.kind == ArgumentKind::Pointer)
      set_value(built, next++, &binding.offset, sizeof binding.offset);
  }
  set_images(built, static_cast<cl_uint>(kernel.arguments.size()), prepared);
  set_constants(built, next, prepared);
}

void set_packed(BuiltKernel &built, const module::Kernel &kernel, const Device &device,
                const Preparation &prepared, void *const *values) {
  if (built.pack.empty()) {
    built.pack_layout = pack_layout(kernel);
    built.pack.resize(built.pack_layout.back());
  }
  const auto put = [&](size_t position, const void *bytes, size_t size) {
    std::memcpy(&built.pack[built.pack_layout[position]], bytes, size);
  };
  for (size_t i = 0; i < kernel.arguments.size(); ++i)
    if (const Argument &argument = kernel.arguments[i]; argument.kind == ArgumentKind::Value)
      put(i, values[argument.parameter], kernel.parameters[argument.parameter].size);
  cl_uint next = 1;
  for (const Binding &binding : prepared.bindings) {
    const Argument &argument = kernel.arguments[binding.position];
    if (const cl_ulong address = binding.buffer_address + binding.place; goes_in_pack(argument))
      put(binding.position, &address, sizeof address);
    else
      set_binding(built, next++, argument, device, prepared, binding);
  }
  set_value(built, 0, built.pack.data(), built.pack.size());
  set_images(built, next, prepared);
  set_constants(built, next + static_cast<cl_uint>(prepared.form->geometry.images), prepared);
}

}  // namespace

void set_arguments(BuiltKernel &built, const Kernel &kernel, const DeviceContext &context,
                   const Allocator &allocator, const Preparation &prepared, void *const *values) {
  if (!context.device.is_cpu() && (prepared.has_addresses || !built.is_address.empty()))
    renew_if_an_address_ends(built, kernel, prepared.bindings);
  if (built.block_epoch != allocator.block_epoch())
    refresh(built, kernel, context, allocator);
  (built.is_packed ? set_packed : set_each)(built, kernel.description, context.device, prepared,
                                            values);
}

}  // namespace cutocl::runtime
