#!/bin/sh
# Stands in front of the host compiler's cc1, cc1plus and ld, where `cutocl env` makes the compiler
# look for them. Makefiles pass -I/usr/local/cuda/include and -L/usr/local/cuda/lib64 to g++ itself,
# and no search path in the environment comes before an option.
tool=${0##*/}
toolkit=${0%/libexec/*}
unset COMPILER_PATH
real=$("${COLLECT_GCC:-cc}" -print-prog-name="$tool") || exit

if [ "$tool" = ld ]; then
  # Our "static" libraries are shared ones, which old CMake projects ask for under -Bstatic.
  is_static=
  is_ours=
  for argument; do
    shift
    case $argument in
    "$toolkit"/lib64/*.*) is_ours=yes ;;
    -l*) for file in "$toolkit"/lib64/lib"${argument#-l}".* "$toolkit"/lib64/stubs/lib"${argument#-l}".*; do
      [ -e "$file" ] && is_ours=yes
    done ;;
    esac
    case $is_static$argument in
    -Bstatic) is_static=yes ;;
    yes-l*) if [ -e "$toolkit/lib64/lib${argument#-l}.a" ]; then
      set -- "$@" --push-state -Bdynamic "$argument" --pop-state
      continue
    fi ;;
    esac
    set -- "$@" "$argument"
  done
  # A run path of the build's own, as CMake gives, makes the linker ignore LD_RUN_PATH.
  [ -n "$is_ours" ] && [ -n "$LD_RUN_PATH" ] && set -- "$@" -rpath "${toolkit%/*}"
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
