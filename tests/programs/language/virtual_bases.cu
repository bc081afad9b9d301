// Virtual bases: their places, who builds and destroys them, and what calls see meanwhile.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "both_sides.h"

#include <new>

using Log = unsigned long long;

struct Root {
  BOTH Root(Log *log, int mark) : log(log), mark(mark) { note(); }
  BOTH virtual ~Root() { note(); }
  BOTH virtual int digit() const { return 1; }
  BOTH virtual Root *self() { return this; }
  BOTH void note() const { *log = *log * 31 + digit() + 8 * mark; }
  Log *log;
  int mark;
};
struct Left : virtual Root {
  BOTH Left(Log *log) : Root(log, 1) { look(); }
  BOTH Left(Log *log, int more) : Left(log) { mark += more; }
  BOTH ~Left() override { look(); }
  BOTH int digit() const override { return left; }
  BOTH void look() const { note(); }
  char left = 2;
};
struct Right : virtual Root {
  BOTH Right(Log *log) : Root(log, 2) { look(); }
  BOTH ~Right() override { look(); }
  BOTH Right *self() override { return this; }
  BOTH void look() const { note(); }
  long long right = 3;
};
struct Both : Right, Left {
  BOTH Both(Log *log) : Root(log, 3), Right(log), Left(log, 1) { note(); }
  short both = 4;
};
struct Outer : virtual Both {
  BOTH Outer(Log *log) : Root(log, 5), Both(log) { note(); }
  BOTH int digit() const override { return both + right; }
  int outer[3] = {};
};

BOTH long long lifetimes(int t) {
  Log log = t;
  alignas(Outer) char bytes[sizeof(Outer)];
  Root *root = nullptr;
  switch (t % 4) {
  case 0: root = new (bytes) Left(&log, t); break;
  case 1: root = new (bytes) Right(&log); break;
  case 2: root = new (bytes) Both(&log); break;
  default: root = new (bytes) Outer(&log);
  }
  root->self()->note();
  log += reinterpret_cast<char *>(root) - bytes;
  root->~Root();
  return log;
}

// Without virtual functions, with bit-fields, and in tail padding.
struct Flag {
  char flag;
};
struct Nothing {};
struct Bits : virtual Flag, virtual Nothing {
  int bits : 5;
};
struct Wide : virtual Flag {
  double wide;
  char tail;
};
struct Packed : Bits, Wide {
  char own;
};

BOTH long long plain_data(int t) {
  Bits alone = Bits();
  Packed packed = Packed();
  packed.own = 9;
  Bits *chosen = t % 3 == 0 ? &alone : t % 3 == 1 ? &packed : nullptr;
  Flag *flag = chosen;
  if (flag) {
    flag->flag = t;
    chosen->bits = -t;
  }
  Packed copy = packed, assigned = Packed();
  assigned = copy;
  Wide sliced = assigned;
  return ((alone.flag * 20 + sliced.flag) * 20 + assigned.bits + alone.bits) * 10000LL +
         assigned.own * 100 + sizeof(Packed) + sizeof(Bits);
}

// An interface shares its class number with the first class that derives from it.
struct Source {
  BOTH virtual int read() = 0;
};
struct Sink : virtual Source {
  BOTH virtual void write(int) = 0;
};
struct Counter : virtual Source {
  BOTH Counter(int count) : count(count) { this->count += static_cast<Source *>(this)->read(); }
  BOTH int read() override { return ++count; }
  int count;
};
struct Pipe : Sink, Counter {
  using Counter::Counter;
  BOTH void write(int x) override { count += x; }
};
struct Tap : virtual Counter, virtual Sink {
  BOTH Tap() : Counter(50) {}
  BOTH void write(int x) override { count -= x; }
};

BOTH long long interfaces(int t) {
  Pipe pipe(t);
  Tap tap;
  Sink *sink = t % 2 ? static_cast<Sink *>(&pipe) : &tap;
  sink->write(t);
  Source *source = sink;
  int (Source::*read)() = t < 100 ? &Source::read : nullptr;
  const int first = sink->read();
  return first * 1000 + (source->*read)();
}

// One base twice, each with overriders of its own.
struct Part {
  BOTH virtual int which() const { return 0; }
};
struct Front : Part {
  BOTH int which() const override { return 1; }
};
struct Back : Part {};
struct Shared : virtual Part {
  BOTH int which() const override { return 2; }
};
struct Whole : Front, Back, Shared {};

BOTH long long repeated_bases(int t) {
  Whole whole;
  const Part *parts[] = {static_cast<Front *>(&whole), static_cast<Back *>(&whole),
                         static_cast<Shared *>(&whole)};
  return parts[t % 3]->which() * 10 + static_cast<Back &>(whole).which();
}

int main() {
  COMPARE(lifetimes);
  COMPARE(plain_data);
  COMPARE(interfaces);
  COMPARE(repeated_bases);
}
