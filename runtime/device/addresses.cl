// Gives a pointer the value as an integer that it has in CUDA; see docs/pointers.md.

// These drivers repeat the 48th bit of an address in all above it, and give private and constant
// memory such addresses too.
#if defined(CUTOCL_MESA) || defined(CUTOCL_INTEL_GPU)
#define CUTOCL_SIGNED_ADDRESSES
#endif

// The top four bits, which name the space of a generic pointer.
#ifdef CUTOCL_SIGNED_ADDRESSES
#define cutocl_tag_of(address) (((address) >> 60) % 15)
#define cutocl_free_top_bits(address) ((address) << 4 >> 4)
#define cutocl_restore_top_bits(address) ((ulong)((long)((address) << 4) >> 4))
#else
#define cutocl_tag_of(address) ((address) >> 60)
#define cutocl_free_top_bits(address) (address)
#define cutocl_restore_top_bits(address) (address)
#endif

// These bits of an address name its window: 0x09 for private memory, 0x0b for local and 0x0c for
// constant. Neither a system nor cutocl's runtime puts global memory there.
#define CUTOCL_WINDOW 0xff0000000000UL

// The number of the address's window, counted from 0x08, or 0 for a global address.
static ulong cutocl_window_of(ulong address) {
  return (address >> 43 & 31) == 1 ? address >> 40 & 7 : 0;
}

static ulong cutocl_enter_window(ulong address, ulong window) {
#ifdef CUTOCL_SIGNED_ADDRESSES
  address &= 0xffffffffffffUL;
#endif
  return (address & ~CUTOCL_WINDOW) | window;
}

// Gets back the bits that the window replaced from `neighbour`, any address in the same space.
static ulong cutocl_leave_window(ulong address, ulong neighbour) {
  // Otherwise NVIDIA's compiler takes the result for a part of the neighbour, and drops stores.
  volatile ulong hidden = neighbour;
  ulong start = hidden, nearest = start + ((long)((address - start) << 24) >> 24);
#ifdef CUTOCL_SIGNED_ADDRESSES
  return address == 0 ? 0 : nearest;
#else
  return address == 0 ? 0 : (address & ~CUTOCL_WINDOW) | (nearest & CUTOCL_WINDOW);
#endif
}

static ulong cutocl_private_neighbour(void) {
  char here;
  return (ulong)&here;
}

#define cutocl_constant_neighbour() ((ulong)"")

static ulong cutocl_replace_within(ulong address, ulong start, ulong size, ulong replacement) {
  return address - start < size ? replacement : address;
}

// An address within its own space.
#define cutocl_own_address(p) ((ulong)(p))

// An address in shared memory as the 32 bits in which programs keep it.
#ifdef CUTOCL_NUMBERED_BUFFERS
#define cutocl_shared_number(p) cutocl_fold_buffer_number((ulong)(p))
#else
#define cutocl_shared_number(p) ((uint)(ulong)(p))
#endif

static uint cutocl_fold_buffer_number(ulong address) { return (address >> 48 << 20) + address; }

// Gets back the other bits from `neighbour`, any address in the block's shared memory.
static ulong cutocl_shared_near(uint number, ulong neighbour) {
#if defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SPILLED)
  return number;
#elif defined(CUTOCL_NUMBERED_BUFFERS)
  return (ulong)(number >> 20) << 48 | (number & 0xfffff);
#else
  return neighbour + (int)(number - (uint)neighbour);
#endif
}

// Where the buffer of the argument `p` starts: x on the device, and y as the host knows it.
#ifdef CUTOCL_OFFSETS
#define CUTOCL_BUFFER(p, address) ((ulong2)((ulong)p, address) - (ulong)cutocl_offset_##p)
#else
#define CUTOCL_BUFFER(p, address) ((ulong2)((ulong)p, address))
#endif

// Without a tag in its top 16 bits, unless the device needs those for an address such as `start`.
static ulong cutocl_untagged(ulong address, ulong start) {
#ifdef CUTOCL_SIGNED_ADDRESSES
  if (start >> 48 == 0xffff)
    return (long)(address << 16) >> 16;
#endif
  return start >> 48 != 0 ? address : address & 0xffffffffffffUL;
}

// Null stays null, unless it stands for a pointer of the host's that is in no allocation.
static ulong cutocl_host_address(ulong address, ulong2 buffer) {
  bool is_null = cutocl_untagged(address, buffer.x) == 0 && buffer.x != 0;
  return is_null || cutocl_window_of(address) != 0 ? address : address - buffer.x + buffer.y;
}

#define cutocl_device_address(address, buffer) cutocl_host_address(address, (buffer).yx)

// Of two buffers, the one that starts last before a device address.
static ulong2 cutocl_buffer_at_device(ulong address, ulong2 a, ulong2 b) {
  address = cutocl_untagged(address, a.x | b.x);
  return address - b.x < address - a.x ? b : a;
}

#define cutocl_buffer_at_host(address, a, b) cutocl_buffer_at_device(address, (a).yx, (b).yx).yx
