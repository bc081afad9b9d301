// Finds where the device has its buffers, for the table of docs/formats.md.

#define EIGHT(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7)
#define BUFFERS(f) \
  EIGHT(f, a) EIGHT(f, b) EIGHT(f, c) EIGHT(f, d) EIGHT(f, e) EIGHT(f, i) EIGHT(f, g) EIGHT(f, h)
#define PARAMETER(name) , __global char *name
#define PLACE(name) (ulong)name,

// Before a launch, it notes the places of `count` buffers and brings their shifts up to date. After
// it, it sets the table's word `verdict` if one has moved.
__kernel void survey(__global ulong *table, ulong first_shift, ulong first_place, ulong verdict,
                     ulong count, ulong is_after BUFFERS(PARAMETER)) {
  const ulong places[] = {BUFFERS(PLACE)};
  for (ulong i = 0; i < count; ++i)
    if (!is_after) {
      table[first_shift + 2 * i] += places[i] - table[first_place + i];
      table[first_place + i] = places[i];
    } else if (table[first_place + i] != places[i]) {
      table[verdict] = 1;
    }
}

// Counts in a buffer that is no argument.
__kernel void reach(__global ulong *table, ulong place) { ++*(__global int *)table[place]; }

// The ranges start at the table's word `first`, with their count.
__kernel void make_relative(__global const ulong *table, ulong first, __global char *base,
                            __global char *words, ulong offset, ulong stride, ulong count) {
  __global const ulong *ranges = table + first;
  for (ulong i = 0; i < count; ++i) {
    __global ulong *word = (__global ulong *)(words + offset + i * stride);
    ulong found = 0;
    for (ulong step = 1UL << (63 - clz(ranges[0])); step != 0; step /= 2)
      if (found + step <= ranges[0] && ranges[2 * (found + step)] <= *word)
        found += step;
    *word += ranges[2 * found + 1] - (ulong)base;
  }
}
