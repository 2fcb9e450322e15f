#include "tests/library/harness/strategies.h"

#include <stdlib.h>
#include <string.h>

#include "kernels/runtime/trace.h"
#include "tests/support/check.h"
#include "tests/support/environment.h"

const char *const strategy_names[SP_SPGEMM_STRATEGIES] = {
    "auto", "hash", "dense", "tiled", "searched", "hashed-tiles", "staged", "split", "dense-block"};

void expect_forced_strategy_ran(void) {
  sp_spgemm_strategy forced = sp_forced_spgemm_strategy();
  // Only some sums can have a dense block, and spgemm/integers.c checks that those do.
  if (forced == SP_SPGEMM_DENSE_BLOCK) forced = SP_SPGEMM_STAGED;
  if (forced > SP_SPGEMM_DENSE && !testing_cuda()) forced = SP_SPGEMM_DENSE;
  // Left to choose, the CPU needs no accumulator for these.
  if (forced == SP_SPGEMM_AUTO &&
      (sp_trace_saw("diagonal") || sp_trace_saw("full factor") || sp_trace_saw("frontier")))
    return;
  for (sp_spgemm_strategy s = SP_SPGEMM_HASH; s < SP_SPGEMM_STRATEGIES; s++)
    if ((forced == s || forced == SP_SPGEMM_AUTO) && sp_trace_saw(strategy_names[s])) return;
  for (sp_spgemm_strategy s = SP_SPGEMM_HASH; s < SP_SPGEMM_STRATEGIES; s++)
    if (sp_trace_saw(strategy_names[s])) describe_more("\n    ran: %s", strategy_names[s]);
  FAIL("the strategy \"%s\" did not run", strategy_names[forced]);
}

const char *const masked_strategy_names[SP_MASKED_STRATEGIES] = {"auto", "masked-rows",
                                                                 "masked-dots"};

void expect_masked_strategy_ran(void) {
  for (sp_spgemm_strategy s = SP_SPGEMM_HASH; s < SP_SPGEMM_STRATEGIES; s++)
    EXPECT(!sp_trace_saw(strategy_names[s]), "the whole product was formed");
  sp_masked_strategy forced = sp_forced_masked_strategy();
  // Left to choose, the CPU takes a few long rows as vectors.
  if (forced == SP_MASKED_AUTO && sp_trace_saw("frontier")) return;
  for (sp_masked_strategy s = SP_MASKED_ROWS; s < SP_MASKED_STRATEGIES; s++)
    if ((forced == s || forced == SP_MASKED_AUTO) && sp_trace_saw(masked_strategy_names[s])) return;
  FAIL("the strategy \"%s\" did not run", masked_strategy_names[forced]);
}

const char *const kernel_strategy_names[SP_KERNEL_STRATEGIES] = {"auto", "compiled", "cached",
                                                                 "interpreted"};

void expect_kernel_strategy_ran(void) {
  sp_kernel_strategy forced = sp_forced_kernel_strategy();
  if (forced == SP_KERNELS_AUTO) return;
  for (sp_kernel_strategy s = SP_KERNELS_COMPILED; s < SP_KERNEL_STRATEGIES; s++)
    EXPECT(sp_trace_saw(kernel_strategy_names[s]) == (s == forced), "%s kernel was %s",
           s == forced ? "no" : "a", kernel_strategy_names[s]);
}

sp_kernel_strategy kernel_strategy_under_test(void) {
  const char *name = getenv("SPRIG_TEST_KERNELS");
  for (sp_kernel_strategy s = SP_KERNELS_AUTO; s < SP_KERNEL_STRATEGIES; s++)
    if (!name || strcmp(name, kernel_strategy_names[s]) == 0) return s;
  FAIL("SPRIG_TEST_KERNELS must be auto, compiled, cached or interpreted");
}
