// Tests the variables and arguments that kernels get, and how they are described.
#include "driver/describe.h"
#include "support/placed_module.h"

namespace cutocl::test {
namespace {

using module::ArgumentKind;

TEST(HoistVariables, HandsVariablesDownToWhereTheyAreUsed) {
  const PlacedModule m(R"(
    __device__ int counter;
    __constant__ float grid[2][3];
    extern __shared__ double wide[];
    __device__ float inner(int i) {
      __shared__ float tile[8];
      extern __shared__ char bytes[];
      return tile[i] + grid[i][i] + bytes[i];
    }
    __device__ float outer(int i) { return inner(i) + counter; }
    __device__ int plain(int i) { return i; }
    __global__ void k(float *out) { *out = outer(plain(1)) + wide[0]; })",
                       PlacedModule::Stage::Hoisted);
  EXPECT_EQ(m.parameters("plain"), "int i");
  EXPECT_EQ(m.parameters("inner"),
            "int i, local float* tile, constant float[]* grid, local char* bytes");
  EXPECT_EQ(m.parameters("k"), "global float* out, global int* counter, constant float[]* grid, "
                               "local uint4* dynamic_shared");
  const ir::Variable &tile = *m.function("k").body.at(0).variable;
  EXPECT_EQ(tile.storage, ir::Storage::Shared);
  EXPECT_EQ(tile.alignment, 16U);
  EXPECT_EQ(m.local("k", "wide"), "local double*");
}

TEST(KernelArguments, CopyAStructOnlyIfItsAddressLeadsToAWrite) {
  const PlacedModule m(R"(
    struct Table { int rows[8]; mutable int hits; };
    __device__ int at(const Table &table, int i) { const int *row = table.rows + i; __syncthreads(); return *row; }
    __device__ int count(const Table &table) { return ++table.hits; }
    __device__ int cheat(const Table &table) { return const_cast<int *>(table.rows)[1] = 0; }
    __global__ void k(Table read, Table counted, Table cast, int *out) {
      *out = at(read, *out) + count(counted) + cheat(cast);
    })");
  EXPECT_EQ(m.parameters("k"),
            "Table read, Table counted_argument, Table cast_argument, global int* out");
}

TEST(KernelArguments, MakesEveryParameterLegal) {
  const PlacedModule m(R"(
    struct Job { bool on; float *rows[2]; };
    struct Plain { int x; };
    union Either { int *p; long n; };
    __global__ void k(bool flag, Job job, int **table, Plain plain) {}
    __global__ void hides(Either e) { *e.p = 1; })");
  EXPECT_EQ(m.parameters("k"), "uchar flag, Job_argument job_argument, global void* "
                               "table_argument, Plain plain, global float* job_rows_0, "
                               "global float* job_rows_1");
  const module::Argument last = m.function("k").interface.arguments.at(5);
  EXPECT_EQ(last.kind, ArgumentKind::Pointer);
  EXPECT_EQ(last.parameter, 1U);
  EXPECT_EQ(last.offset, 16U);
  EXPECT_TRUE(m.function("k").parameters[5]->takes_offset);
  EXPECT_FALSE(m.follows_stored_pointers("k"));
  EXPECT_TRUE(m.follows_stored_pointers("hides"));
}

TEST(Describe, ListsKernelsAndAllVariables) {
  const PlacedModule m(R"(
    __device__ int unused[2] = {7};
    __device__ int *link = unused + 1;
    __global__ void k(bool flag) { __shared__ short s[5]; *link = s[flag]; })");
  const module::Description description = driver::describe(m.module, {.relocatable = true});
  const module::Kernel &kernel = description.kernels.at(0);
  const module::Variable &link = description.variables.at(kernel.arguments.at(1).variable);
  EXPECT_EQ(link.name, "link");
  EXPECT_EQ(link.relocations.at(0).addend, 4);
  const module::Variable &unused = description.variables.at(link.relocations.at(0).variable);
  EXPECT_EQ(unused.initial_bytes.at(0), 7);
  EXPECT_TRUE(unused.is_linked);
  EXPECT_EQ(kernel.parameters.at(0).type, "bool");
  EXPECT_EQ(kernel.static_shared_bytes, 10U);
  EXPECT_EQ(kernel.arguments.at(1).kind, ArgumentKind::Variable);
}

}  // namespace
}  // namespace cutocl::test
