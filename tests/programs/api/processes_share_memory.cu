// Two processes take turns at one array, ordered by an event that both hold.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call) if (cudaError_t error = (call)) printf("line %d: %s\n", __LINE__, cudaGetErrorName(error))

const int count = 100000;
struct Handles {
  cudaIpcMemHandle_t memory;
  cudaIpcEventHandle_t event;
};
int down[2], up[2];

template <class T> void send(int *pipe, const T &value) { if (write(pipe[1], &value, sizeof value) < 0) exit(1); }
template <class T> T receive(int *pipe) {
  T value;
  if (read(pipe[0], &value, sizeof value) != sizeof value) exit(1);
  return value;
}

__global__ void step(int *values, int factor, int term) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) values[i] = values[i] * factor + term;
}
__global__ void step_stored(int **where) { (*where)[threadIdx.x] += 1000; }

void linger(void *) { usleep(200000); }

void show(const char *when, const int *values, cudaStream_t stream) {
  int ends[2];
  CHECK(cudaMemcpyAsync(ends, values, 4, cudaMemcpyDeviceToHost, stream));
  CHECK(cudaMemcpyAsync(ends + 1, values + count - 1, 4, cudaMemcpyDeviceToHost, stream));
  CHECK(cudaStreamSynchronize(stream));
  printf("%s: %d %d\n", when, ends[0], ends[1]);
  fflush(stdout);
}

void guest() {
  const Handles handles = receive<Handles>(down);
  int *values, *again, **where;
  cudaEvent_t event;
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CHECK(cudaIpcOpenMemHandle((void **)&values, handles.memory, cudaIpcMemLazyEnablePeerAccess));
  CHECK(cudaIpcOpenMemHandle((void **)&again, handles.memory, cudaIpcMemLazyEnablePeerAccess));
  CHECK(cudaIpcOpenEventHandle(&event, handles.event));
  printf("opened twice: %s\n", values == again ? "one address" : "two");
  CHECK(cudaIpcCloseMemHandle(again));
  show("as exported", values, stream);
  for (int round = 0; round < 2; ++round) {
    send(up, 'r');
    receive<char>(down);
    CHECK(cudaStreamWaitEvent(stream, event));
    step<<<1, 128, 0, stream>>>(values, 10, 2);
    CHECK(cudaEventRecord(event, stream));
  }
  send(up, 'r');
  receive<char>(down);
  CHECK(cudaMalloc(&where, sizeof values));
  CHECK(cudaMemcpy(where, &values, sizeof values, cudaMemcpyHostToDevice));
  step_stored<<<1, 1>>>(where);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaIpcCloseMemHandle(values));
  CHECK(cudaEventDestroy(event));
}

void owner() {
  int *values;
  cudaEvent_t event, local;
  cudaStream_t stream;
  Handles handles;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CHECK(cudaMalloc(&values, count * sizeof(int)));
  CHECK(cudaMemset(values, 0, count * sizeof(int)));
  step<<<1, 128>>>(values, 1, 7);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaEventCreateWithFlags(&event, cudaEventInterprocess | cudaEventDisableTiming));
  CHECK(cudaEventCreate(&local));
  printf("an event of one process: %s\n", cudaIpcGetEventHandle(&handles.event, local) ? "refused" : "taken");
  printf("the host's memory: %s\n", cudaIpcGetMemHandle(&handles.memory, &handles) ? "refused" : "taken");
  cudaGetLastError();
  fflush(stdout);
  CHECK(cudaIpcGetMemHandle(&handles.memory, values));
  CHECK(cudaIpcGetEventHandle(&handles.event, event));
  send(down, handles);
  for (int round = 0; round < 2; ++round) {
    receive<char>(up);
    CHECK(cudaStreamWaitEvent(stream, event));
    CHECK(cudaLaunchHostFunc(stream, linger, nullptr));
    step<<<1, 128, 0, stream>>>(values, 10, 1);
    CHECK(cudaEventRecord(event, stream));
    send(down, 'r');
  }
  receive<char>(up);
  CHECK(cudaEventSynchronize(event));
  show("after two turns each", values, stream);
  send(down, 'r');
  int status;
  wait(&status);
  show("after the other has ended", values, stream);
  printf("its status: %d\n", status);
  CHECK(cudaFree(values));
}

int main() {
  if (pipe(down) || pipe(up)) return 1;
  fork() ? owner() : guest();
}
