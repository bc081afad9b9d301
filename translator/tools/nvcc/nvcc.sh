#!/bin/sh
# The toolkit's nvcc, where that cannot be a link.
self=$(realpath -- "$0")
exec "${self%/*}/../../../bin/cutocl-nvcc" "$@"
