// cuFFT's calls that ask for a plan's work area before it is made, or shape it. There never is one.
#include <cufftXt.h>

cufftResult cufftGetSize1d(cufftHandle plan, int nx, cufftType type, int batch, size_t *work) {
  const cufftResult known = cufftGetSize(plan, nullptr);
  return known != CUFFT_SUCCESS ? known : cufftEstimate1d(nx, type, batch, work);
}

cufftResult cufftGetSize2d(cufftHandle plan, int nx, int ny, cufftType type, size_t *work) {
  const cufftResult known = cufftGetSize(plan, nullptr);
  return known != CUFFT_SUCCESS ? known : cufftEstimate2d(nx, ny, type, work);
}

cufftResult cufftGetSize3d(cufftHandle plan, int nx, int ny, int nz, cufftType type, size_t *work) {
  const cufftResult known = cufftGetSize(plan, nullptr);
  return known != CUFFT_SUCCESS ? known : cufftEstimate3d(nx, ny, nz, type, work);
}

cufftResult cufftGetSizeMany(cufftHandle plan, __CUTOCL_FFT_MANY(int), size_t *work) {
  const cufftResult known = cufftGetSize(plan, nullptr);
  return known != CUFFT_SUCCESS ? known
                                : cufftEstimateMany(rank, n, inembed, istride, idist, onembed,
                                                    ostride, odist, type, batch, work);
}

cufftResult cufftGetSizeMany64(cufftHandle plan, int, long long *, long long *, long long,
                               long long, long long *, long long, long long, cufftType, long long,
                               size_t *work) {
  return cufftGetSize(plan, work);
}

cufftResult cufftXtGetSizeMany(cufftHandle plan, int, long long *, long long *, long long,
                               long long, cudaDataType, long long *, long long, long long,
                               cudaDataType, long long, size_t *work, cudaDataType) {
  return cufftGetSize(plan, work);
}

cufftResult cufftXtSetWorkAreaPolicy(cufftHandle plan, cufftXtWorkAreaPolicy, size_t *) {
  return cufftGetSize(plan, nullptr);
}
