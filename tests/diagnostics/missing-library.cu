#include <cudnn.h>  // error: belongs to NVIDIA's cuDNN
