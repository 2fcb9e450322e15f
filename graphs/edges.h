// From a list of edges, with each end numbered among its own side's ids, to a graph's matrix.
#ifndef SPRIG_GRAPHS_EDGES_H
#define SPRIG_GRAPHS_EDGES_H

#include "graphs/graph.h"
#include "graphs/triples.h"

// Checks the options, except those that apply only to reading files.
sprig_status sp_check_graph_options(const sprig_graph_options *options);

// Makes one set of the ids of both sides and of `more`, which are all of one kind, and renumbers
// the edges.
sprig_status sp_unite_sides(sprig_graph graph, sp_triples *edges, const sp_ids *more);

// Makes every vertex of an undirected list both a user and an item, as in a symmetric matrix.
// sp_build_graph then adds the other direction of each edge.
sprig_status sp_count_from_both_ends(sprig_graph graph, sp_triples *edges);

// Builds the matrix that the graph's kind calls for, and counts its edges and the repeats. With one
// set of vertices, call sp_unite_sides first unless the ids are a range. It overwrites the edges.
sprig_status sp_build_graph(sprig_graph graph, sp_triples *edges, sprig_repeat repeat);

// Its last step: counts the edges and repeats of a new matrix, and declares its symmetry. `loops`
// matters only if it is mirrored.
sprig_status sp_describe_built(sprig_graph graph, int64_t listed, GrB_Index loops);

// Whether the matrix stores each listed edge in both directions.
static inline bool sp_is_mirrored(sprig_graph graph) {
  return graph->kind == SP_BIPARTITE || sp_runs_both_ways(graph);
}

#endif
