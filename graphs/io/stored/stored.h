// Graphs to and from the bytes of a .sprig file.
#ifndef SPRIG_GRAPHS_IO_STORED_STORED_H
#define SPRIG_GRAPHS_IO_STORED_STORED_H

#include "graphs/io/read.h"
#include "graphs/io/stored/layout.h"

// Encodes a graph into an empty buffer, which the caller frees even after a failure. `attached` may
// be NULL.
sprig_status sp_encode_graph(sp_bytes *file, sprig_graph graph, const sp_attachments *attached);

bool sp_is_stored_graph(sp_span bytes);

// Decodes a file into a new graph, and its attached matrices into `attached` unless that is NULL.
// The caller frees both even after a failure. A bipartite graph is decoded as ratings. Fails with
// SPRIG_BAD_FILE and a message that does not name the file.
sprig_status sp_decode_graph(sprig_graph graph, sp_attachments *attached, sp_span file);

// The steps of sp_decode_graph, for a reader that never holds the whole matrix. Check the length,
// then the checksum, and then the version. sp_decode_outline fills a new graph with everything but
// the matrix, from the sections that follow it.
sprig_status sp_check_stored_length(const sp_stored_header *header, size_t size);
sprig_status sp_check_stored_version(const sp_stored_header *header);
sprig_status sp_decode_outline(sprig_graph graph, const sp_stored_header *header,
                               const sp_blob_header *matrix, sp_span rest);
#define SP_WRONG_CHECKSUM                                                                          \
  SP_FAIL(SPRIG_BAD_FILE, "the .sprig file is damaged: its checksum is wrong")

// Changes a decoded graph to another kind, with the result that reading its edge list as that kind
// would have. If the matrix must be built again, it is freed and its entries go to the triples.
sprig_status sp_recast_graph(sprig_graph graph, sp_triples *triples, sp_graph_kind kind);

// Turns ratings into a bipartite graph without sorting. It needs FP32 or FP64, and no `lighter`.
bool sp_can_make_bipartite(sprig_graph graph);
sprig_status sp_make_bipartite(sprig_graph graph);

// Sets graph->lighter to the lightest weight of each repeated edge, where the matrix has another.
// `listed` has the entries that the matrix was built from, with their repeats.
sprig_status sp_find_lighter(sprig_graph graph, const sp_triples *listed);

// Overwrites the matrix's weights with those of graph->lighter, and frees that.
sprig_status sp_prefer_lighter(sprig_graph graph);
// Overwrites A's weights with those of `lighter`. The two may be one rank's rows.
sprig_status sp_overlay_lighter(GrB_Matrix A, GrB_Matrix lighter);

// Sets graph->lengths to a copy of the matrix with the weights of graph->lighter written over it.
sprig_status sp_make_lengths(sprig_graph graph);

// Fills empty triples with the entries of graph->lighter and then those of the matrix. Keeping the
// last of each repeat, or the lightest, then gives the same as it did for the original file.
sprig_status sp_list_edges(sp_triples *triples, sprig_graph graph);

// Calls sp_list_edges, and then frees the matrix and graph->lighter.
sprig_status sp_unbuild_graph(sprig_graph graph, sp_triples *triples);

#endif
