// The buffer in which device code leaves its printf calls, for the host to format.
#pragma once

#define CUTOCL_PRINT_LOG_SYMBOL "__cutocl_print_log"

/// The log's first words. Records follow, and all sizes and places count 32-bit words.
///
/// A record is `mark`, which is written last, its size, and items: the format, then each argument.
/// An item opens with a word that has its kind in the low two bits. The 64 bits of a number follow,
/// or the bytes of a text, whose length is in that word's other bits.
struct cutoclPrintLog {
  unsigned used;
  unsigned capacity;
  unsigned mark;     // differs from what earlier records have left behind
  unsigned dropped;  // calls for which there was no room
};

/// A null pointer in place of a text is the integer 0.
enum cutoclPrintItem { cutoclPrintInteger, cutoclPrintFloat, cutoclPrintDouble, cutoclPrintText };
