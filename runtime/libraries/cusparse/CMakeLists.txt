# cuSPARSE, which needs no other library.
cutocl_add_opencl_library(cusparse cutocl_library_numbers)
cutocl_add_to_toolkit(cutocl_cusparse cusparse)
