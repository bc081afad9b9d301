// Virtual functions with every kind of name, argument and result, also while objects are built.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "both_sides.h"

#include <new>

struct Counted {
  BOTH Counted(int value) : value(value) {}
  BOTH Counted(const Counted &other) : value(other.value + 100) {}
  int value;
};

struct Filter {
  BOTH virtual int operator()(const int &x, int bias = 7) const { return x + bias; }
  BOTH virtual int operator()(float x) const { return x / 2; }
  BOTH virtual Counted wrap(Counted inner) = 0;
  BOTH virtual int &slot(int *values) { return values[0]; }
  BOTH virtual operator int() const { return 1; }
  BOTH virtual int side() & { return 1; }
  BOTH virtual int side() && { return 2; }
  BOTH int checked(int x) const { return check(x); }

private:
  BOTH virtual int check(int x) const = 0;
};
BOTH int Filter::check(int x) const { return -x; }

struct Gain : Filter {
  BOTH Gain(int gain) : gain(gain) {}
  BOTH int operator()(const int &x, int bias = 9) const override { return gain * x + bias; }
  BOTH Counted wrap(Counted inner) override { return inner.value * gain; }
  BOTH int check(int x) const final { return x % gain; }
  int gain;
};

struct Clip : Gain {
  using Gain::Gain;
  BOTH int operator()(float x) const override { return x > gain ? gain : Filter::operator()(x); }
  BOTH Counted wrap(Counted inner) override { return inner; }
  BOTH int &slot(int *values) override { return values[1]; }
  BOTH operator int() const override { return gain; }
  BOTH int side() && override { return 3; }
};

BOTH long long signatures(int t) {
  Gain gain(t + 2);
  Clip clip(5);
  Filter &filter = t % 3 ? static_cast<Filter &>(gain) : clip;
  int values[2] = {1, 2};
  filter.slot(values) += filter(t) + filter(t + 0.5f) + filter;
  const Counted start(values[0]);
  return filter.wrap(start).value * 1000LL + values[1] + filter.checked(t + 9) * 31 +
         filter.side() * 7 + static_cast<Filter &&>(filter).side();
}

struct Named {
  BOTH virtual int id() const { return name; }
  int name = 4;
};
struct Node {
  BOTH virtual Node *self(bool exists) { return exists ? this : nullptr; }
  BOTH virtual const Node &view() const { return *this; }
  BOTH virtual int id() const { return weight; }
  int weight = 3;
};
struct Leaf : Named, Node {
  BOTH Leaf *self(bool exists) override { return exists ? this : nullptr; }
  BOTH const Leaf &view() const override { return *this; }
  BOTH int id() const override { return name * 10 + weight; }
};

BOTH long long covariant_results(int t) {
  Node node;
  Leaf leaf;
  leaf.weight = t;
  Node *chosen = t % 3 ? &leaf : &node;
  const Named &named = leaf;
  const Node *found = chosen->self(t % 2);
  return (found ? found->weight + (found == chosen) * 50 : -1) * 10000 + chosen->view().id() * 100 +
         named.id();
}

BOTH long long member_pointers(int t) {
  Node node;
  Leaf leaf;
  leaf.name = t;
  int (Node::*const of_node)() const = &Node::id;
  int (Leaf::*of_leaf[])() const = {of_node, &Named::id, &Leaf::id};
  Node &chosen = t % 2 ? leaf : node;
  int (Node::*varying)() const = t > 8 ? nullptr : of_node;
  return (chosen.*of_node)() * 100000LL + (leaf.*of_leaf[t % 3])() * 100 +
         (varying ? (chosen.*varying)() + (varying == &Node::id) : 0);
}

struct Stage {
  BOTH Stage(long long &log) : log(log) { note(); }
  BOTH virtual ~Stage() { note(); }
  BOTH virtual int digit() const { return 1; }
  BOTH void note() { log = log * 5 + digit(); }
  long long &log;
};
struct Witness {
  BOTH Witness(Stage *owner) : owner(owner) { owner->note(); }
  BOTH ~Witness() { owner->note(); }
  Stage *owner;
};
struct Second : Named, Stage {
  BOTH Second(long long &log) : Stage(log) {}
  BOTH Second(long long &log, int) : Second(log) { log += digit(); }
  BOTH int digit() const override { return 2; }
  Witness witness{this};
};
struct Third : Second {
  BOTH Third(long long &log) : Second(log, 0) { [this] { note(); }(); }
  BOTH ~Third() override { note(); }
  BOTH int digit() const override { return 3; }
};

BOTH long long lifetimes(int t) {
  long long log = t;
  alignas(Third) char bytes[sizeof(Third)];
  Stage *stage = t % 3 == 0   ? new (bytes) Stage(log)
                 : t % 3 == 1 ? static_cast<Stage *>(new (bytes) Second(log))
                              : new (bytes) Third(log);
  stage->note();
  stage->~Stage();
  return log;
}

// Copies take the class of their type, and assignment leaves it alone.
BOTH long long copies(int t) {
  Leaf leaves[2];
  leaves[1].weight = t;
  Node sliced = leaves[t % 2];
  static_cast<Node &>(leaves[0]) = sliced;
  Leaf copy = leaves[0];
  const Node *all[] = {&sliced, &leaves[0], &copy};
  return all[t % 3]->id() * 100 + sizeof(Leaf);
}

template <class T> struct Callable {
  BOTH virtual T call(T) const = 0;
};
template <class T, class F> struct Holder : Callable<T> {
  BOTH Holder(F function) : function(function) {}
  BOTH T call(T x) const override { return function(x); }
  F function;
};

BOTH long long templates(int t) {
  int calls = 0;
  const auto add = [&](int x) { return ++calls + x + t; };
  const auto scale = [t](auto x) { return x * t; };
  const Holder<int, decltype(add)> first(add);
  const Holder<int, decltype(scale)> second(scale);
  const Holder<float, decltype(scale)> third(scale);
  struct Local : Callable<int> {
    BOTH int call(int x) const override { return -x; }
  } local;
  const Callable<int> *whole[] = {&first, &second, &local};
  const Callable<float> &real = third;
  return whole[t % 3]->call(20) * 100 + real.call(1.5f) + calls;
}

int main() {
  COMPARE(signatures);
  COMPARE(covariant_results);
  COMPARE(member_pointers);
  COMPARE(lifetimes);
  COMPARE(copies);
  COMPARE(templates);
}
