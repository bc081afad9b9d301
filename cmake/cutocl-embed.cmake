# The script behind cutocl_embed: writes the files `source` and `description` as C++ to `output`.
set(text "")
foreach(part source description)
  file(READ "${${part}}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND text "extern \"C\" const char cutocl_${part}_${name}[] = \"${bytes}\";\n")
endforeach()
file(WRITE "${output}" "${text}")
