// What a table declares about its graph, other than by the names of its columns.
#ifndef SPRIG_GRAPHS_IO_TABLES_DECLARATIONS_H
#define SPRIG_GRAPHS_IO_TABLES_DECLARATIONS_H

#include "graphs/io/tables/layout.h"
#include "graphs/io/tables/sample.h"

// KONECT begins a file with a line such as "% sym unweighted", which gives the kind of graph and
// the meaning of each column. Says whether there is one, and if so sets the layout's positions.
bool sp_obey_konect_banner(sp_table_layout *layout, sp_reading *reading, const sp_sample *sample,
                           const sp_source *source);

// SNAP gives the direction in a comment above the table, Gephi in the column "Type", and others in
// a column "directed" of true and false, or by rows such as "a -- b".
void sp_obey_direction(sp_table_layout *layout, sp_reading *reading, const sp_sample *sample,
                       const sp_source *source, sprig_sides sides);

// MovieLens has no header before ml-20m, but its delimiter or the name of the file shows it.
void sp_recognise_movielens(sp_reading *reading, sp_dialect dialect, const sp_sample *sample,
                            const sp_source *source);

// The road networks of TNTP begin with lines such as "<NUMBER OF NODES> 24". If the text has them,
// takes them off, sets the counts and the dialect, and gives how many lines they are.
int sp_take_tntp_metadata(sp_table_layout *layout, sp_span *text);

#endif
