#include "graphs/generators/workload.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "graphs/generators/recipes.h"

static const sp_population like_ml_1m = {
    .users = 6040, .items = 3706, .mu = 4.42, .sigma = 1.07, .most = 2314, .skew = 1.8, .cap = 40};
static const sp_population like_ml_20m = {.users = 138493,
                                          .items = 26744,
                                          .mu = 4.14,
                                          .sigma = 1.17,
                                          .most = 9254,
                                          .skew = 3.2,
                                          .cap = 4000};

static const struct {
  const char *name;
  sp_catalogue recipe;
} catalogues[] = {
    {"films",
     {.users = 138000, .items = 27000, .draws = 21000000, .user_skew = 1.1, .item_skew = 3.0}},
    {"wide-films",
     {.users = 200000, .items = 84000, .draws = 33000000, .user_skew = 1.1, .item_skew = 3.4}},
    {"shop",
     {.users = 4000000, .items = 1500000, .draws = 40000000, .user_skew = 1.2, .item_skew = 1.8}},
};

// Any larger, and the vertices would pass the 2^31 - 1 rows that a matrix may have.
enum { LARGEST_SCALE = 30, LONGEST_SIDE = 46340, LONGEST_CUBE_SIDE = 1290 };

enum { EDGES_PER_VERTEX = 16, MOST_GROWTH = 4096 };

// If the text begins with `word` and a number from 1 to `largest`, moves past both and returns the
// number. Otherwise returns zero.
static int take_number(const char **text, const char *word, int largest) {
  const char *digits = *text + strnlen(*text, strlen(word));
  if (strncmp(*text, word, strlen(word)) != 0 || *digits < '1' || *digits > '9') return 0;
  char *end;
  long number = strtol(digits, &end, 10);
  if (number > largest) return 0;
  *text = end;
  return (int)number;
}

// Parses the suffix that multiplies a workload's size: "x4" gives 4, and "x4x2" gives 8. Returns 1
// for no suffix, and zero for an invalid one.
static int growth_in(const char *end) {
  int growth = 1;
  while (*end && growth) growth *= take_number(&end, SP_GROWTH_MARK, MOST_GROWTH / growth);
  return growth;
}

static sprig_status make_scaled_ratings(sp_triples *triples, sp_population population, int users,
                                        int growth, uint64_t seed, sp_slice slice) {
  population.users *= growth;
  return sp_make_ratings(triples, &population, users * growth, seed, slice);
}

// Parses a name such as road-100x4, where `word` is "road-": returns 100, and sets the growth to 4.
// Returns zero for a name of any other form.
static int size_in(const char *name, const char *word, int largest, int *growth) {
  int size = take_number(&name, word, largest);
  *growth = growth_in(name);
  return *growth ? size : 0;
}

// Parses a name such as kron-16x3: sets the number of edges, and returns log2 of the number of
// vertices, which the growth raises to the next power of two. Returns zero for any other name.
static int scale_in(const char *name, const char *word, int64_t *edges) {
  int growth, scale = size_in(name, word, LARGEST_SCALE, &growth);
  *edges = ((int64_t)EDGES_PER_VERTEX << scale) * growth;
  for (int room = 1; scale && room < growth; room *= 2) scale++;
  return scale <= LARGEST_SCALE ? scale : 0;
}

// Parses a name such as road-100x4, and returns the side of a grid with about 4 times the vertices
// of road-100. Returns zero for any other name.
static int side_in(const char *name, const char *word, int dimensions, int longest) {
  int growth, side = size_in(name, word, longest, &growth);
  side = (int)lround(side * pow(growth, 1.0 / dimensions));
  return side <= longest ? side : 0;
}

// Parses a name such as filmsx4, where `word` is "films", and returns the growth. Returns zero for
// any other name.
static int growth_after(const char *name, const char *word) {
  return strncmp(name, word, strlen(word)) == 0 ? growth_in(name + strlen(word)) : 0;
}

static sprig_status make_triples(sp_triples *triples, bool *drop_loops, const char *name,
                                 uint64_t seed, sp_slice slice) {
  int64_t edges;
  int size = scale_in(name, "kron-", &edges);
  *drop_loops = true;
  if (size) return sp_make_kronecker(triples, size, edges, false, seed, slice);
  size = scale_in(name, "rmat-", &edges);
  if (size) return sp_make_kronecker(triples, size, edges, true, seed, slice);
  size = scale_in(name, "urand-", &edges);
  if (size) return sp_make_uniform(triples, size, edges, seed, slice);

  *drop_loops = false;
  size = side_in(name, "road-", 2, LONGEST_SIDE);
  if (size) return sp_make_road(triples, size, seed, slice);
  size = side_in(name, "stencil-", 3, LONGEST_CUBE_SIDE);
  if (size) return sp_make_stencil(triples, size, seed, slice);

  int growth = growth_after(name, "ratings-1m");
  if (growth)
    return make_scaled_ratings(triples, like_ml_1m, like_ml_1m.users, growth, seed, slice);
  growth = growth_after(name, "ratings-5m");
  if (growth) return make_scaled_ratings(triples, like_ml_20m, 34395, growth, seed, slice);
  growth = growth_after(name, "ratings-20m");
  if (growth)
    return make_scaled_ratings(triples, like_ml_20m, like_ml_20m.users, growth, seed, slice);

  for (size_t i = 0; i < sizeof catalogues / sizeof *catalogues; i++) {
    sp_catalogue grown = catalogues[i].recipe;
    growth = growth_after(name, catalogues[i].name);
    grown.users *= growth;
    grown.draws *= growth;
    if (growth && grown.users <= INT32_MAX) return sp_make_catalogue(triples, &grown, seed, slice);
  }
  return SP_FAIL(GrB_INVALID_VALUE,
                 "there is no workload '%s': expected kron-S, rmat-S or urand-S (S from 1 to %d), "
                 "road-N (N from 1 to %d), stencil-N (N from 1 to %d), ratings-1m, ratings-5m, "
                 "ratings-20m, films, wide-films or shop, and perhaps xK for K times the size",
                 name, LARGEST_SCALE, LONGEST_SIDE, LONGEST_CUBE_SIDE);
}

sprig_status sp_generate_slice(GrB_Matrix *matrix, const char *name, uint64_t seed,
                               sp_slice slice) {
  sp_triples triples = {0};
  GrB_Matrix made = NULL;
  bool drop_loops;
  sprig_status status = make_triples(&triples, &drop_loops, name, seed, slice);
  if (status == GrB_SUCCESS) status = sp_triples_build(&made, &triples, SPRIG_REPEAT_LAST);
  sp_triples_free(&triples);
  if (status == GrB_SUCCESS && drop_loops)
    status = GrB_Matrix_select_INT64(made, NULL, NULL, GrB_OFFDIAG, made, 0, NULL);
  if (status == GrB_SUCCESS)
    *matrix = made;
  else
    GrB_free(&made);
  return status;
}

sprig_status sp_generate(GrB_Matrix *matrix, const char *name, uint64_t seed) {
  return sp_generate_slice(matrix, name, seed, (sp_slice){0, 1});
}

sp_reading sp_reading_of_workload(const char *name, bool is_square) {
  return (sp_reading){.format = "synthetic workload",
                      .has_values = true,
                      .undirected = is_square && !take_number(&name, "rmat-", LARGEST_SCALE),
                      .two_sided = is_square ? NULL : "it is made of ratings"};
}

bool sp_workload_has_loops(const char *name) {
  return take_number(&name, "stencil-", LONGEST_CUBE_SIDE);
}
