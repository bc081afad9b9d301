// The parts of C's printf that OpenCL's lacks.

static void cutocl_print_spaces(int count) {
  for (int i = 0; i < count; ++i)
    printf(" ");
}

// printf("%*.*s", width, precision, text): OpenCL's %s takes nothing but literals.
static void cutocl_print_string_SPACE(__SPACE const volatile char *text, int width, int precision) {
  int length = 0;
  while (length != precision && text[length] != 0)
    ++length;
  cutocl_print_spaces(width - length);
  for (int i = 0; i < length; ++i)
    printf("%c", text[i]);
  cutocl_print_spaces(-width - length);
}
