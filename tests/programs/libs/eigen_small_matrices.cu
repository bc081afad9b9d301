// expected from: g++ 12.2, running the same function on the host
// needs: header eigen3/Eigen/Core
// needs: minutes
// Eigen's fixed-size types as a kernel's arguments and locals, and as maps over device memory.
#include <cstdio>
#include <eigen3/Eigen/Eigenvalues>
#include <eigen3/Eigen/Geometry>

constexpr int kThreads = 3, kResults = 16;

__host__ __device__ void compute(int i, const Eigen::Matrix4f &given, const float *table,
                                 float *out) {
  const Eigen::Vector3f v(1.0f + i, 2.0f, -0.5f * i);
  Eigen::Matrix3f m;
  m << 4, 1, i, 1, 3, 0.5f, i, 0.5f, 6;
  Eigen::Map<Eigen::Vector3f> solved(out);
  solved = m.inverse() * v.cross(Eigen::Vector3f::UnitZ());
  out[3] = m.determinant();
  out[4] = (given * given.transpose()).trace();
  out[5] = (given.block<2, 3>(1, 0) * v).norm();
  out[6] = (v.array().abs() + 1).log().maxCoeff();

  const Eigen::Quaternionf turn(Eigen::AngleAxisf(0.3f * (i + 1), v.normalized()));
  Eigen::Map<Eigen::Vector3f> turned(out + 7);
  turned = turn * Eigen::Vector3f(1, 0, 2);

  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> solver;
  solver.computeDirect(m, Eigen::EigenvaluesOnly);
  Eigen::Map<Eigen::Vector3f> eigenvalues(out + 10);
  eigenvalues = solver.eigenvalues();

  const Eigen::Map<const Eigen::MatrixXf> wide(table, 2, 3 + i);
  out[13] = wide.rowwise().sum().prod();
  out[14] = wide.col(i).dot(wide.col(i + 1));
  out[15] = float((m.cast<double>().colwise().squaredNorm().array() > 20.0).count());
}

__global__ void run(Eigen::Matrix4f given, const float *table, float *out) {
  compute(threadIdx.x, given, table, out + threadIdx.x * kResults);
}

int main() {
  float *table, *out;
  cudaMallocManaged(&table, 16 * sizeof(float));
  cudaMallocManaged(&out, kThreads * kResults * sizeof(float));
  for (int i = 0; i < 16; ++i)
    table[i] = 0.25f * (i * 7 % 11) - 1;
  const Eigen::Matrix4f given = Eigen::Map<Eigen::Matrix4f>(table);
  run<<<1, kThreads>>>(given, table, out);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < kThreads * kResults; ++i)
    printf("%.2f%c", out[i] + 0.001f, (i + 1) % kResults ? ' ' : '\n');
}
