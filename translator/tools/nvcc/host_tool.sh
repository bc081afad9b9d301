#!/bin/sh
# Stands in front of the host compiler's cc1, cc1plus and ld, where `cutocl env` makes the compiler
# look for them. Makefiles pass -I/usr/local/cuda/include and -L/usr/local/cuda/lib64 to g++ itself,
# and no search path in the environment comes before an option.
tool=${0##*/}
toolkit=${0%/libexec/*}
unset COMPILER_PATH
real=$("${COLLECT_GCC:-cc}" -print-prog-name="$tool") || exit

if [ "$tool" = ld ]; then
  exec "$real" -L"$toolkit/lib64" -L"$toolkit/absent" "$@"
fi

for argument; do
  shift
  case $previous in
  -I | -isystem) [ -e "$argument/crt/device_functions.hpp" ] && argument=$toolkit/include ;;
  esac
  set -- "$@" "$argument"
  previous=$argument
done
exec "$real" "$@"
