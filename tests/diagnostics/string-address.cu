__global__ void stores(const char **out) {
  *out = "name";  // error: the address of a string literal may be stored
}

__global__ void reads(char *out) { *out = "name"[*out]; }
