// Kernels follow and relink a linked list and a search tree whose pointers were set on the host.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <vector>

struct Item {
    int value;
    Item *next;
};

struct Node {
    Node *child[2];
    short key;
    Item *items;
};

static std::vector<void *> allocations;

template <typename T> T *upload(const T &value) {
    T *d;
    cudaMalloc(&d, sizeof(T));
    cudaMemcpy(d, &value, sizeof(T), cudaMemcpyHostToDevice);
    allocations.push_back(d);
    return d;
}

Node *buildTree(int low, int high) {
    if (low > high) return nullptr;
    int middle = (low + high) / 2;
    Item *head = nullptr;
    for (int i = 0; i < middle % 4; ++i) head = upload(Item{middle + i, head});
    return upload(
        Node{{buildTree(low, middle - 1), buildTree(middle + 1, high)}, short(2 * middle), head});
}

__device__ Node *find(Node *node, int key, int &depth) {
    for (depth = 0; node && node->key != key; ++depth) node = node->child[key > node->key];
    return node;
}

__global__ void lookup(Node *root, int *out) {
    int depth, code = 0;
    if (const Node *node = find(root, threadIdx.x, depth))
        for (const Item *p = node->items; p != nullptr; p = p->next) code = code * 100 + p->value;
    else
        code = -1;
    out[threadIdx.x] = code * 10 + depth;
}

__global__ void reverseLists(Node *root) {
    int depth;
    Item **head = &find(root, 2 * threadIdx.x, depth)->items, *reversed = nullptr;
    while (Item *p = *head) {
        *head = p->next;
        p->next = reversed;
        reversed = p;
    }
    *head = reversed;
}

int main() {
    Node *root = buildTree(0, 11);
    int h[24], *d;
    cudaMalloc(&d, sizeof h);
    for (int pass = 0; pass < 2; ++pass) {
        lookup<<<1, 24>>>(root, d);
        reverseLists<<<1, 12>>>(root);
        cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
        for (int i = 0; i < 24; ++i) printf("%d%c", h[i], i % 12 == 11 ? '\n' : ' ');
    }
    for (void *p : allocations) cudaFree(p);
    cudaFree(d);
    return 0;
}
