#include "kernels/runtime/strategy.h"

#include <stdatomic.h>

static _Atomic sp_product_strategy forced_product_strategy;
static _Atomic sp_masked_strategy forced_masked_strategy;
static _Atomic sp_dense_strategy forced_dense_strategy;
static _Atomic sp_pull_strategy forced_pull_strategy;
static atomic_bool short_steps;

void sp_force_product_strategy(sp_product_strategy strategy) {
  forced_product_strategy = strategy;
}

sp_product_strategy sp_forced_product_strategy(void) {
  return forced_product_strategy;
}

void sp_force_masked_strategy(sp_masked_strategy strategy) {
  forced_masked_strategy = strategy;
}

sp_masked_strategy sp_forced_masked_strategy(void) {
  return forced_masked_strategy;
}

void sp_force_dense_strategy(sp_dense_strategy strategy) {
  forced_dense_strategy = strategy;
}

sp_dense_strategy sp_forced_dense_strategy(void) {
  return forced_dense_strategy;
}

void sp_force_pull_strategy(sp_pull_strategy strategy) {
  forced_pull_strategy = strategy;
}

sp_pull_strategy sp_forced_pull_strategy(void) {
  return forced_pull_strategy;
}

void sp_force_short_steps(bool forced) {
  short_steps = forced;
}

bool sp_forces_short_steps(void) {
  return short_steps;
}
