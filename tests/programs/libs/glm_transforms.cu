// fails on: rusticl
// expected from: g++ 12.2, running the same function on the host
// needs: header glm/glm.hpp
// glm's vectors, matrices and quaternions in a kernel.
#include <cstdio>
#include <cuda.h>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

constexpr int kThreads = 3, kResults = 7;

__host__ __device__ void compute(int i, const glm::mat4 &view, glm::vec4 *out) {
  const glm::vec3 v(1.0f + i, 2.0f, -0.5f * i);
  const glm::mat4 model = glm::rotate(glm::translate(glm::mat4(1), v), 0.4f, glm::normalize(v));
  out[0] = glm::perspective(0.9f, 1.5f, 0.1f, 50.0f) * view * model * glm::vec4(1, 1, 1, 1);
  out[1] = glm::inverse(model)[3];
  const glm::quat turn = glm::slerp(glm::quat(1, 0, 0, 0), glm::quat_cast(model), 0.25f);
  out[2] = glm::vec4(turn * v, glm::determinant(glm::transpose(glm::mat3(view))));
  out[3] = glm::vec4(glm::floor(v * 1.3f) + glm::pow(glm::abs(v) + 1.0f, glm::vec3(1.5f)),
                     glm::distance(v, glm::cross(v, glm::vec3(0, 0, 1))));
  out[4] = glm::vec4(glm::mix(glm::sin(v), glm::exp(-v), glm::greaterThan(v, glm::vec3(1.5f))),
                     glm::smoothstep(0.0f, 4.0f, v.x));
  out[5] = glm::vec4(glm::reflect(v, glm::vec3(0, 1, 0)) * glm::inversesqrt(glm::abs(v) + 2.0f),
                     glm::value_ptr(model)[5]);
  out[6] = glm::clamp(glm::ivec4(i, 7, -3, 2) * 3 % 5, -2, 3) + glm::ivec4(glm::max(v.x, v.y));
}

__global__ void run(glm::mat4 view, glm::vec4 *out) {
  compute(threadIdx.x, view, out + threadIdx.x * kResults);
}

int main() {
  glm::vec4 *out;
  cudaMallocManaged(&out, kThreads * kResults * sizeof(glm::vec4));
  const glm::mat4 view = glm::lookAt(glm::vec3(3, 4, 9), glm::vec3(0), glm::vec3(0, 1, 0));
  run<<<1, kThreads>>>(view, out);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < kThreads * kResults; ++i) {
    const glm::vec4 v = out[i] + 0.001f;
    printf("%.2f %.2f %.2f %.2f\n", v.x, v.y, v.z, v.w);
  }
}
