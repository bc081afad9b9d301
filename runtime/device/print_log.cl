// Writes printf's calls to the log that cutocl/print_log.h describes. The texts are not volatile:
// NVIDIA's driver 580 built a kernel that faults from two calls that read one in shared memory so.

// The bytes of a text that printf reads, given a precision or -1. A null pointer gives -1.
static int cutocl_text_length_SPACE(__SPACE const char *text, int precision) {
  if (!text)
    return -1;
  int length = 0;
  while (length != precision && text[length] != 0)
    ++length;
  return length;
}

// The precision with which a format prints its argument at `position` as a text, -1 for none, or
// -2 if it prints something else there. `before` is the argument before that one.
static int cutocl_text_precision_SPACE(__SPACE const char *format, int position, int before) {
  bool is_open = false;
  int precision = -1;
  for (char c; format && position >= 0 && (c = *format++) != 0;) {
    if (c == '%') {
      is_open = !is_open;
      precision = -1;
    } else if (is_open && c == '*') {
      precision = precision < 0 ? -1 : max(before, -1);
      --position;
    } else if (is_open && c == '.') {
      precision = 0;
    } else if (is_open && c >= '0' && c <= '9' && precision >= 0) {
      precision = 10 * precision + c - '0';
    } else if (is_open && c >= 'A' && c != 'h' && c != 'l' && c != 'L' && c != 'j' && c != 'z' &&
               c != 't') {
      if (position-- == 0 && c == 's')
        return precision;
      is_open = false;
    }
  }
  return -2;
}

// The words that a text of this length takes in the log.
static uint cutocl_text_words(int length) {
  return length < 0 ? 3 : (length + 7) / 4;
}

// Makes room for a record whose items take `size` words. Returns where they start, or 0.
static uint cutocl_log_open(__global uint *log, uint size) {
  uint start = atomic_add(&log[0], size + 2);
  if (start + size + 2 > log[1]) {
    atomic_min(&log[0], log[1]);
    atomic_inc(&log[3]);
    return 0;
  }
  log[start + 1] = size + 2;
  return start + 2;
}

// Writes an item, and returns the place of the next.
static uint cutocl_log_number(__global uint *log, uint at, uint kind, ulong bits) {
  log[at] = kind;
  log[at + 1] = bits;
  log[at + 2] = bits >> 32;
  return at + 3;
}

// Writes an item, and returns the place of the next.
static uint cutocl_log_text_SPACE(__SPACE const char *text, int length, __global uint *log,
                                  uint at) {
  if (length < 0)
    return cutocl_log_number(log, at, 0, 0);
  log[at++] = length << 2 | 3;
  uint word = 0;
  for (int i = 0; i < length; ++i) {
    word |= (uint)(uchar)text[i] << i % 4 * 8;
    if (i % 4 == 3 || i + 1 == length) {
      log[at++] = word;
      word = 0;
    }
  }
  return at;
}

// Lets the host read the record whose items begin at `start`.
static void cutocl_log_close(__global uint *log, uint start) {
  cutocl_system_fence();
  log[start - 2] = log[2];
}
