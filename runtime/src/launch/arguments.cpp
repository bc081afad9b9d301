// Remembers each argument's last value, and forgets them when they may be stale.
#include "launch/arguments.h"

#include "program/dispatch.h"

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

void set_each(BuiltKernel &built, const module::Kernel &kernel, const Device &device,
              const Preparation &prepared, void *const *values) {
  const Geometry &geometry = prepared.form->geometry;
  cl_uint next = 0;
  for (const Argument &argument : kernel.arguments) {
    if (argument.kind == ArgumentKind::Value)
      set_value(built, next, values[argument.parameter],
                kernel.parameters[argument.parameter].size);
    ++next;
  }
  cl_uint offset_index = first_offset(kernel, geometry);
  for (const Binding &binding : prepared.bindings) {
    const auto index = static_cast<cl_uint>(binding.position);
    const Argument &argument = kernel.arguments[index];
    if ((argument.kind == ArgumentKind::DynamicShared ||
         argument.kind == ArgumentKind::WarpScratch) &&
        !geometry.is_spilled)
      set_local(built, index, argument_bytes(argument, geometry, device, prepared.shape));
    else if (argument.kind == ArgumentKind::Pointer && built.has_integer_pointers)
      set_value(built, index, &binding.buffer_address, sizeof binding.buffer_address);
    else
      set_memory(built, index, binding);
    if (prepared.has_offsets && argument.kind == ArgumentKind::Pointer)
      set_value(built, offset_index++, &binding.offset, sizeof binding.offset);
  }
  for (const Binding &binding : prepared.bindings)
    if (binding.contents && built.has_constant_values)
      set_value(built, offset_index++, binding.contents->data(), binding.contents->size());
  for (cl_mem image : std::span(prepared.images).first(geometry.images))
    CUTOCL_CALL(clSetKernelArg, built.handle, next++, image ? sizeof(cl_mem) : sizeof(cl_int),
                static_cast<const void *>(&image));
}

}  // namespace

void set_arguments(BuiltKernel &built, const Kernel &kernel, const DeviceContext &context,
                   const Allocator &allocator, const Preparation &prepared, void *const *values) {
  if (!context.device.is_cpu() && (prepared.has_addresses || !built.is_address.empty()))
    renew_if_an_address_ends(built, kernel, prepared.bindings);
  if (built.block_epoch != allocator.block_epoch())
    refresh(built, kernel, context, allocator);
  set_each(built, kernel.description, context.device, prepared, values);
}

}  // namespace cutocl::runtime
