// Remembers each argument's last value, and forgets them when they may be stale.
#include "launch/arguments.h"

#include "program/dispatch.h"
#include "program/pack.h"

#include <algorithm>

namespace cutocl::runtime {
namespace {

using module::Argument;
using module::ArgumentKind;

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

void renew_if_an_address_ends(BuiltKernel &built, const Kernel &kernel,
                              const std::vector<Binding> &bindings) {
  built.is_address.resize(bindings.size());
  if (needs_new_handle(built, bindings)) {
    built.handle = ClKernel(
        CUTOCL_MAKE(clCreateKernel, program_of(built.handle), kernel.description.name.c_str()));
    built.block_epoch = 0;
  }
  for (size_t i = 0; i < bindings.size(); ++i)
    built.is_address[i] = bindings[i].address != nullptr;
}

/// Sets those of one launch's arguments that the kernel does not have already.
class Changes {
public:
  Changes(BuiltKernel &built, const module::Kernel &kernel, const Device &device,
          const Preparation &prepared, Errand *errand)
      : built_(built), kernel_(kernel), device_(device), prepared_(prepared),
        geometry_(prepared.form->geometry), set_{built.handle, errand} {}

  void set_each(void *const *values) {
    for (cl_uint i = 0; i < kernel_.arguments.size(); ++i)
      if (const Argument &argument = kernel_.arguments[i]; argument.kind == ArgumentKind::Value)
        set_value(i, values[argument.parameter], kernel_.parameters[argument.parameter].size);
    cl_uint next = first_offset(kernel_, geometry_);
    for (const Binding &binding : prepared_.bindings) {
      set_binding(static_cast<cl_uint>(binding.position), binding);
      if (prepared_.has_offsets &&
          kernel_.arguments[binding.position].kind == ArgumentKind::Pointer)
        set_value(next++, &binding.offset, sizeof binding.offset);
    }
    set_images(static_cast<cl_uint>(kernel_.arguments.size()));
    set_constants(next);
  }

  void set_packed(void *const *values) {
    if (built_.pack.empty()) {
      built_.pack_layout = pack_layout(kernel_);
      built_.pack.resize(built_.pack_layout.back());
    }
    const auto put = [&](size_t position, const void *bytes, size_t size) {
      std::memcpy(&built_.pack[built_.pack_layout[position]], bytes, size);
    };
    for (size_t i = 0; i < kernel_.arguments.size(); ++i)
      if (const Argument &argument = kernel_.arguments[i]; argument.kind == ArgumentKind::Value)
        put(i, values[argument.parameter], kernel_.parameters[argument.parameter].size);
    cl_uint next = 1;
    for (const Binding &binding : prepared_.bindings) {
      const cl_ulong address = binding.buffer_address + binding.place;
      if (goes_in_pack(kernel_.arguments[binding.position]))
        put(binding.position, &address, sizeof address);
      else
        set_binding(next++, binding);
    }
    set_value(0, built_.pack.data(), built_.pack.size());
    set_images(next);
    set_constants(next + static_cast<cl_uint>(geometry_.images));
  }

private:
  void set_value(cl_uint index, const void *bytes, size_t size) {
    BuiltKernel::Argument &last = built_.arguments[index];
    const std::uint64_t bits = bits_of(bytes, size);
    const std::string_view all(static_cast<const char *>(bytes), size);
    if (last.bits == bits && (size <= sizeof bits || last.large_value == all))
      return;
    set_(index, size, bytes);
    last.bits = bits;
    if (size > sizeof bits)
      last.large_value = all;
  }

  void set_local(cl_uint index, size_t size) {
    if (built_.arguments[index].bits == size)
      return;
    set_(index, size, nullptr);
    built_.arguments[index].bits = size;
  }

  void set_memory(cl_uint index, const Binding &binding) {
    const auto identity =
        reinterpret_cast<std::uintptr_t>(binding.address ? binding.address : binding.buffer);
    if (built_.arguments[index].bits == identity && !binding.is_transient)
      return;
    if (binding.address)
      set_.set_address(index, binding.address);
    else
      set_(index, binding.buffer);
    built_.arguments[index].bits = identity;
  }

  void set_binding(cl_uint index, const Binding &binding) {
    const Argument &argument = kernel_.arguments[binding.position];
    if ((argument.kind == ArgumentKind::DynamicShared ||
         argument.kind == ArgumentKind::WarpScratch) &&
        !geometry_.is_spilled)
      set_local(index, argument_bytes(argument, geometry_, device_, prepared_.shape));
    else
      set_memory(index, binding);
  }

  void set_images(cl_uint index) {
    for (cl_mem image : std::span(prepared_.images).first(geometry_.images))
      set_(index++, image ? sizeof(cl_mem) : sizeof(cl_int), static_cast<const void *>(&image));
  }

  void set_constants(cl_uint index) {
    for (const Binding &binding : prepared_.bindings)
      if (binding.contents && built_.has_constant_values)
        set_value(index++, binding.contents->data(), binding.contents->size());
  }

  BuiltKernel &built_;
  const module::Kernel &kernel_;
  const Device &device_;
  const Preparation &prepared_;
  const Geometry &geometry_;
  const ArgumentSetter set_;
};

}  // namespace

bool needs_new_handle(const BuiltKernel &built, const std::vector<Binding> &bindings) {
  for (size_t i = 0; i < built.is_address.size(); ++i)
    if (built.is_address[i] && !bindings[i].address)
      return true;
  return false;
}

void set_arguments(BuiltKernel &built, const Kernel &kernel, const DeviceContext &context,
                   const Allocator &allocator, const Preparation &prepared, void *const *values,
                   Errand *errand) {
  if (!context.device.is_cpu() && !built.is_packed &&
      (prepared.has_addresses || !built.is_address.empty()))
    renew_if_an_address_ends(built, kernel, prepared.bindings);
  if (built.block_epoch != allocator.block_epoch())
    refresh(built, kernel, context, allocator);
  Changes changes(built, kernel.description, context.device, prepared, errand);
  built.is_packed ? changes.set_packed(values) : changes.set_each(values);
}

}  // namespace cutocl::runtime
