// Locates, packs and converts a routine's operands.
#include "cublas/work.h"

#include <climits>

#include "elementwise.cl.h"

namespace cutocl::libraries::blas {
namespace {

/// CLBlast's kernels index with an int.
bool is_indexable(const View &view) { return view.offset + view.span() <= INT_MAX; }

}  // namespace

View View::transposed() const {
  View result = *this;
  std::swap(result.rows, result.columns);
  std::swap(result.row_step, result.column_step);
  return result;
}

View View::upside_down() const {
  View result = block(rows - 1, 0, rows, columns);
  result.row_step = -row_step;
  return result;
}

View View::block(Int row, Int column, Int height, Int width) const {
  View result = *this;
  result.offset += row * row_step + column * column_step;
  result.rows = height;
  result.columns = width;
  return result;
}

View View::slice(Int first, Int matrices) const {
  View result = *this;
  result.offset += first * batch_step;
  result.count = matrices;
  return result;
}

View Work::locate(const Operand &operand) {
  const Shape &shape = operand.shape;
  const size_t size = info_of(operand.data.type).size;
  const cutoclLocation at =
      queue.locate(operand.name, operand.data.pointer, shape.span() * size, size);
  // BLAS walks a vector with a negative step from its far end.
  const Int first = shape.row_step < 0 ? (1 - shape.rows) * shape.row_step : 0;
  return {shape, at.buffer, static_cast<Int>(at.offset / size) + first, operand.data.type};
}

View Work::scratch(const Shape &shape, Type of) {
  const Shape packed = shape.packed();
  return {packed, queue.scratch(packed.span() * info_of(of).size), 0, of};
}

View Work::zeros(const Shape &shape) {
  const View view = scratch(shape, type);
  clear(view);
  return view;
}

std::vector<View> Work::find_runs(const Operand &operand) {
  if (!operand.data.is_list)
    return {locate(operand)};
  std::vector<const void *> pointers(operand.shape.count);
  queue.read(operand.name, operand.data.pointer, pointers.size() * sizeof(void *), pointers.data());
  Operand one = operand;
  one.shape.count = 1;
  std::vector<View> runs;
  const size_t size = info_of(one.data.type).size, bytes = one.shape.span() * size;
  View anchor;
  size_t room = 0;  // from the anchor to its allocation's end
  for (const void *pointer : pointers) {
    // Long lists mostly lead into one allocation, which is looked up once.
    size_t distance = reinterpret_cast<std::uintptr_t>(pointer) -
                      reinterpret_cast<std::uintptr_t>(one.data.pointer);
    if (distance >= room || bytes > room - distance || distance % size != 0) {
      one.data.pointer = pointer;
      anchor = locate(one);
      room = queue.locate(one.name, pointer, bytes, size).size;
      distance = 0;
    }
    View next = anchor;
    next.offset += static_cast<Int>(distance / size);
    View *last = runs.empty() || runs.back().buffer != next.buffer ? nullptr : &runs.back();
    if (last && last->count == 1 && next.offset >= last->offset)
      last->batch_step = next.offset - last->offset;
    if (last && next.offset == last->offset + last->count * last->batch_step)
      ++last->count;
    else
      runs.push_back(next);
  }
  return runs;
}

View Work::prepare(const Operand &operand, Packing packing, bool is_read, bool is_written) {
  std::vector<View> runs = find_runs(operand);
  const View &first = runs.front();
  if (packing == Packing::IfNeeded && runs.size() == 1 && first.type == type &&
      first.row_step > 0 && is_indexable(first))
    return first;
  if (!is_indexable({operand.shape.packed()}))
    fail(cudaErrorNotSupported, concat(operand.name, " has more than 2^31 elements"));
  const View copy = scratch(operand.shape, type);
  Int done = 0;
  for (size_t i = 0; is_read && i < runs.size(); done += runs[i++].count)
    convert(copy.slice(done, runs[i].count), runs[i]);
  if (is_written)
    write_backs_.push_back({copy, std::move(runs)});
  return copy;
}

View Work::read(const Operand &operand, Packing packing) {
  return prepare(operand, packing, true, false);
}

View Work::update(const Operand &operand, Packing packing) {
  return prepare(operand, packing, true, true);
}

View Work::overwrite(const Operand &operand) {
  return prepare(operand, Packing::IfNeeded, false, true);
}

void Work::finish() {
  for (const auto &[copy, runs] : write_backs_) {
    Int done = 0;
    for (const View &run : runs)
      convert(run, copy.slice(std::exchange(done, done + run.count), run.count));
  }
}

void Work::convert(const View &to, const View &from) {
  each_element("convert", from.type, to, from);
}

void Work::combine(const View &c, Number alpha, const View &a, Number beta, const View &b,
                   cl_int2 conjugates) {
  each_element("combine", a.type, c, a, b, alpha, beta, conjugates);
}

const char *Work::elementwise_kernels() { return elementwise_source; }

Range Work::range_over(const Shape &shape) const {
  using Sizes = std::array<size_t, 3>;
  // Eight columns at once make a transposed read use whole sectors of memory.
  return {{static_cast<size_t>(shape.rows), static_cast<size_t>(shape.columns),
           static_cast<size_t>(shape.count)},
          shape.columns == 1 ? Sizes{queue.fit_group(128), 1, 1}
                             : Sizes{queue.fit_group(256) / 8, 8, 1}};
}

void Call::submit(Type type, std::function<void(Work &)> routine) const {
  libraries::submit(name, handle.stream, handle.workspace,
                    [type = info_of(type).arithmetic, routine = std::move(routine)](Queue &queue) {
                      Work work(queue, type);
                      routine(work);
                      work.finish();
                    });
}

}  // namespace cutocl::libraries::blas
