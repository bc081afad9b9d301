// cudaCreateChannelDesc<T>(), the format of a texel of type T.
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus

extern "C++" {
namespace __cutocl {

/// The type and number of a texel's channels. Other types have none.
template <class T> struct texel_traits {
  typedef T channel;
  enum { count = 0, kind = cudaChannelFormatKindNone };
};

#define __CUTOCL_TEXEL(type, part, parts, format)                                                  \
  template <> struct texel_traits<type> {                                                          \
    typedef part channel;                                                                          \
    enum { count = parts, kind = cudaChannelFormatKind##format };                                  \
  };
#define __CUTOCL_TEXELS(vector, part, format)                                                      \
  __CUTOCL_TEXEL(part, part, 1, format)                                                            \
  __CUTOCL_TEXEL(vector##1, part, 1, format)                                                       \
  __CUTOCL_TEXEL(vector##2, part, 2, format)                                                       \
  __CUTOCL_TEXEL(vector##4, part, 4, format)
#if CHAR_MIN < 0
__CUTOCL_TEXEL(char, char, 1, Signed)
#else
__CUTOCL_TEXEL(char, char, 1, Unsigned)
#endif
__CUTOCL_TEXELS(char, signed char, Signed)
__CUTOCL_TEXELS(uchar, unsigned char, Unsigned)
__CUTOCL_TEXELS(short, short, Signed)
__CUTOCL_TEXELS(ushort, unsigned short, Unsigned)
__CUTOCL_TEXELS(int, int, Signed)
__CUTOCL_TEXELS(uint, unsigned, Unsigned)
__CUTOCL_TEXELS(float, float, Float)
#undef __CUTOCL_TEXELS
#undef __CUTOCL_TEXEL

constexpr cudaChannelFormatDesc channel_format(int bits, int count, int kind) {
  return {count > 0 ? bits : 0, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0,
          cudaChannelFormatKind(kind)};
}

/// Those kinds come in the order of their sign, their width and their number of channels.
constexpr cudaChannelFormatDesc normalized_format(int kind, unsigned place) {
  return channel_format(8 << place / 3 % 2, 1 << place % 3, kind);
}

}  // namespace __cutocl

template <class T> constexpr cudaChannelFormatDesc cudaCreateChannelDesc() {
  typedef __cutocl::texel_traits<T> traits;
  return __cutocl::channel_format(8 * sizeof(typename traits::channel), traits::count,
                                  traits::kind);
}

/// Only the normalised kinds give a format that an array can have.
template <cudaChannelFormatKind Kind> constexpr cudaChannelFormatDesc cudaCreateChannelDesc() {
  return __cutocl::normalized_format(Kind, Kind - cudaChannelFormatKindUnsignedNormalized8X1);
}
inline cudaChannelFormatDesc cudaCreateChannelDescNV12() {
  return __cutocl::channel_format(8, 3, cudaChannelFormatKindNV12);
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return __cutocl::channel_format(16, 1, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return __cutocl::channel_format(16, 2, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return __cutocl::channel_format(16, 4, cudaChannelFormatKindFloat);
}
}

#endif
#endif
