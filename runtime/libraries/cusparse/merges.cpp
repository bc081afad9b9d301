// Sums and products of two sparse matrices. Entries that cancel stay in the result, as zeros.
#include "cusparse/routines.h"

#include <algorithm>

namespace cutocl::libraries::sparse {
namespace {

Entries sum_of(Entries a, const Entries &b, Int rows) {
  a.insert(a.end(), b.begin(), b.end());
  Entries sum;
  for (const Entry &entry : Rows(a, rows).entries)
    if (!sum.empty() && sum.back().row == entry.row && sum.back().column == entry.column)
      sum.back().value += entry.value;
    else
      sum.push_back(entry);
  return sum;
}

Entries scaled(Entries entries, Number factor) {
  for (Entry &entry : entries)
    entry.value *= factor;
  return entries;
}

/// Gustavson's method: each row of the result is a combination of b's rows.
Entries product_of(Queue &queue, const Sparse &a, const Sparse &b, const Sparse &c) {
  Rows left(read_entries(queue, a), a.rows), right(read_entries(queue, b), b.rows);
  Entries product;
  std::vector<Int> places(b.columns, -1);  // of each column's latest entry
  for (int row = 0; row < a.rows; ++row) {
    const Int first = std::ssize(product);
    for (const Entry &x : left[row])
      for (const Entry &y : right[x.column]) {
        Int &place = places[y.column];
        if (place < first) {
          place = std::ssize(product);
          product.push_back({row, y.column, 0});
        }
        product[place].value += x.value * y.value;
      }
  }
  return in_order(c, std::move(product));
}

/// c = alpha product + beta c, where c has the product's pattern unless beta is 0.
void accumulate_product(Queue &queue, Number alpha, Entries product, Number beta, const Sparse &c) {
  if (std::ssize(product) != c.count)
    fail(cudaErrorInvalidValue,
         concat("the product has ", product.size(), " entries, but the result ", c.count));
  product = scaled(std::move(product), alpha);
  if (beta != 0.0) {
    const Numbers old = read_numbers(queue, c.data(), c.count);
    for (size_t i = 0; i < old.size(); ++i)
      product[i].value += beta * old[i];
  }
  write_values(queue, c.data(), product);
}

std::shared_ptr<const Entries> result_of(const cusparseSpGEMMDescr &plan, const Sparse &c) {
  if (!plan.result || std::ssize(*plan.result) != c.count)
    fail(cudaErrorInvalidValue, "this product has not been computed");
  return plan.result;
}

}  // namespace

void find_sum(const Call &call, const Sparse &a, const Sparse &b, const Sparse &c, int *count) {
  call.find(count, [=](Queue &queue) {
    const Entries sum = sum_of(read_pattern(queue, a), read_pattern(queue, b), c.rows);
    write_offsets(queue, c, sum);
    return static_cast<int>(sum.size());
  });
}

void add(const Call &call, Data alpha, const Sparse &a, Data beta, const Sparse &b,
         const Sparse &c) {
  call.submit([=, of_a = call.factor(alpha), of_b = call.factor(beta)](Queue &queue) {
    const Entries sum = sum_of(scaled(read_entries(queue, a), of_a.value(queue)),
                               scaled(read_entries(queue, b), of_b.value(queue)), c.rows);
    write_pattern(queue, c, sum);
    write_values(queue, c.data(), sum);
  });
}

void count_products(const Call &call, const Sparse &a, const Sparse &b, cusparseSpGEMMDescr &plan) {
  require_size("the second operand", b, a.columns, b.columns);
  call.submit_now([&](Queue &queue) {
    std::vector<Int> lengths(b.rows);
    for (const Entry &entry : read_pattern(queue, b))
      ++lengths[entry.row];
    plan.products = 0;
    for (const Entry &entry : read_pattern(queue, a))
      plan.products += lengths[entry.column];
  });
}

void find_product(const Call &call, const Sparse &a, const Sparse &b, Sparse &c,
                  cusparseSpGEMMDescr &plan) {
  require_product(a, b, c);
  call.submit_now([&](Queue &queue) {
    plan.result = std::make_shared<Entries>(product_of(queue, a, b, c));
    write_offsets(queue, c, *plan.result);
    c.count = std::ssize(*plan.result);
  });
}

void store_pattern(const Call &call, const cusparseSpGEMMDescr &plan, const Sparse &c) {
  call.submit([c, result = result_of(plan, c)](Queue &queue) { write_pattern(queue, c, *result); });
}

void store_product(const Call &call, Data alpha, const cusparseSpGEMMDescr &plan, Data beta,
                   const Sparse &c) {
  call.submit([c, result = result_of(plan, c), scale = call.factor(alpha),
               keep = call.factor(beta)](Queue &queue) {
    accumulate_product(queue, scale.value(queue), *result, keep.value(queue), c);
    write_pattern(queue, c, *result);
  });
}

void repeat_product(const Call &call, Data alpha, const Sparse &a, const Sparse &b, Data beta,
                    const Sparse &c) {
  require_product(a, b, c);
  call.submit([=, scale = call.factor(alpha), keep = call.factor(beta)](Queue &queue) {
    accumulate_product(queue, scale.value(queue), product_of(queue, a, b, c), keep.value(queue), c);
  });
}

}  // namespace cutocl::libraries::sparse
