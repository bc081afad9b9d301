#!/bin/sh
# Builds ask this for the compute capability to compile for. The runtime gives every device 9.0.
printf 90
