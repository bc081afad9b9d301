// Virtual calls dispatch on objects made in the kernel, through either base and during construction.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

struct Shape {
    int kindAtBirth;
    __device__ Shape() { kindAtBirth = kind(); }
    __device__ virtual ~Shape() {}
    __device__ virtual int kind() const { return 1; }
    __device__ virtual int area() const = 0;
    __device__ int describe() const { return area() * 100 + kind() * 10 + kindAtBirth; }
};

struct Resizable {
    int resizes = 0;
    __device__ virtual void resize(int by) { resizes += by; }
};

struct Triangle : Shape {
    int base, height;
    __device__ Triangle(int b, int h) : base(b), height(h) {}
    __device__ int area() const override { return base * height / 2; }
};

struct Rectangle : Shape, Resizable {
    int width, height;
    __device__ Rectangle(int w, int h) : width(w), height(h) {}
    __device__ int kind() const override { return 2; }
    __device__ int area() const override { return width * height; }
    __device__ void resize(int by) override {
        Resizable::resize(1);
        width += by;
    }
};

struct Frame final : Rectangle {
    __device__ Frame(int side) : Rectangle(side, side) {}
    __device__ int kind() const override { return 3; }
    __device__ int area() const override { return Rectangle::area() - (width - 2) * (height - 2); }
};

__device__ void grow(Resizable &r, int by) { r.resize(by); }

__global__ void measure(const int *choices, int *out) {
    int t = threadIdx.x;
    Triangle triangle(t + 2, 5);
    Rectangle rectangle(t + 1, 3);
    Frame frame(t + 4);
    Resizable plain;
    Shape *shapes[] = {&triangle, &rectangle, &frame};
    Resizable *targets[] = {&plain, &rectangle, &frame};
    grow(*targets[choices[t]], t + 1);
    out[2 * t] = shapes[choices[t]]->describe();
    out[2 * t + 1] = shapes[(choices[t] + 1) % 3]->area() * 100 + targets[choices[t]]->resizes;
}

int main() {
    int choices[8] = {0, 1, 2, 2, 0, 1, 1, 2}, out[16], *dChoices, *dOut;
    cudaMalloc(&dChoices, sizeof choices);
    cudaMalloc(&dOut, sizeof out);
    cudaMemcpy(dChoices, choices, sizeof choices, cudaMemcpyHostToDevice);
    measure<<<1, 8>>>(dChoices, dOut);
    cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost);
    for (int t = 0; t < 8; ++t) printf("%d %d\n", out[2 * t], out[2 * t + 1]);
    cudaFree(dChoices);
    cudaFree(dOut);
    return 0;
}
