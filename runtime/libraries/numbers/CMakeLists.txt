# The element types that cuBLAS, cuSPARSE and cuSOLVER share.
add_library(cutocl_library_numbers STATIC numbers.cpp)
cutocl_embed_opencl(cutocl_library_numbers .)
target_link_libraries(cutocl_library_numbers PUBLIC cutocl_library_support)

cutocl_embed_soft_doubles(soft_doubles PREFIX cutocl_)  # for devices without doubles
