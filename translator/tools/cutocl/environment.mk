# `cutocl env` has make read this before each Makefile. It points the variables that name a CUDA
# toolkit at cutocl's, whatever the Makefile assigns, unless they mean something else there.

# A variable is the Makefile's own if that gives it a relative path, and expects no bin folder in it.
cutocl_found := $(shell cat [Mm]akefile* GNUmakefile *.mk 2>/dev/null | sed -nE \
  -e 'h; s,^[a-z[:blank:]]*(CUDA_[A-Z_]+)[[:blank:]]*[:?]*=[[:blank:]]*[[:alnum:]._$$].*,own:\1,p; g' \
  -e 's,.*[^[:alnum:]_](CUDA_[A-Z_]+)./bin.*,bin:\1,p')
cutocl_own := $(filter-out $(cutocl_found:bin:%=%),$(cutocl_found:own:%=%))

# The environment's value would win against ?=.
define cutocl_settle
ifneq ($(origin $1),command line)
$(if $(filter $1,$(cutocl_own)),undefine $1,override $1 := $$(value CUDAToolkit_ROOT))
endif
endef
$(foreach name,CUDA_HOME CUDA_PATH CUDA_ROOT CUDA_DIR CUDA_INSTALL_PATH,\
  $(eval $(call cutocl_settle,$(name))))
