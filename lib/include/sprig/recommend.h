// Recommenders: fitting them, listing each user's best unrated items, and measuring those lists.
// docs/recommend-models.md describes the models.
//
// Users are the rows of the ratings, and items their columns. An index that is past the last, such
// as SPRIG_UNSEEN, is a newcomer's. A rating of zero is still a rating.
#ifndef SPRIG_RECOMMEND_H
#define SPRIG_RECOMMEND_H

#include "comm.h"
#include "write.h"

#ifdef __cplusplus
extern "C" {
#endif

// Threads may share a model until it is freed.
typedef struct sprig_recommender_opaque *sprig_recommender;

#define SPRIG_UNSEEN UINT64_MAX
#define SPRIG_NO_ITEM UINT64_MAX
#define SPRIG_MOST_FACTORS 4096
#define SPRIG_MOST_PENALTY 1e12
#define SPRIG_MOST_ALPHA 1e6
#define SPRIG_MOST_BETA 2
#define SPRIG_MOST_LAYERS 16

// ---- Fitting ------------------------------------------------------------------------------------

// All but the last learn from who rated what, and not from the values of ratings.
typedef enum {
  SPRIG_MODEL_AUTO = 0,       // Of the next three, whichever best recalls some held-out ratings.
  SPRIG_MODEL_POPULAR = 1,    // The most rated items.
  SPRIG_MODEL_NEIGHBOURS = 2, // The items most like those that the user has.
  SPRIG_MODEL_ALS = 3,        // Implicit alternating least squares.
  SPRIG_MODEL_LIGHTGCN = 4,   // Embeddings spread over the graph, trained to rank pairs.
  SPRIG_MODEL_FACTORS = 5,    // The predictor of ratings that sprig_recommender_train makes.
} sprig_model;

typedef enum {
  SPRIG_NEIGHBOURS_RP3BETA = 0, // The chance of a walk from item to item, over popularity ^ beta.
  SPRIG_NEIGHBOURS_COSINE = 1,
} sprig_neighbour_similarity;

// A setting that the model has no use for must be zero. SPRIG_MODEL_AUTO takes only the first five.
typedef struct {
  sprig_model model;
  uint64_t seed;

  // Lower ratings teach nothing, though their items still count as rated. It applies if it is not
  // zero, or if the flag is set, and is not for SPRIG_MODEL_FACTORS.
  double min_rating;
  bool has_min_rating;

  // A model of neighbours keeps no similarities, and each call finds only those that it needs. That
  // is quicker for a few lists. Other models take no notice.
  bool on_demand;

  // Of neighbours
  sprig_neighbour_similarity similarity;
  uint64_t neighbours; // Kept for each item. Default: 500, or as many as make 2^27 in all.
  double beta;         // Up to SPRIG_MOST_BETA. Default: 0.3.
  bool has_beta;       // Set this for a beta of zero.

  // Of ALS, LightGCN and factors. The defaults are each model's own.
  uint64_t rank;   // Factors for each user and item, up to SPRIG_MOST_FACTORS.
  uint64_t epochs; // Passes over the ratings.
  double penalty;  // On the squared factors, up to SPRIG_MOST_PENALTY.

  // Of ALS: a rated pair weighs 1 + alpha times as much as another. Up to SPRIG_MOST_ALPHA.
  double alpha;

  // Of LightGCN
  uint64_t layers;      // Up to SPRIG_MOST_LAYERS. Default: 3.
  uint64_t batch;       // The ratings sampled for one step of Adam.
  double learning_rate; // Up to 1.

  // Of ALS: makes the fit collective. Every rank gives all the ratings, solves for its own users
  // and items, and gets the whole model, which is that of one rank to rounding.
  sprig_comm comm;

  uint64_t reserved[7];
} sprig_fit_options;

// How a model came about.
typedef struct {
  sprig_fit_options options; // With no default left open. They make the same model in one fit.
  uint64_t fits;

  // If SPRIG_MODEL_AUTO chose: the users whose held-out ratings it judged by, the length of their
  // lists, and their mean recall under these options and under popularity.
  uint64_t judged_users, judged_top;
  double recall, popular_recall;

  uint64_t reserved[8];
} sprig_fitting;

// Fits a model to ratings of any built-in type, which may then be changed or freed. The model is
// the same on every run for a seed and a back end, and back ends differ only through rounding. The
// caller frees it with sprig_recommender_free.
//
// For neighbours, time follows the sum of the users' squared numbers of ratings, and memory the
// neighbours kept. For the others see docs/recommend-models.md. Fails with GrB_INVALID_VALUE for a
// bad option, if there are no ratings to learn from, or for a bipartite graph's square matrix.
sprig_status sprig_recommender_fit(sprig_recommender *model, GrB_Matrix ratings,
                                   const sprig_fit_options *options);

// Fails as sprig_recommender_fit would for these options, without needing any ratings.
sprig_status sprig_check_fit_options(const sprig_fit_options *options);

sprig_status sprig_recommender_fitting(sprig_fitting *fitting, sprig_recommender model);

// Frees a model and sets the handle to NULL, which it ignores.
sprig_status sprig_recommender_free(sprig_recommender *model);

// ---- Lists --------------------------------------------------------------------------------------

// Lists the `top` best unrated items of each of `count` users, with their scores. Those of users[p]
// start at place p * top of both arrays, best first, lower indices winning ties. A list that runs
// out of unrated items is filled with SPRIG_NO_ITEM and NaN.
//
// Where a model that learns from who rated what has nothing to go on, as for a newcomer, the list
// is completed by the most popular items, with scores of zero. The scores of SPRIG_MODEL_FACTORS
// are predicted ratings, which are ranked as computed, and then clipped.
//
// Time follows these users' ratings times the neighbours, or `count` times the items times the
// rank. Only a few users' scores are held at once. A failure may leave some lists set. Fails with
// GrB_INVALID_VALUE if no array could hold the lists.
sprig_status sprig_recommender_top(GrB_Index *items, double *scores, sprig_recommender model,
                                   const GrB_Index *users, uint64_t count, uint64_t top);

// The same for people whom the model never saw. Each is a row of `baskets`, with an entry of any
// value in the column of each item that they have. Under neighbours, a basket of one item gives
// that item's neighbours. Fails with GrB_DIMENSION_MISMATCH unless it has a column for each item,
// and with GrB_INVALID_VALUE for SPRIG_MODEL_FACTORS.
sprig_status sprig_recommender_top_for_baskets(GrB_Index *items, double *scores,
                                               sprig_recommender model, GrB_Matrix baskets,
                                               uint64_t top);

// ---- What a model has learned -------------------------------------------------------------------

// Makes full FP32 matrices with a row for each user, and for each item. Either may be NULL. A score
// is the dot product of two rows. For SPRIG_MODEL_FACTORS the rows end in (bias, 1) and (1, bias),
// and the product is in standard deviations from the mean rating. Fails with GrB_INVALID_VALUE for
// a model without factors.
sprig_status sprig_recommender_factors(GrB_Matrix *of_users, GrB_Matrix *of_items,
                                       sprig_recommender model);

// Makes the square FP64 matrix whose row i has the neighbours of item i. A user's scores are the
// sum of the rows of their items. Fails with GrB_INVALID_VALUE unless the model is of neighbours.
sprig_status sprig_recommender_similarities(GrB_Matrix *similarities, sprig_recommender model);

// ---- Saving -------------------------------------------------------------------------------------

// Gives a model to a writer of SPRIG_OUTPUT_SPRIG, with the ratings that it was fitted to, and so
// with their ids and titles. Every later release reads the file. Fails as sprig_write_graph does,
// or with GrB_INVALID_VALUE if the model was fitted to other ratings.
sprig_status sprig_write_recommender(sprig_writer writer, sprig_recommender model,
                                     sprig_graph ratings);

// The same in one call. An older file is replaced only once the new one is whole.
sprig_status sprig_recommender_save(const char *path, sprig_recommender model, sprig_graph ratings);

// Reads both back, in time that follows the file. `ratings` may be NULL. Fails with SPRIG_BAD_FILE
// if the file holds no model, or is cut short, damaged or of a later version.
sprig_status sprig_recommender_load(sprig_recommender *model, sprig_graph *ratings,
                                    const char *path);

// ---- Measuring ----------------------------------------------------------------------------------

typedef struct {
  // Has the time of each rating, as sprig_graph_times lends it. Default: the split is random.
  GrB_Matrix times;
  uint64_t seed; // Also settles equal times.
  uint64_t reserved[8];
} sprig_split_options;

// Divides ratings between two matrices of their shape and type. `test` gets the latest fifth of
// each user's, to the nearest whole number: at least one of two, and none of one. It sorts each row
// on the host. Fails with GrB_INVALID_VALUE if a rating has no time, or one that is NaN.
sprig_status sprig_split_ratings(GrB_Matrix *train, GrB_Matrix *test, GrB_Matrix ratings,
                                 const sprig_split_options *options);

// Of lists of one length, k. The first three are means over the users.
typedef struct {
  double recall;    // The share of a user's test items that are listed.
  double ndcg;      // The sum of 1 / log2(1 + place) over those, as a share of the most possible.
  double precision; // The share of the k places that hold a test item.
  double coverage;  // The share of the model's items that are in some list.
  uint64_t users;   // Those with test items. If there are none, the rest are zero.
  uint64_t reserved[3];
} sprig_quality;

// Measures the lists of sprig_recommender_top against test ratings, for every length up to `top`:
// quality[k - 1] is of the length k. `test` is numbered as the model's ratings are. Any further
// rows are newcomers, and further columns are items that no list can hold. Entries that the model
// has seen, or that are below its `min_rating`, are left out. It costs the lists of those users.
sprig_status sprig_recommender_evaluate(sprig_quality *quality, sprig_recommender model,
                                        GrB_Matrix test, uint64_t top);

// ---- Predicting ratings -------------------------------------------------------------------------

// Matrix factorisation with biases predicts a rating as
//
//   the mean rating + the user's bias + the item's bias + the dot product of their factors.
//
// A newcomer's bias and factors are zero, as are those of a row or a column without ratings.
typedef struct {
  uint64_t rank;   // Factors for each user and item, up to SPRIG_MOST_FACTORS. Default: 32.
  uint64_t epochs; // Passes over the ratings in one fit. Default: 40.
  uint64_t seed;

  // What the squared factors cost beside the squared errors, with the ratings scaled to a deviation
  // of 1. Default: whatever best predicts a random tenth of the ratings from the rest, which
  // typically takes three to five more fits.
  double penalty;

  uint64_t reserved[8];
} sprig_recommender_options;

typedef struct {
  uint64_t rank, epochs;
  double penalty; // Given as an option, it makes the same model in one fit.
  uint64_t fits;
  double lowest_rating, highest_rating;
  uint64_t reserved[8];
} sprig_training;

// Fits SPRIG_MODEL_FACTORS, and says how in `training`, which may be NULL. It predicts ratings
// well, but its lists are often worse than popularity's: for those, use sprig_recommender_fit.
//
// An epoch's time follows the rank times the ratings, users and items. Memory follows the ratings,
// and the rank times the users and items. Fails as sprig_recommender_fit does, and also if a rating
// is not finite.
sprig_status sprig_recommender_train(sprig_recommender *model, sprig_training *training,
                                     GrB_Matrix ratings, const sprig_recommender_options *options);

// Predicts what users[p] would give items[p], for each p below `count`, clipped to the range of the
// ratings. Pairs may come in any order, and repeat. Time follows `count` times the rank. A failure
// may leave some scores set. Fails with GrB_INVALID_VALUE for any model but SPRIG_MODEL_FACTORS.
sprig_status sprig_recommender_predict(double *scores, sprig_recommender model,
                                       const GrB_Index *users, const GrB_Index *items,
                                       uint64_t count);

#ifdef __cplusplus
}
#endif

#endif
